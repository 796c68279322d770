/** @import { Box, Edit, Figures, Listing, Page, PageId, State } from "./types" */
/** @typedef {Record<string, string | number>} Query */

const token = new URLSearchParams(location.search).get("token") ?? "";

export const Status = { unreachable: 0, unauthorised: 401, nothingToLearn: 409 };

export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} name @param {Query} query */
function address(name, query) {
  const pairs = Object.entries({ ...query, token }).map(([key, value]) => [key, String(value)]);
  return `api/${name}?${new URLSearchParams(pairs)}`;
}

/** @param {string} url @param {RequestInit} options */
async function send(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new ApiError(Status.unreachable, "");
  });
  if (!response.ok) throw new ApiError(response.status, await response.text());
  return response;
}

/** @param {string} name @param {Query} query */
async function get(name, query = {}) {
  return (await send(address(name, query), {})).json();
}

/** @param {string} name @param {Query} query @param {BodyInit} body */
async function post(name, query = {}, body = "") {
  const headers = { "Content-Type": "application/octet-stream" };
  return (await send(address(name, query), { method: "POST", headers, body })).json();
}

/** @param {PageId} id */
const idOf = ({ document, page }) => ({ document, page });

/** @param {PageId | null} a @param {PageId | null} b */
export const samePage = (a, b) => a?.document === b?.document && a?.page === b?.page;

/** @type {() => Promise<State>} */
export const state = () => get("state");
/** @type {(query: Query) => Promise<Listing>} */
export const pages = (query) => get("pages", query);
/** @type {(id: PageId) => Promise<Page>} */
export const page = (id) => get("page", idOf(id));
/** @type {() => Promise<Figures>} */
export const figures = () => get("figures");
/** @type {(id: PageId, change: Edit) => Promise<Page>} */
export const edit = (id, change) => post("edit", idOf(id), JSON.stringify(change));
/** @type {(file: File) => Promise<PageId>} */
export const upload = (file) => post("upload", { name: file.name }, file);
/** @type {(action: "rescan" | "retrain" | "save" | "revert") => Promise<State>} */
export const act = (action) => post(action);

/** @param {Page} shown @param {number} seal */
export const cutoutAddress = (shown, seal) => address("cutout", { ...idOf(shown), seal, model: shown.model });

/** @param {PageId} id @param {string} layer @param {Box} area @param {number} reduction */
export const viewAddress = (id, layer, [x, y, width, height], reduction) =>
  address("view", { ...idOf(id), layer, x, y, width, height, reduction });

/** @param {string} url */
export async function bitmap(url) {
  return createImageBitmap(await (await send(url, {})).blob());
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs changes in the order the user made them, so that Retrain sees the last stroke.
 * @template T @param {() => Promise<T>} change
 */
export function inTurn(change) {
  const result = queue.then(change);
  queue = result.catch(() => {}); // The caller reports it.
  return result;
}
