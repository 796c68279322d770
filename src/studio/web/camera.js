/** @import { Box, Point } from "./types" */

const MIN_SCALE = 0.01;
const MAX_SCALE = 32;
/** Keeps a fitted page clear of the floating controls. */
const MARGIN = 68;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** The smallest power of two that is at least `ratio`. @param {number} ratio */
export const reductionFor = (ratio) => 2 ** Math.max(0, Math.ceil(Math.log2(ratio)));

/** The whole pixels between two corners that lie on the page. @param {Point} a @param {Point} b @param {Point} page */
export function boxBetween(a, b, page) {
  const [x, y] = [0, 1].map((axis) => clamp(Math.floor(Math.min(a[axis], b[axis])), 0, page[axis]));
  const [right, bottom] = [0, 1].map((axis) => clamp(Math.ceil(Math.max(a[axis], b[axis])), 0, page[axis]));
  return /** @type {Box} */ ([x, y, right - x, bottom - y]);
}

/** Maps between page pixels and the screen pixels of a view. */
export class Camera {
  scale = 1;
  /** The page point in the middle of the view. @type {Point} */
  centre = [0, 0];
  /** @type {Point} */
  view = [1, 1];
  /** @type {Point} */
  page = [1, 1];

  /** @param {Point} point @returns {Point} */
  toPage([x, y]) {
    return [this.centre[0] + (x - this.view[0] / 2) / this.scale, this.centre[1] + (y - this.view[1] / 2) / this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [(x - this.centre[0]) * this.scale + this.view[0] / 2, (y - this.centre[1]) * this.scale + this.view[1] / 2];
  }

  /** @param {Box} box @returns {Box} */
  boxOnScreen([x, y, width, height]) {
    return [...this.toScreen([x, y]), width * this.scale, height * this.scale];
  }

  visible() {
    return boxBetween(this.toPage([0, 0]), this.toPage(this.view), this.page);
  }

  /** Centres on `box`, so that it takes `share` of the view. @param {Box} box @param {number} share */
  frame([x, y, width, height], share) {
    const fitting = Math.min((this.view[0] - 2 * MARGIN) / width, (this.view[1] - 2 * MARGIN) / height);
    this.scale = clamp(fitting * share, MIN_SCALE, MAX_SCALE);
    this.centre = [x + width / 2, y + height / 2];
  }

  /** Moves the page by screen pixels, but never out of sight. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [x, y] = this.centre;
    this.centre = [clamp(x - dx / this.scale, 0, this.page[0]), clamp(y - dy / this.scale, 0, this.page[1])];
  }

  /** @param {number} factor @param {Point} still The screen point that stays in place. */
  zoom(factor, still) {
    const anchor = this.toPage(still);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    const [x, y] = this.toScreen(anchor);
    this.pan(still[0] - x, still[1] - y);
  }
}
