// Buttons and lists say in data attributes what they do (see dashboard/components/controls.py), so
// these few listeners serve them all.

import { notify } from "../state/notice.js";
import { act } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { isOn } from "./inputs.js";

const BROWSING_KEYS = /^(\S|Arrow.+|Home|End|Page.+)$/;

let removing = false;

function choose({ target }) {
  if (!target.matches("select[data-chosen]")) return;
  const { path, action } = target.dataset;
  if (action) act(action, JSON.parse(target.value));
  else scene.edit(path, JSON.parse(target.value));
}

/** A closed list takes each key as a choice. One that shows a prompt opens instead. */
function browse(event) {
  const { target: list, key, ctrlKey, metaKey, defaultPrevented } = event;
  const showsPrompt = list.matches("select[data-action]") && list.selectedOptions[0]?.hidden;
  if (!showsPrompt || ctrlKey || metaKey || defaultPrevented || !BROWSING_KEYS.test(key)) return;
  event.preventDefault();
  try {
    list.showPicker();
  } catch {
    // Not in every browser or iframe. The space bar opens the list there.
  }
}

/** A removal renumbers what is left, so a second click counts only once the first has shown. */
async function remove(action, value, clicks) {
  if (removing || clicks > 1) return;
  removing = true;
  await act(action, value);
  removing = false;
}

function click({ target, detail: clicks }, commands) {
  const button = target.closest("button");
  const { path, action, command, off, removes, value: json = "null" } = button?.dataset ?? {};
  const value = JSON.parse(off && isOn(button) ? off : json);
  if (path) scene.edit(path, value);
  if (action) (removes ? remove : act)(action, value, clicks);
  if (command) commands[command](value, button);
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target) || action || (command && !button.dataset.stays)) menu.open = false;
  }
}

export function listenToControls(commands) {
  const all = { dismiss: () => notify(null), ...commands };
  addEventListener("change", choose);
  addEventListener("keydown", browse);
  // Before Dash counts the click and renders again, so that the server works meanwhile.
  addEventListener("click", (event) => click(event, all), { capture: true });
}
