import * as api from "./api.js";
import { button, byId, hideToast, icon, make, toast } from "./dom.js";
import { t } from "./text.js";

/** @import { Key } from "./text.js" */
/** @import { Figures, Score, State } from "./types" */

/** Pixel F1 may fall by this much before the new model is called worse. */
const F1_SLACK = 0.01;

/** @param {string} path */
const shellQuoted = (path) => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);

/** @param {string} text */
const remark = (text) => make("p", { className: "muted" }, text);

/** @param {Key} name @param {number} before @param {number} after @param {1 | -1} better The way to go. */
function figureRow(name, before, after, better, digits = 0) {
  const [was, is] = [before.toFixed(digits), after.toFixed(digits)];
  const className = was === is ? "" : (after - before) * better > 0 ? "better" : "worse";
  return make("tr", {}, make("th", { scope: "row" }, t(name)), make("td", {}, was), make("td", { className }, is));
}

/** @param {Score} before @param {Score} after */
function isWorse(before, after) {
  const moreErrors = after.missed + after.false_finds - before.missed - before.false_finds;
  return moreErrors > 0 || (moreErrors === 0 && (after.ink_f1 ?? 0) < (before.ink_f1 ?? 0) - F1_SLACK);
}

/** @param {Figures} figures */
function showFigures({ pages, before, after }) {
  const table = make("table", {},
    make("tr", {}, make("td", {}), make("th", {}, t("before")), make("th", {}, t("after"))),
    figureRow("found", before.found, after.found, 1),
    figureRow("missedCount", before.missed, after.missed, -1),
    figureRow("falseFinds", before.false_finds, after.false_finds, -1));
  if (before.ink_f1 !== null && after.ink_f1 !== null) {
    table.append(figureRow("inkF1", before.ink_f1, after.ink_f1, 1, 2));
  } else if (before.wrong_pixels + after.wrong_pixels > 0) {
    table.append(figureRow("wrongPixels", before.wrong_pixels, after.wrong_pixels, -1));
  }
  byId("figures").replaceChildren(table, remark(t("measuredOn", pages)));
  if (isWorse(before, after)) byId("figures").append(make("p", { className: "worse" }, t("worse")));
}

/** The panel that retrains, compares, saves and goes back. */
export class Training {
  #comparisons = 0;
  #modelChanged;

  /** @param {State} state @param {() => Promise<void>} modelChanged Shows the open page under the new model. */
  constructor(state, modelChanged) {
    this.#modelChanged = modelChanged;
    button("retrain").onclick = () => this.#change("retrain", "cannotRetrain");
    button("revert").onclick = () => this.#change("revert", "cannotRevert");
    button("save").onclick = () => this.#change("save", "cannotSave");
    this.#showBusy(null);
    this.#show(state);
    this.#compare(state);
  }

  /** @param {"retrain" | "revert" | "save"} action @param {Key} failure */
  async #change(action, failure) {
    hideToast();
    this.#showBusy(action);
    try {
      const state = await api.inTurn(() => api.act(action));
      this.#show(state);
      if (action === "save") return;
      byId("figures").replaceChildren();
      await this.#modelChanged();
      this.#compare(state);
    } catch (error) {
      toast(t(failure), error);
    } finally {
      this.#showBusy(null);
    }
  }

  /** @param {string | null} action */
  #showBusy(action) {
    button("retrain").disabled = button("revert").disabled = action !== null;
    button("retrain").ariaBusy = String(action === "retrain");
    button("retrain").replaceChildren(icon("refresh"), t(action === "retrain" ? "retraining" : "retrain"));
  }

  /** @param {State} state */
  #show({ retrained, saved, model_file }) {
    const tag = byId("model-state");
    tag.textContent = t(saved ? "savedModel" : retrained ? "unsavedModel" : "startingModel");
    tag.className = saved ? "tag seal" : retrained ? "tag doubt" : "tag";
    byId("keep").hidden = !retrained;
    button("save").disabled = saved || !retrained;
    byId("saved").hidden = !saved;
    byId("command").textContent = `redseal extract --model ${shellQuoted(model_file)}`;
  }

  /** @param {State} state */
  async #compare({ retrained }) {
    const comparison = ++this.#comparisons;
    byId("figures").replaceChildren(remark(t(retrained ? "comparing" : "retrainMeans")));
    if (!retrained) return;
    try {
      const figures = await api.figures();
      if (comparison === this.#comparisons) showFigures(figures);
    } catch (error) {
      if (comparison !== this.#comparisons) return;
      byId("figures").replaceChildren();
      toast(t("cannotCompare"), error);
    }
  }
}
