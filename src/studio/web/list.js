import * as api from "./api.js";
import { byId, icon, input, joined, make, toast, typed } from "./dom.js";
import { percent, t } from "./text.js";

/** @import { Listing, PageId, Row } from "./types" */

const ROW_HEIGHT = 52;
const SPARE_ROWS = 20;
const POLL_MS = 700;
const SETTLE_MS = 1000;
const DOUBTFUL = 0.9;

/** @param {Row} row */
function summary({ error, rank }) {
  if (error !== null) return error;
  if (!rank) return t("waiting");
  if (rank.seals > 0) return t("sealCount", rank.seals);
  return t(rank.colour ? "noSeal" : "grey");
}

/** @param {Row} row */
function look(row) {
  if (row.error !== null) return { style: "failed", symbol: "warning" };
  if (row.checked) return { style: "checked", symbol: "tick" };
  if (row.corrected) return { style: "corrected", symbol: "pencil" };
  return row.rank?.seals ? { style: "sealed", symbol: "seal" } : { style: "", symbol: "page" };
}

/** @param {Row} row */
function rowElement(row) {
  const { style, symbol } = look(row);
  const detail = joined(row.pages > 1 && t("pageOf", row.page, row.pages), summary(row), row.dropped && t("dropped"));
  const name = row.name.slice(row.name.lastIndexOf("/") + 1);
  const words = make("span", { className: "words" }, make("b", {}, name), make("small", {}, detail));
  const element = make("button", { className: `row ${style}`, title: `${row.name}\n${detail}` }, icon(symbol), words);
  if (row.rank?.colour) {
    const className = row.rank.certainty < DOUBTFUL ? "tag doubt" : "tag";
    element.append(make("span", { className, title: t("certainty") }, percent(row.rank.certainty)));
  }
  element.style.height = `${ROW_HEIGHT}px`;
  return element;
}

/** The list of pages. It fetches and draws only the rows near the view, so its length costs nothing. */
export class PageList {
  /** @type {PageId | null} */
  #current = null;
  /** Where the open page was last seen in the list. */
  #position = -1;
  #offset = 0;
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  #requests = 0;
  #timer = 0;
  #ranking = false;
  #open;

  /** @param {(row: Row) => void} open */
  constructor(open) {
    this.#open = open;
    input("search").placeholder = input("search").ariaLabel = t("search");
    input("search").oninput = byId("filter").onchange = () => {
      byId("list").scrollTop = 0;
      this.#position = -1;
      this.refresh();
    };
    byId("list").onscroll = () => this.refresh();
    addEventListener("resize", () => this.refresh());
  }

  /** @param {PageId} id */
  mark(id) {
    this.#current = id;
    this.#draw();
  }

  async refresh() {
    clearTimeout(this.#timer);
    const request = ++this.#requests;
    const offset = Math.max(0, Math.floor(byId("list").scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const listing = await this.#fetch(offset, Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    if (!listing || request !== this.#requests) return;
    this.#offset = offset;
    this.#rows = listing.rows;
    this.#draw();
    this.#summarise(listing);
    this.#ranking = listing.ranked < listing.total;
    if (this.#ranking) this.#timer = setTimeout(() => this.refresh(), POLL_MS);
  }

  /** Gives the ranking a moment, so that in a small folder the first page really is the least certain. */
  async settle() {
    const deadline = performance.now() + SETTLE_MS;
    for (await this.refresh(); this.#ranking && performance.now() < deadline; await this.refresh()) {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS / 10));
    }
  }

  /** Opens the page `delta` rows on, and tells whether there was one. @param {number} delta */
  async step(delta) {
    // A page that has left the list, by its filter or by retraining, gave its place to the next one.
    const left = this.#position >= 0 && !this.#rows.some((row) => api.samePage(row, this.#current));
    const first = Math.max(0, this.#position + (left ? Math.min(delta, 0) : delta));
    const rows = (await this.#fetch(first, delta > 0 ? 2 : 1))?.rows ?? [];
    const index = rows.findIndex((row) => !api.samePage(row, this.#current));
    if (index < 0) return false;
    this.#position = first + index;
    const list = byId("list");
    const top = this.#position * ROW_HEIGHT;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
    this.#open(rows[index]);
    return true;
  }

  /** @param {number} offset @param {number} limit */
  #fetch(offset, limit) {
    const filter = typed("filter", HTMLSelectElement).value;
    const query = { offset, limit, filter, search: input("search").value };
    return api.pages(query).catch((error) => toast(t("cannotList"), error));
  }

  /** Unchanged rows keep their elements, so that an update swallows no click and takes no focus. */
  #draw() {
    const stale = this.#elements;
    this.#elements = new Map();
    this.#rows.forEach((row, index) => {
      const key = JSON.stringify(row);
      const element = stale.get(key) ?? byId("rows").appendChild(rowElement(row));
      const current = api.samePage(row, this.#current);
      if (current) this.#position = this.#offset + index;
      element.ariaCurrent = String(current);
      element.style.top = `${(this.#offset + index) * ROW_HEIGHT}px`;
      element.onclick = () => this.#open(row);
      stale.delete(key);
      this.#elements.set(key, element);
    });
    for (const element of stale.values()) element.remove();
    [...this.#elements.values()].forEach((element, index) => {
      const there = byId("rows").children[index];
      if (there !== element) there.before(element);
    });
  }

  /** @param {Listing} listing */
  #summarise({ matching, ranked, total }) {
    byId("rows").style.height = `${matching * ROW_HEIGHT}px`;
    byId("no-rows").hidden = matching > 0 || total === 0;
    byId("ranking").textContent = ranked < total ? t("ranking", ranked, total) : t("pageCount", total);
    Object.assign(byId("progress"), { hidden: ranked === total, max: total, value: ranked });
  }
}
