import { percent, t } from "./text.js";

/** @import { Camera } from "./camera.js" */
/** @import { Box, Edit, Page, Point, Stroke } from "./types" */

const theme = getComputedStyle(document.documentElement);
const FOUND = theme.getPropertyValue("--found");
const SEAL = theme.getPropertyValue("--seal");
const NOT_SEAL = theme.getPropertyValue("--not-seal");
const BRUSHES = { ink: SEAL, not_ink: NOT_SEAL, erase: "#fff" };
const BOXES = {
  found: { colour: FOUND, dashes: [] },
  seal: { colour: SEAL, dashes: [] },
  not_seal: { colour: NOT_SEAL, dashes: [6, 4] },
  doubt: { colour: theme.getPropertyValue("--doubt"), dashes: [2, 3] },
};
const LABEL_HEIGHT = 20;
const LABEL_PADDING = 6;
/** On a page with dozens of small seals, labels would hide the seals. */
const MIN_LABELLED_WIDTH = 40;

/** @param {CanvasRenderingContext2D} context @param {Box} box @param {keyof typeof BOXES} kind @param {string} label */
function drawBox(context, [x, y, width, height], kind, label) {
  context.strokeStyle = context.fillStyle = BOXES[kind].colour;
  context.setLineDash(BOXES[kind].dashes);
  context.strokeRect(x - 1, y - 1, width + 2, height + 2);
  context.setLineDash([]);
  if (!label || width < MIN_LABELLED_WIDTH) return;
  context.font = `600 12px ${theme.fontFamily}`;
  context.beginPath();
  const labelWidth = context.measureText(label).width + 2 * LABEL_PADDING;
  context.roundRect(x - 2, y - LABEL_HEIGHT, labelWidth, LABEL_HEIGHT, [4, 4, 0, 0]);
  context.fill();
  context.fillStyle = "#fff";
  context.fillText(label, x - 2 + LABEL_PADDING, y - LABEL_PADDING);
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Stroke} stroke */
function drawStroke(context, camera, { type, points, width }) {
  context.save();
  Object.assign(context, { strokeStyle: BRUSHES[type], globalAlpha: 0.7, lineCap: "round", lineJoin: "round" });
  context.lineWidth = width * camera.scale;
  context.beginPath();
  context.moveTo(...camera.toScreen(points[0]));
  for (const point of points) context.lineTo(...camera.toScreen(point));
  context.stroke();
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Page} page @param {Box | null} selected */
export function drawBoxes(context, camera, page, selected) {
  /** @param {Box} box @param {keyof typeof BOXES} kind @param {string} label */
  const draw = (box, kind, label) => {
    context.lineWidth = String(box) === String(selected) ? 3.5 : 2;
    drawBox(context, camera.boxOnScreen(box), kind, kind === "not_seal" ? t("notSeal") : label);
  };
  for (const { box, score } of page.doubts) draw(box, "doubt", `? ${percent(score)}`);
  for (const { box, verdict } of page.marks) draw(box, verdict, t("missed"));
  page.seals.forEach(({ box, verdict, score }, i) => draw(box, verdict ?? "found", `${i + 1} · ${percent(score)}`));
}

/**
 * Shows an edit that the page does not hold yet.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Edit} edit
 */
export function drawEdit(context, camera, edit) {
  context.lineWidth = 2;
  if ("points" in edit) drawStroke(context, camera, edit);
  if ("box" in edit) drawBox(context, camera.boxOnScreen(edit.box), edit.type === "not_seal" ? "not_seal" : "seal", "");
}

/** @param {CanvasRenderingContext2D} context @param {Point} centre @param {number} diameter */
export function drawBrushTip(context, centre, diameter) {
  context.beginPath();
  context.arc(...centre, diameter / 2, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 3 }).stroke();
  Object.assign(context, { strokeStyle: "#000", lineWidth: 1 }).stroke();
}
