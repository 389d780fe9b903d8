// Controls say in data attributes what they do (see dashboard/controls.py), so these few listeners
// serve them all.

import { notify } from "../state/notice.js";
import { act } from "../state/requests.js";
import * as scene from "../state/scene.js";

function valueOfSlider(input, { scale }) {
  const position = input.valueAsNumber;
  if (scale === "linear") return position;
  const value = Number((10 ** position).toPrecision(3));
  return scale === "log-whole" ? Math.round(value) : value;
}

function slide(event) {
  const { target } = event;
  const control = target.closest("[data-path]");
  if (!control || target.type !== "range") return;
  event.stopPropagation(); // React would spend a fifth of each frame on it
  const value = valueOfSlider(target, control.dataset);
  control.querySelector("input[type=text]").value = value;
  scene.edit(control.dataset.path, value);
}

function choose({ target }) {
  const control = target.closest("[data-path], select[data-action]");
  if (!control || target.type === "range") return;
  const { path, action, number } = control.dataset;
  const value = target.matches("select") ? JSON.parse(target.value) : target.value;
  if (action) act(action, value);
  else if (number === undefined) scene.edit(path, value);
  else act("enter", [path, value]); // the server reads a typed number, or says why it cannot
  if (target.options?.[0].hidden) target.selectedIndex = 0;
}

function click({ target }, commands) {
  const button = target.closest("button");
  const { path, action, command, value = "null" } = button?.dataset ?? {};
  if (path) scene.edit(path, JSON.parse(value));
  if (action) act(action, JSON.parse(value));
  if (command) commands[command](JSON.parse(value), button);
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target) || action || (command && !button.dataset.stays)) menu.open = false;
  }
}

export function listenToControls(commands) {
  const all = { undo: scene.undo, redo: scene.redo, dismiss: () => notify(null), ...commands };
  addEventListener("input", slide, { capture: true });
  addEventListener("change", choose);
  addEventListener("click", (event) => click(event, all));
  addEventListener("pointerdown", ({ target }) => {
    if (!target.matches("[data-path] input[type=range]")) return;
    scene.hold();
    addEventListener("pointerup", scene.release, { once: true });
    addEventListener("pointercancel", scene.release, { once: true });
  });
}
