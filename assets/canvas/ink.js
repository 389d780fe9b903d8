// What a presenter adds to the pictures: ink, and the dot of a laser pointer. Both are ordinary
// marks in a plot's coordinates, and neither is part of the scene.

import * as scene from "../state/scene.js";

const INK = { kind: "line", colour: "series-11", width: 2.6 };
const DOT = { kind: "dots", shape: "circle", colour: "bad" };

/** Fires "change" when there is something new to paint. */
export const events = new EventTarget();

const sheets = new Map(); // the strokes of each lesson step or page, each { plot, mark }
const histories = new Map(); // of each page, as the scene's are
let wet = null; // the stroke being drawn
let laser = null; // { stage, marks }

const changed = () => events.dispatchEvent(new Event("change"));
const sheetKey = () => ["page", "lesson.name", "lesson.step"].map(scene.read).join("/");
const strokes = () => sheets.get(sheetKey()) ?? [];

/** A stage that is given other axes is another plot, on which the old ink would mean nothing. */
const plotOf = ({ name, drawing }) =>
  JSON.stringify([name, drawing.axes?.map(({ title, scale }) => [title, scale])]);

export const hasInk = () => strokes().length > 0;

/** The marks to paint over a stage's drawing. A mark that changes is a new object. */
export function inkOn(stage) {
  const all = wet ? [...strokes(), wet] : strokes();
  const marks = all.filter(({ plot }) => plot === plotOf(stage)).map(({ mark }) => mark);
  return laser?.stage === stage ? [...marks, ...laser.marks] : marks;
}

/** Put the laser's dot at a place on a stage, or with no stage turn it off. */
export function pointAt(stage, place) {
  if (!stage && !laser) return;
  const glow = { ...DOT, xy: [place], radius: 14, opacity: 0.25 };
  laser = stage && { stage, marks: [glow, { ...glow, radius: 6, opacity: 1 }] };
  changed();
}

/** Begin a stroke at a place, or go on with it. */
export function drawTo(stage, place) {
  wet = { plot: plotOf(stage), mark: { ...INK, xy: [...(wet?.mark.xy ?? []), place] } };
  changed();
}

export function endStroke() {
  const stroke = wet;
  wet = null;
  if (stroke) edit([...strokes(), stroke]);
}

export const wipe = () => hasInk() && edit([]);

function history() {
  const page = scene.read("page");
  if (!histories.has(page)) histories.set(page, { past: [], future: [] });
  return histories.get(page);
}

/** Each change notes how deep the scene's history was, which orders it among the scene's edits. */
function edit(next) {
  history().past.push({ key: sheetKey(), strokes: strokes(), depth: scene.undoDepth() });
  history().future = [];
  sheets.set(sheetKey(), next);
  changed();
}

function travel(from, to) {
  const change = from.pop();
  to.push({ ...change, strokes: sheets.get(change.key) });
  sheets.set(change.key, change.strokes);
  changed();
}

const undoesInk = () => history().past.at(-1)?.depth >= scene.undoDepth();
const redoesInk = () => history().future.at(-1)?.depth === scene.undoDepth();

export const canUndo = () => undoesInk() || scene.canUndo();
export const canRedo = () => redoesInk() || scene.canRedo();

/** Take back the newest action, whether it changed the ink or the scene. */
export function undo() {
  const { past, future } = history();
  if (undoesInk()) travel(past, future);
  else scene.undo();
}

export function redo() {
  const { past, future } = history();
  if (redoesInk()) travel(future, past);
  else scene.redo();
}
