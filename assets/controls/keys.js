// Keys that work anywhere on the page. The dialog "Keys" in dashboard/components/index.html lists them.

import { isAnnotating, stopAnnotating } from "../canvas/pointer/annotate.js";
import { act } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { isTyping } from "./inputs.js";
import * as player from "./player.js";

const TYPING = "input[type=text], select";
const TURNS = { PageUp: -1, PageDown: 1 };
const COMMANDS = {
  "?": "help",
  p: "present",
  c: "controls",
  t: "theme",
  l: "laser",
  d: "pen",
  w: "wipe",
  r: "toggleClip",
};
const PLAYER = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
};

/** Whether the focused control has a use of its own for a key of the player. */
function isTaken({ target, key }) {
  if (key !== " ") return target.matches("input[type=range], .table, .maths");
  // After a click, the button keeps the focus, but the space bar is still meant for the player.
  return target.matches("button, summary") && target.dataset.clicked === undefined;
}

function commandFor(event, commands) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (document.querySelector("dialog[open]") || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    if (isTyping(event.target)) return null; // the box undoes the typing itself
    return { z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo }[key];
  }
  if (key in TURNS) return scene.read("lesson") && (() => turn(TURNS[key], commands));
  if (event.target.matches(TYPING)) return null;
  if (key in PLAYER) return !isTaken(event) && player.commands[PLAYER[key]];
  return key === "Escape" ? () => dismiss(commands) : commands[COMMANDS[key]];
}

function turn(steps, commands) {
  commands.hideHeader();
  act("turn", steps);
}

function dismiss(commands) {
  const menu = document.querySelector("details.menu[open]");
  if (menu) menu.open = false;
  else if (isAnnotating()) stopAnnotating();
  else if (scene.read("enlarged") && !scene.read("lesson")) scene.edit("enlarged", "");
  else commands.stopPresenting();
}

export function listenToKeys(commands) {
  addEventListener("pointerup", ({ target }) => {
    target.closest?.("button, summary")?.setAttribute("data-clicked", "");
  });
  addEventListener("focusout", ({ target }) => target.removeAttribute?.("data-clicked"));
  addEventListener("keydown", (event) => {
    const command = !event.defaultPrevented && commandFor(event, commands);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
