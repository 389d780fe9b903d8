// Makes every control show the scene's value. Dash renders an empty host for each slider and box
// (see dashboard/components/controls.py), and only this module writes to the input inside it.

import * as ink from "../canvas/ink.js";
import * as screen from "../canvas/screen.js";
import { actWithDetails } from "../state/requests.js";
import * as scene from "../state/scene.js";

/** Typed text that the scene does not hold, by the name of its box: { text, sent?, refusal? }. */
const drafts = new Map();
const positions = new WeakMap(); // the value and the range that each slider was last set for
let shown = null; // the scene that the controls show
let focused = null; // the input that has the focus, or had it when Dash removed its host

const pathOf = (element) => element.closest("[data-path]")?.dataset.path;
const isBox = (element) => element.matches?.("[data-input=text] > input");
const parsed = (element) => JSON.parse(element.dataset.chosen);

/** The scene's value. Where the scene leaves it to a default, the server has rendered that. */
const valueFor = (host) => scene.read(pathOf(host)) ?? parsed(host);

export const isTyping = (element) => drafts.has(element.name) && !drafts.get(element.name).sent;

function createInput(host) {
  const { input: type, label } = host.dataset;
  const name = `${type} ${pathOf(host)} ${label}`;
  const input = document.createElement("input");
  Object.assign(input, { type, name, spellcheck: false, autocomplete: "off" });
  input.setAttribute("aria-label", label);
  if (focused?.name !== name || focused.isConnected) return host.appendChild(input);
  host.appendChild(focused).focus({ preventScroll: true });
  return focused;
}

function sliderValue(input) {
  const { scale } = input.parentElement.dataset;
  if (scale === "linear") return input.valueAsNumber;
  const value = Number((10 ** input.valueAsNumber).toPrecision(3));
  return scale === "log-whole" ? Math.round(value) : value;
}

function showSlider(input, host) {
  if (scene.isHeld() && input.matches(":active")) return;
  const { min, max, step, scale } = host.dataset;
  const value = valueFor(host);
  const position = [value, min, max, step].join();
  if (positions.get(input) === position) return;
  positions.set(input, position);
  Object.assign(input, { min, max, step });
  if (sliderValue(input) !== value) input.value = scale === "linear" ? value : Math.log10(value);
}

function textFor(host) {
  const value = valueFor(host);
  if (typeof value !== "number") return value;
  const rounded = (digits) => `${Number(value.toPrecision(digits))}`;
  const overflows = (text) => text.includes(".") && text.length > Number(host.dataset.letters);
  let digits = Number(host.dataset.digits);
  while (digits > 3 && overflows(rounded(digits))) digits--;
  return rounded(digits);
}

function showBox(input, host) {
  const draft = drafts.get(input.name);
  const text = draft?.text ?? textFor(host);
  setAttribute(input, "aria-invalid", Boolean(draft?.refusal));
  setAttribute(input, "title", draft?.refusal ?? "");
  if (input.value === text) return;
  const selected = input === focused && input.selectionEnd > input.selectionStart;
  input.value = text;
  if (selected) input.select(); // as Tab left it, so that typing replaces the text
}

function showList(list) {
  const own = list.dataset.path && JSON.stringify(scene.read(list.dataset.path));
  const value = [...list.options].some((item) => item.value === own) ? own : list.dataset.chosen;
  if (list.value !== value) list.value = value;
}

/** Whether a switch is on or an option chosen. The server has said, unless it was edited since. */
export function isOn(button) {
  const { path, value } = button.dataset;
  const own = scene.read(path);
  if (scene.equal(own, scene.readIn(screen.renderedScene(), path))) return parsed(button);
  return scene.equal(own, JSON.parse(value));
}

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

const showAll = () => showControls("[data-chosen]");

/** A drag changes the scene twice a frame, so only the controls of its fields are looked at. */
function showChanges() {
  if (!scene.isHeld() || !shown) return showAll();
  const fields = Object.keys(shown).filter((field) => shown[field] !== scene.read(field));
  if (fields.length) showControls(fields.map((field) => `[data-chosen][data-path^=${field}]`));
}

function showControls(selectors) {
  shown = scene.current();
  for (const control of document.querySelectorAll(selectors)) {
    if (control.matches("select")) {
      showList(control);
    } else if (control.matches("button")) {
      const state = control.matches("[role=switch]") ? "aria-checked" : "aria-pressed";
      setAttribute(control, state, isOn(control));
    } else {
      const show = control.dataset.input === "range" ? showSlider : showBox;
      show(control.firstChild ?? createInput(control), control);
    }
  }
  showUndo();
}

function showUndo() {
  for (const button of document.querySelectorAll("[data-command=undo], [data-command=redo]")) {
    const possible = button.dataset.command === "undo" ? ink.canUndo() : ink.canRedo();
    button.toggleAttribute("disabled", !possible);
  }
}

function onInput(event) {
  const input = event.target;
  const host = input.parentElement;
  if (!host?.dataset.input) return;
  event.stopPropagation(); // React would spend a fifth of each frame on it
  if (input.type === "range") return scene.edit(pathOf(input), sliderValue(input));
  const undone = event.inputType === "historyUndo" && input.value === textFor(host);
  if (undone) drafts.delete(input.name);
  else drafts.set(input.name, { text: input.value });
  showAll();
}

/** Send a box's text for the server to read. A refused formula stays, so that it can be mended. */
async function submit(input) {
  const draft = drafts.get(input.name);
  const isNumber = "digits" in input.parentElement.dataset;
  draft.sent = true;
  const refused = await actWithDetails("enter", [pathOf(input), draft.text]);
  if (drafts.get(input.name) !== draft) return; // more has been typed since
  if (refused && !isNumber) drafts.set(input.name, { text: draft.text, refusal: refused.refusal });
  else drafts.delete(input.name);
  showAll();
  const at = refused?.position;
  if (at !== undefined && input === focused) input.setSelectionRange(at, at + 1);
}

/** Leaving a box submits it, unless that text has been refused already. */
function leave(input) {
  if (isBox(input) && isTyping(input) && !drafts.get(input.name).refusal) submit(input);
}

function onKey(event) {
  const input = event.target;
  if (!isBox(input) || !isTyping(input) || event.isComposing) return;
  if (event.key === "Enter") submit(input);
  if (event.key === "Escape" && drafts.delete(input.name)) showAll();
}

function onPress({ target }) {
  if (focused?.isConnected && target !== focused) leave(focused); // before what the press does
  if (!focused?.isConnected) focused = null;
  if (!target.matches("[data-input=range] > input")) return;
  scene.hold();
  addEventListener("pointerup", scene.release, { once: true });
  addEventListener("pointercancel", scene.release, { once: true });
}

export function listenToInputs() {
  addEventListener("input", onInput, { capture: true });
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("change", ({ target }) => target.matches("select") && queueMicrotask(showAll));
  addEventListener("focusin", ({ target }) => {
    focused = target.matches?.("[data-input] > input") ? target : null;
  });
  addEventListener("focusout", async ({ target }) => {
    await null; // an input that is being removed is still in the document during this event
    if (!target.isConnected) return;
    leave(target);
    if (target === focused && target !== document.activeElement) focused = null;
  });
  screen.events.addEventListener("render", showAll);
  ink.events.addEventListener("change", showUndo);
  scene.events.addEventListener("change", showChanges);
  scene.events.addEventListener("release", showAll);
  scene.events.addEventListener("replace", () => {
    drafts.clear();
    showAll();
  });
}
