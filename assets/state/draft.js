// The lesson that this browser holds, with its undo history. The server keeps none of it, so each
// request brings the step that it shows. dashboard/lessons/draft.py has the same limits.

import { notify } from "./notice.js";
import { load, store } from "./storage.js";

const KEY = "slopelab-draft";
const MOST_STEPS = 100;
const LARGEST = 2 * 2 ** 20; // characters of JSON in its scenes
const HISTORY_DEPTH = 100;

/** Fires "change" with the draft as it was before. */
export const events = new EventTarget();

const randomId = () => Math.random().toString(36).slice(2, 8);

/** The name is in links, where it must not be taken for that of another browser's draft. */
export const blank = () => ({ name: `draft-${randomId()}`, title: "", steps: [] });

/** The id follows a step as it is moved or edited. */
export const newStep = (fields) => ({ title: "", text: "", ...fields, id: randomId() });

let draft = stored() ?? blank();
let past = [];
let lastGroup = null;
let isKept = true;

export const current = () => draft;
export const canUndo = () => past.length > 0;
export const isStored = () => isKept;
export const stepAt = (mark) => (mark?.name === draft.name && draft.steps[mark.step - 1]) || null;

function stored() {
  const found = load("localStorage", KEY);
  return found?.steps?.every?.((step) => step?.scene?.page) ? found : null;
}

function show(next) {
  const before = draft;
  draft = next;
  events.dispatchEvent(new CustomEvent("change", { detail: before }));
}

function excess({ steps }) {
  if (steps.length > MOST_STEPS) return `have at most ${MOST_STEPS} steps`;
  const size = JSON.stringify(steps.map((step) => step.scene)).length;
  return size > LARGEST && `hold at most ${LARGEST / 2 ** 20} MB of scenes`;
}

/** Whether the change was made. Changes of one `group` in a row are one undo step. */
export function change(next, group = null) {
  const limit = next.steps.length > draft.steps.length && excess(next);
  if (limit) {
    notify(`A lesson in the browser may ${limit}.`, { refusal: true });
    return false;
  }
  if (!group || group !== lastGroup) past = [...past.slice(1 - HISTORY_DEPTH), draft];
  lastGroup = group;
  isKept = store("localStorage", KEY, next);
  show(next);
  return true;
}

export function undo() {
  lastGroup = null;
  isKept = store("localStorage", KEY, past.at(-1));
  show(past.pop());
}

const withoutId = ({ id, ...step }) => step;
const title = () => draft.title.trim() || "Your lesson";

export const whole = () => ({ ...draft, title: title(), steps: draft.steps.map(withoutId) });

/** The bookmark of the step that a request will show, as far as the browser can tell. */
export function destination({ scene, action }) {
  const { name, value } = action ?? {};
  const mark = scene?.lesson;
  if (name === "open") return value.scene?.lesson;
  if (name !== "lesson" && name !== "turn") return mark;
  if (typeof value !== "number") return value;
  const turned = mark && { ...mark, step: mark.step + value };
  return stepAt(turned) ? turned : mark;
}

/** What a request needs of the draft: one step, and an outline. A drag needs only a goal. */
export function excerpt(mark, moving) {
  const shown = stepAt(mark);
  if (!shown || (moving && !shown.goal)) return undefined;
  const outline = ({ scene: { dials, enlarged } }) => ({ title: "", scene: { dials, enlarged } });
  const steps = draft.steps.map((step) => (step === shown ? withoutId(step) : outline(step)));
  return { name: draft.name, title: title(), steps };
}

// Another tab has changed it. Undo here would take back that tab's work unseen.
addEventListener("storage", ({ key }) => {
  const next = key === KEY && isKept && stored();
  if (!next) return;
  past = [];
  show(next);
});
