import { ApiError, Status } from "./api.js";
import { language, t } from "./text.js";

/** @import { Key } from "./text.js" */

const SVG = "http://www.w3.org/2000/svg";

/** Fetched once, since the icons for "busy" and "stopped" are needed when the server does not answer. */
const symbols = new DOMParser().parseFromString(await (await fetch("icons.svg")).text(), "image/svg+xml");

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);

/**
 * Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.append(...(symbols.getElementById(name)?.cloneNode(true).childNodes ?? []));
  return svg;
}

/** @param {(string | false)[]} parts */
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Fills in the texts, tips and icons that the markup names. */
export function dressPage() {
  document.documentElement.lang = language;
  for (const element of all("[data-text]")) element.textContent = t(/** @type {Key} */ (element.dataset.text));
  for (const element of all("[data-icon]")) element.prepend(icon(element.dataset.icon ?? ""));
  for (const element of all("[data-tip]")) {
    const tip = t(/** @type {Key} */ (element.dataset.tip));
    element.title = element.dataset.key ? `${tip} (${element.dataset.key})` : tip;
    if (!element.dataset.text) element.ariaLabel = tip;
  }
}

/** Makes the buttons in `id` a choice of one. @param {string} id @param {(value: string) => void} choose */
export function choice(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const chosen of buttons) {
    chosen.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === chosen);
      choose(chosen.value);
    };
  }
}

/** @param {unknown} error */
export function explain(error) {
  const status = error instanceof ApiError ? error.status : null;
  if (status === Status.unreachable) return t("unreachable");
  if (status === Status.unauthorised) return t("unauthorised");
  if (status === Status.nothingToLearn) return t("nothingToLearn");
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} title @param {unknown} error */
export function toast(title, error) {
  byId("toast-title").textContent = title;
  byId("toast-detail").textContent = explain(error);
  byId("toast").hidden = false;
}

export function hideToast() {
  byId("toast").hidden = true;
}

/** Covers the page with a message. @param {string} symbol @param {string} title @param {string} detail */
export function notice(symbol, title, detail = "") {
  const cover = byId("notice");
  cover.replaceChildren(icon(symbol), make("h2", {}, title), make("p", {}, detail));
  cover.ariaBusy = String(symbol === "refresh");
  cover.hidden = false;
}
