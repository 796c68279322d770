import { boxBetween } from "./camera.js";
import { byId, choice, input } from "./dom.js";
import { drawBoxes, drawBrushTip, drawEdit } from "./overlay.js";
import { t } from "./text.js";

/** @import { Viewer } from "./viewer.js" */
/** @import { Box, Brush, Edit, Page, Point, Tool } from "./types" */
/** @typedef {{ start: Point, last: Point, tool: Tool, edit: Edit | null, moved: boolean }} Drag */

/** A pointer that moves fewer screen pixels than this has clicked. */
const CLICK_SLACK = 5;
const MIN_BOX_SIDE = 4;
const ZOOM_PER_WHEEL_PIXEL = 1.0018;
const MIDDLE_BUTTON = 1;

/** @param {Tool} tool @returns {tool is Brush} */
const isBrush = (tool) => tool === "ink" || tool === "not_ink" || tool === "erase";

/** @param {MouseEvent} event @returns {Point} */
const place = (event) => [event.offsetX, event.offsetY];

/** The smallest box around the point. @param {{ box: Box }[]} items @param {Point} point */
function boxAt(items, [px, py]) {
  const around = items.map(({ box }) => box).filter(([x, y, w, h]) => px >= x && px <= x + w && py >= y && py <= y + h);
  return around.sort((a, b) => a[2] * a[3] - b[2] * b[3]).at(0) ?? null;
}

/** Turns the pointer's moves on the page into edits. */
export class Tools {
  /** @type {Box | null} */
  selected = null;
  spaceHeld = false;

  /** @type {Tool} */
  #tool = "move";
  /** @type {Drag | null} */
  #drag = null;
  /** @type {Point | null} */
  #pointer = null;
  /** Edits on their way to the server. @type {Set<Edit>} */
  #pending = new Set();
  #viewer;
  #commit;
  #select;

  /** @param {Viewer} viewer @param {(edit: Edit) => Promise<void>} commit @param {(box: Box | null) => void} select */
  constructor(viewer, commit, select) {
    this.#viewer = viewer;
    this.#commit = commit;
    this.#select = select;
    viewer.overlay = (context, page) => this.#draw(context, page);
    choice("tools", (tool) => {
      this.#tool = /** @type {Tool} */ (tool);
      this.describe();
    });
    const { canvas } = viewer;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(place(event));
    canvas.onpointerup = () => this.#release();
    canvas.onpointercancel = () => this.cancel();
    canvas.onpointerleave = () => {
      this.#pointer = null;
      viewer.redraw();
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      viewer.zoom(ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, place(event));
    };
  }

  /** Brings the hint and the cursor up to date. */
  describe() {
    const tool = this.#active();
    this.#viewer.canvas.dataset.tool = tool;
    byId("hint").textContent = t(this.#viewer.page?.dropped ? "hintDropped" : `hint_${tool}`);
    byId("brush").hidden = !isBrush(tool);
    this.#viewer.redraw();
  }

  cancel() {
    this.#drag = null;
    this.#viewer.redraw();
  }

  #active() {
    return this.spaceHeld || this.#viewer.page?.dropped ? "move" : this.#tool;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button > MIDDLE_BUTTON || !event.isPrimary) return;
    this.#viewer.canvas.setPointerCapture(event.pointerId);
    const tool = event.button === MIDDLE_BUTTON ? "move" : this.#active();
    const start = place(event);
    const { camera } = this.#viewer;
    const width = input("brush").valueAsNumber / camera.scale;
    const edit = isBrush(tool) ? { type: tool, width, points: [camera.toPage(start)] } : null;
    this.#drag = { start, last: start, tool, edit, moved: false };
    this.#viewer.redraw();
  }

  /** @param {Point} point */
  #move(point) {
    this.#pointer = point;
    const drag = this.#drag;
    if (drag || isBrush(this.#active())) this.#viewer.redraw();
    if (!drag) return;
    const { camera } = this.#viewer;
    drag.moved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > CLICK_SLACK;
    if (drag.tool === "move") {
      this.#viewer.pan(point[0] - drag.last[0], point[1] - drag.last[1]);
    } else if (drag.edit && "points" in drag.edit) {
      drag.edit.points.push(camera.toPage(point));
    } else if (drag.moved) {
      const box = boxBetween(camera.toPage(drag.start), camera.toPage(point), camera.page);
      const type = drag.tool === "box" ? "drawn" : "not_seal";
      drag.edit = Math.min(box[2], box[3]) >= MIN_BOX_SIDE ? { type, box } : null;
    }
    drag.last = point;
  }

  async #release() {
    const drag = this.#drag;
    this.cancel();
    const edit = drag && (drag.edit ?? (drag.moved ? null : this.#click(drag)));
    if (!edit) return;
    this.#pending.add(edit);
    await this.#commit(edit);
    this.#pending.delete(edit);
    this.#viewer.redraw();
  }

  /** @param {Drag} drag @returns {Edit | null} */
  #click({ start, tool }) {
    const { page, camera } = this.#viewer;
    const box = page && boxAt([...page.seals, ...page.marks, ...page.doubts], camera.toPage(start));
    if (box && tool === "reject") return { type: "not_seal", box };
    this.#select(box);
    return null;
  }

  /** @param {CanvasRenderingContext2D} context @param {Page} page */
  #draw(context, page) {
    const { camera } = this.#viewer;
    drawBoxes(context, camera, page, this.selected);
    for (const edit of this.#pending) drawEdit(context, camera, edit);
    if (this.#drag?.edit) drawEdit(context, camera, this.#drag.edit);
    if (this.#pointer && isBrush(this.#active())) drawBrushTip(context, this.#pointer, input("brush").valueAsNumber);
  }
}
