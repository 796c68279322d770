import * as api from "./api.js";
import { Camera, reductionFor } from "./camera.js";
import { byId, toast, typed } from "./dom.js";
import { percent, t } from "./text.js";

/** @import { Box, Page, Point } from "./types" */
/** @typedef {{ area: Box, image: ImageBitmap }} Picture */

const OVERVIEW_SIDE = 1800;
const SETTLE_MS = 100;
const SHOW_PIXELS_FROM = 3;
const SEAL_SHARE = 0.7;

/** Shows a page as a small picture of all of it under a sharp picture of the part in view. */
export class Viewer {
  camera = new Camera();
  canvas = typed("canvas", HTMLCanvasElement);
  /** @type {Page | null} */
  page = null;
  /** Draws over the page, in screen pixels. @type {(context: CanvasRenderingContext2D, page: Page) => void} */
  overlay = () => {};

  #layer = "original";
  /** @type {Picture[]} */
  #pictures = [];
  #fitted = true;
  #loads = 0;
  #timer = 0;
  #frame = 0;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  /** Resolves once the page is drawn as it now is. @param {Page | null} page */
  async show(page) {
    const another = !api.samePage(page, this.page);
    this.page = page;
    if (another) {
      this.#pictures = [];
      this.camera.page = [page?.width ?? 1, page?.height ?? 1];
      this.fit();
    }
    await this.#load();
  }

  /** @param {string} layer */
  setLayer(layer) {
    this.#layer = layer;
    this.#load();
  }

  fit() {
    this.camera.frame([0, 0, ...this.camera.page], 1);
    this.#moved(true);
  }

  /** @param {Box} box */
  closeIn(box) {
    this.camera.frame(box, SEAL_SHARE);
    this.#moved(false);
  }

  /** @param {number} factor @param {Point} still */
  zoom(factor, still = this.camera.toScreen(this.camera.centre)) {
    this.camera.zoom(factor, still);
    this.#moved(false);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.camera.pan(dx, dy);
    this.#moved(false);
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /** @param {boolean} fitted */
  #moved(fitted) {
    this.#fitted = fitted;
    byId("fit").textContent = percent(this.camera.scale);
    this.redraw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#load(), SETTLE_MS);
  }

  #resize() {
    this.camera.view = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (this.#fitted) this.fit();
    else this.#moved(false);
  }

  /** @param {Page} page @param {Box} area @param {number} reduction @returns {Promise<Picture>} */
  async #picture(page, area, reduction) {
    const image = await api.bitmap(api.viewAddress(page, this.#layer, area, reduction));
    const [x, y, width, height] = area;
    // The server drops a remainder that fills no whole pixel.
    const covered = [Math.min(width, image.width * reduction), Math.min(height, image.height * reduction)];
    return { image, area: [x, y, covered[0], covered[1]] };
  }

  async #load() {
    clearTimeout(this.#timer);
    const load = ++this.#loads;
    const page = this.page;
    if (!page) return;
    const coarse = reductionFor(Math.max(page.width, page.height) / OVERVIEW_SIDE);
    const fine = reductionFor(0.5 / (this.camera.scale * devicePixelRatio));
    const wanted = [this.#picture(page, [0, 0, page.width, page.height], coarse)];
    if (fine < coarse) wanted.push(this.#picture(page, this.camera.visible(), fine));
    try {
      const pictures = await Promise.all(wanted);
      if (load === this.#loads) this.#pictures = pictures;
      this.redraw();
    } catch (error) {
      toast(t("cannotOpen"), error);
    }
  }

  #draw() {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.reset();
    if (!this.page) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.save();
    Object.assign(context, { fillStyle: "#fff", shadowColor: "#0003", shadowBlur: 12, shadowOffsetY: 2 });
    context.fillRect(...this.camera.boxOnScreen([0, 0, ...this.camera.page]));
    context.restore();
    context.imageSmoothingEnabled = this.camera.scale < SHOW_PIXELS_FROM;
    context.imageSmoothingQuality = "high";
    for (const { image, area } of this.#pictures) context.drawImage(image, ...this.camera.boxOnScreen(area));
    this.overlay(context, this.page);
  }
}
