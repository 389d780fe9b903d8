// The Scene: all that the page shows, with its undo history.
// It is never changed in place, so an undo step is a reference and a change is `!==`.

const HISTORY_DEPTH = 200;

/** Fires "change" for any change; also "edit" for a user's, "replace" for a whole new scene, and
 *  "release" when a drag ends. */
export const events = new EventTarget();

const histories = new Map(); // of each page, as it was left
let scene = null;
let passive = []; // fields that undo leaves alone, such as the tool in hand
let past = [];
let future = [];
let gesture = null;

export const current = () => scene;
export const isHeld = () => gesture !== null;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The value at a dotted path, such as "racers.0.settings.eta". */
export const read = (path) => path.split(".").reduce((value, key) => value?.[key], scene);

function withValue(target, [key, ...rest], value) {
  const copy = Array.isArray(target) ? [...target] : { ...target };
  copy[key] = rest.length ? withValue(target[key], rest, value) : value;
  return copy;
}

/** Take a scene that needs no answer from the server. */
export function adopt(next) {
  scene = next;
  events.dispatchEvent(new Event("change"));
}

/** Make the present scene an undo step, once per gesture. */
export function remember() {
  if (gesture?.remembered) return;
  if (gesture) gesture.remembered = true;
  past = [...past.slice(1 - HISTORY_DEPTH), scene];
  future = [];
}

/** Whether undoing to `other` would change anything. */
function differs(other) {
  const active = Object.keys(other).filter((field) => !passive.includes(field));
  return active.some((field) => JSON.stringify(other[field]) !== JSON.stringify(scene[field]));
}

/** Take a whole new scene. Undo leads back to what its page last showed, so nothing is lost. */
export function replace(next) {
  if (scene) histories.set(scene.page, [...past, scene]);
  scene = next;
  past = histories.get(next.page) ?? [];
  future = [];
  if (past.length && !differs(past.at(-1))) past.pop();
  adopt(next);
  events.dispatchEvent(new Event("replace"));
}

export function setPassive(fields) {
  passive = fields;
}

function announce(path) {
  events.dispatchEvent(new CustomEvent("edit", { detail: path }));
}

export function edit(path, value) {
  if (read(path) === value) return;
  const keys = path.split(".");
  if (!passive.includes(keys[0])) remember();
  adopt(withValue(scene, keys, value));
  announce(path);
}

/** All edits between `hold` and `release` are one undo step. */
export function hold() {
  gesture ??= { remembered: false };
}

export function release() {
  if (!gesture) return;
  gesture = null;
  events.dispatchEvent(new Event("release"));
}

/** Take back the edits of the gesture in progress. */
export function abandon() {
  if (gesture?.remembered) travel(past, []);
  release();
}

function travel(from, to) {
  // A refused edit leaves a step equal to the present scene, which would undo nothing.
  while (from.length && !differs(from.at(-1))) from.pop();
  if (!from.length) return;
  to.push(scene);
  adopt({ ...from.pop(), ...Object.fromEntries(passive.map((field) => [field, scene[field]])) });
  announce(null);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
