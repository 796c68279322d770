import { all, byId, input, make, typed } from "./dom.js";
import { t } from "./text.js";

/** @import { Key } from "./text.js" */
/** @import { Tools } from "./tools.js" */

/** @type {Record<string, string>} */
const ALIASES = { "=": "+", "Ctrl+Shift+Z": "Ctrl+Y", PageDown: "J", PageUp: "K", Backspace: "Delete" };

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const name = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
  return ALIASES[name] ?? name;
}

/** @param {KeyboardEvent} event */
const typing = ({ target }) => target === byId("search") || target === byId("filter");

function listShortcuts() {
  const shortcuts = [
    ...all("[data-key]").map(({ dataset }) => [t(/** @type {Key} */ (dataset.tip)), dataset.key ?? ""]),
    [t("rejectSelected"), "Delete"],
    [t("brushSize"), "[ ]"],
    [t("pan"), t("spaceDrag")],
  ];
  for (const [what, key] of shortcuts) {
    byId("key-list").append(make("div", {}, make("dt", {}, what), make("dd", {}, make("kbd", {}, key))));
  }
}

/** A key presses the control that names it in `data-key`. @param {Tools} tools @param {() => void} rejectSelected */
export function bindKeys(tools, rejectSelected) {
  const dialog = typed("keys", HTMLDialogElement);
  byId("show-keys").onclick = () => dialog.showModal();
  listShortcuts();

  /** @param {boolean} held */
  const holdSpace = (held) => {
    tools.spaceHeld = held;
    tools.describe();
  };
  const actions = new Map([
    ["Delete", rejectSelected],
    ["Escape", () => tools.cancel()],
    ["[", () => input("brush").stepDown()],
    ["]", () => input("brush").stepUp()],
  ]);
  for (const control of all("[data-key]")) actions.set(control.dataset.key ?? "", () => control.click());

  addEventListener("keydown", (event) => {
    // Away from the page, Space is left to press the focused button.
    const panning = event.key === " " && byId("canvas").matches(":hover");
    const action = panning ? () => holdSpace(true) : actions.get(nameOf(event));
    if (!action || event.altKey || typing(event) || dialog.open) return;
    event.preventDefault();
    action();
    tools.describe();
  });
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !tools.spaceHeld) return;
    event.preventDefault();
    holdSpace(false);
  });
  addEventListener("blur", () => holdSpace(false));
}
