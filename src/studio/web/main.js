import * as api from "./api.js";
import { selectCard, showCards } from "./cards.js";
import { button, byId, choice, dressPage, explain, hideToast, input, joined, notice, toast, typed } from "./dom.js";
import { acceptFiles } from "./drop.js";
import { bindKeys } from "./keys.js";
import { PageList } from "./list.js";
import { t } from "./text.js";
import { Tools } from "./tools.js";
import { Training } from "./training.js";
import { Viewer } from "./viewer.js";

/** @import { Box, Edit, Page, PageId } from "./types" */

const ZOOM_STEP = 1.4;

dressPage();
const viewer = new Viewer();
const tools = new Tools(viewer, edit, select);
const list = new PageList((row) => {
  hideToast();
  open(row, row.name);
});

/** The page that the user asked for last; answers about any other are stale. @type {PageId | null} */
let wanted = null;
let unsavedEdits = 0;

/** @param {Box | null} box */
function select(box) {
  tools.selected = box;
  selectCard(box);
  viewer.redraw();
}

/** @param {Box} box */
function closeIn(box) {
  select(box);
  viewer.closeIn(box);
}

/** @param {Page} page */
function facts({ page, pages, width, height, dpi }) {
  const size = t("pixels", `${width}`, `${height}`);
  return joined(pages > 1 && t("pageOf", page, pages), size, !!dpi && `${Math.round(dpi)} dpi`);
}

/** @param {Page | null} page */
async function show(page) {
  byId("facts").textContent = page ? facts(page) : "";
  typed("layers", HTMLFieldSetElement).disabled = !page;
  typed("editing", HTMLFieldSetElement).disabled = input("checked").disabled = !page || page.dropped;
  input("checked").checked = page?.checked ?? false;
  button("undo").disabled = !page?.can_undo;
  button("redo").disabled = !page?.can_redo;
  showCards(page, { edit, closeIn });
  select(null);
  const drawn = viewer.show(page);
  tools.describe();
  await drawn;
}

/** @param {PageId} id */
async function load(id) {
  try {
    const page = await api.inTurn(async () => (id === wanted ? api.page(id) : null));
    if (id === wanted) await show(page);
    if (id === wanted) byId("notice").hidden = true;
  } catch (error) {
    if (id !== wanted) return;
    show(null);
    notice("warning", t("cannotOpen"), explain(error));
  }
  list.refresh();
}

/** @param {PageId} id @param {string} name */
function open(id, name) {
  wanted = id;
  byId("name").textContent = byId("name").title = name;
  list.mark(id);
  byId("saving").textContent = "";
  show(null);
  notice("refresh", t("opening"));
  load(id);
}

/** @param {Edit} change */
async function edit(change) {
  const page = viewer.page;
  if (!page || page.dropped) return;
  hideToast();
  ++unsavedEdits;
  byId("saving").textContent = t("saving");
  const edited = await api.inTurn(() => api.edit(page, change)).catch((error) => toast(t("cannotEdit"), error));
  if (--unsavedEdits === 0) byId("saving").textContent = edited ? t("savedEdits") : "";
  list.refresh();
  if (api.samePage(page, viewer.page)) await show(edited ?? viewer.page);
}

async function openFirst() {
  await list.settle();
  if (!wanted && !(await list.step(1))) notice("folder", t("emptyFolder"), t("emptyFolderMeans"));
}

function bindControls() {
  choice("layers", (layer) => viewer.setLayer(layer));
  choice("grounds", (ground) => (byId("cards").dataset.ground = ground));
  byId("previous").onclick = () => list.step(-1);
  byId("next").onclick = () => list.step(1);
  byId("zoom-in").onclick = () => viewer.zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => viewer.zoom(1 / ZOOM_STEP);
  byId("fit").onclick = () => viewer.fit();
  byId("undo").onclick = () => edit({ type: "undo" });
  byId("redo").onclick = () => edit({ type: "redo" });
  byId("checked").onchange = () => {
    const shown = viewer.page?.seals.map((seal) => seal.box) ?? [];
    edit(input("checked").checked ? { type: "check", shown } : { type: "uncheck" });
  };
  byId("rescan").onclick = () => api.act("rescan").then(openFirst, (error) => toast(t("cannotList"), error));
  byId("toast-close").onclick = hideToast;
  bindKeys(tools, () => tools.selected && edit({ type: "not_seal", box: tools.selected }));
  addEventListener("beforeunload", (event) => unsavedEdits > 0 && event.preventDefault());
}

try {
  notice("refresh", t("opening"));
  const state = await api.state();
  byId("folder").textContent = state.folder.split("/").at(-1) || state.folder;
  byId("folder").title = state.folder;
  bindControls();
  new Training(state, () => (wanted ? load(wanted) : list.refresh()));
  acceptFiles(state.upload_limit, open);
  await openFirst();
} catch (error) {
  notice("warning", t("cannotStart"), explain(error));
}
