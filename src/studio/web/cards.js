import * as api from "./api.js";
import { reductionFor } from "./camera.js";
import { all, byId, icon, joined, make } from "./dom.js";
import { percent, t } from "./text.js";

/** @import { Box, Edit, Mark, Page, Seal } from "./types" */
/** @typedef {{ edit: (edit: Edit) => void, closeIn: (box: Box) => void }} Actions */

const THUMBNAIL_SIDE = 256;

/** Pictures by address, kept between drawings so that they do not flicker. @type {Map<string, HTMLElement>} */
const pictures = new Map();

/** @param {string} address @param {Box} box @param {Actions} actions */
function picture(address, box, actions) {
  const image = pictures.get(address) ?? make("img", { loading: "lazy", src: address, alt: "" });
  pictures.set(address, image);
  return make("button", { className: "picture", title: t("showOnPage"), onclick: () => actions.closeIn(box) }, image);
}

/**
 * @param {Box} box @param {boolean} brief @param {Node} shown
 * @param {Node[]} heading @param {string} facts @param {Node[]} buttons
 */
function card(box, brief, shown, heading, facts, buttons) {
  const about = make("div", { className: "about" },
    make("div", { className: "heading" }, ...heading),
    make("p", { className: "muted" }, facts),
    make("div", { className: "actions" }, ...buttons));
  const element = make("article", { className: brief ? "card brief" : "card" }, shown, about);
  element.dataset.box = String(box);
  return element;
}

/** @param {string} symbol @param {string} label @param {Extract<Edit, { box: Box }>} edit @param {Actions} actions */
function editButton(symbol, label, edit, actions) {
  return make("button", { value: edit.type, onclick: () => actions.edit(edit) }, icon(symbol), label);
}

/** @param {Seal} seal */
function size({ box, size_mm }) {
  if (!size_mm) return t("pixels", `${box[2]}`, `${box[3]}`);
  return t("millimetres", size_mm[0].toFixed(1), size_mm[1].toFixed(1));
}

/** @param {Page} page @param {Seal} seal @param {number} index @param {Actions} actions */
function sealCard(page, seal, index, actions) {
  const { box } = seal;
  const href = api.cutoutAddress(page, index);
  const shown = picture(href, box, actions);
  if (seal.verdict === "not_seal") {
    const restore = editButton("tick", t("isSeal"), { type: "seal", box }, actions);
    return card(box, true, shown, [make("b", {}, t("notSeal"))], t("notLearnt"), [restore]);
  }
  const heading = [make("b", {}, `${index + 1} · ${t(seal.shape)}`)];
  if (seal.verdict === "seal") heading.push(make("span", { className: "tag seal" }, t("confirmed")));
  const download = `${page.name.split("/").at(-1)}${page.pages > 1 ? `.p${page.page}` : ""}.seal-${index + 1}.png`;
  /** @type {Node[]} */
  const buttons = [make("a", { className: "button", href, download }, icon("download"), t("download"))];
  if (!page.dropped) buttons.push(editButton("reject", t("notSeal"), { type: "not_seal", box }, actions));
  const facts = joined(size(seal), t("score", percent(seal.score)), seal.partial && t("partial"));
  return card(box, false, shown, heading, facts, buttons);
}

/** @param {Page} page @param {Box} box @param {Actions} actions */
function crop(page, box, actions) {
  const reduction = reductionFor(Math.max(box[2], box[3]) / THUMBNAIL_SIDE);
  return picture(api.viewAddress(page, "original", box, reduction), box, actions);
}

/** @param {Page} page @param {Seal} doubt @param {Actions} actions */
function doubtCard(page, { box, score }, actions) {
  const buttons = page.dropped ? [] : [editButton("tick", t("isSeal"), { type: "seal", box }, actions)];
  return card(box, true, crop(page, box, actions), [make("b", {}, t("doubt"))], t("score", percent(score)), buttons);
}

/** @param {Page} page @param {Mark} mark @param {Actions} actions */
function markCard(page, { box, verdict }, actions) {
  const [title, facts] = verdict === "seal" ? [t("missed"), t("notLearnt")] : [t("notSeal"), t("learnt")];
  const remove = editButton("close", t("remove"), { type: "remove", box }, actions);
  return card(box, true, crop(page, box, actions), [make("b", {}, title)], facts, [remove]);
}

/** @param {Page | null} page @param {Actions} actions */
export function showCards(page, actions) {
  const cards = page
    ? [...page.seals.map((seal, index) => sealCard(page, seal, index, actions)),
      ...page.marks.map((mark) => markCard(page, mark, actions)),
      ...page.doubts.map((doubt) => doubtCard(page, doubt, actions))]
    : [];
  if (page && cards.length === 0) {
    cards.push(make("p", { className: "blank" }, t(page.colour ? "noSealFound" : "greyMeans")));
  }
  byId("cards").replaceChildren(...cards);
  for (const [address, image] of pictures) if (!image.isConnected) pictures.delete(address);
}

/** @param {Box | null} box */
export function selectCard(box) {
  for (const element of all(".card")) {
    const selected = element.dataset.box === String(box);
    element.ariaCurrent = String(selected);
    if (selected) element.scrollIntoView({ block: "nearest" });
  }
}
