// Shows the entries that gallery.cpp wrote into the page, a screenful at a time.

/** @typedef {[page: number, score: number, shape: string, partial: boolean, millimetres: number[], image: string]} Seal */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} [link]
 * @property {"sealed" | "no seal" | "unsure" | "failed"} verdict
 * @property {number} pages
 * @property {string} [error]
 * @property {string} [doubts]
 * @property {Seal[]} seals
 */
/** @typedef {{ entry: Entry, seal?: Seal }} Card A seal, or a document without one. */

const CARDS_PER_SCREEN = 120;

/** @type {Record<string, (entry: Entry) => boolean>} */
const FILTERS = {
  All: () => true,
  Sealed: (entry) => entry.verdict === "sealed",
  "No seal": (entry) => entry.verdict === "no seal",
  Unsure: (entry) => entry.verdict === "unsure",
  // A document with a seal on one page may have failed on another.
  Failed: (entry) => entry.error !== undefined,
};

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Card} card */
function picture({ entry, seal }) {
  const href = seal?.[5];
  if (!href) return element("div", { className: `picture ${entry.verdict}` }, entry.verdict);
  return element("a", { className: "picture", href }, element("img", { loading: "lazy", alt: "Seal", src: href }));
}

/** @param {Card} card */
function facts({ entry, seal }) {
  if (!seal) return entry.pages === 0 ? [] : [entry.pages === 1 ? "1 page" : `${entry.pages} pages`];
  const [page, score, shape, partial, millimetres] = seal;
  const size = millimetres.length === 0 ? "" : `, ${millimetres.map(Math.round).join(" × ")} mm`;
  return [`page ${page} of ${entry.pages}, score ${score.toFixed(2)}`, `${shape}${partial ? ", partial" : ""}${size}`];
}

/** @param {Card} card */
function figure(card) {
  const { name, link, error, doubts } = card.entry;
  const source = link
    ? element("a", { className: "name", href: `${link}#page=${card.seal?.[0] ?? 1}` }, name)
    : element("span", { className: "name" }, name);
  const caption = element("figcaption", {}, source, ...facts(card).map((fact) => element("p", {}, fact)));
  if (doubts && !card.seal) caption.append(element("p", { className: "doubts" }, doubts));
  if (error) caption.append(element("p", { className: "error" }, error));
  return element("figure", {}, picture(card), caption);
}

/** @type {Entry[]} */
const entries = (byId("documents").textContent ?? "")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line));
let filter = FILTERS.All;
/** @type {Card[]} */
let cards = [];

/** @param {number} wanted From 1. */
function show(wanted) {
  const screens = Math.max(Math.ceil(cards.length / CARDS_PER_SCREEN), 1);
  const screen = Math.min(Math.max(Math.floor(wanted) || 1, 1), screens);
  const shown = cards.slice((screen - 1) * CARDS_PER_SCREEN, screen * CARDS_PER_SCREEN);
  byId("cards").replaceChildren(...(shown.length === 0 ? ["No document matches."] : shown.map(figure)));
  byId("page").value = String(screen);
  byId("position").textContent = `of ${screens.toLocaleString()}`;
  byId("previous").disabled = screen === 1;
  byId("next").disabled = screen === screens;
  window.scrollTo(0, 0);
}

function select() {
  const search = byId("search").value.trim().toLowerCase();
  cards = entries
    .filter((entry) => filter(entry) && entry.name.toLowerCase().includes(search))
    .flatMap((entry) => (entry.seals.length === 0 ? [{ entry }] : entry.seals.map((seal) => ({ entry, seal }))));
  /** @param {Card} card */
  const score = (card) => card.seal?.[1] ?? Number.MAX_VALUE;
  if (byId("order").value === "score") cards.sort((a, b) => score(a) - score(b));
  show(1);
}

for (const [label, matches] of Object.entries(FILTERS)) {
  const count = entries.filter(matches).length.toLocaleString();
  const button = element("button", { ariaPressed: String(matches === filter) }, `${label} ${count}`);
  button.onclick = () => {
    for (const other of byId("filters").children) other.ariaPressed = String(other === button);
    filter = matches;
    select();
  };
  byId("filters").append(button);
}
byId("search").oninput = select;
byId("order").onchange = select;
byId("page").onchange = () => show(byId("page").valueAsNumber);
byId("previous").onclick = () => show(byId("page").valueAsNumber - 1);
byId("next").onclick = () => show(byId("page").valueAsNumber + 1);
select();
