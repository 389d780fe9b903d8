// Paints a whole drawing. Points and handles are read from the scene and not from the server's
// answer, so they follow the pointer however slow the network is.

import * as scene from "../../state/scene.js";
import { paintMark } from "./marks.js";
import { MANY_POINTS } from "./point-cache.js";
import { polyline, rectangle } from "./shapes.js";
import { colour } from "./theme.js";

/** A handle's place. It is bound to one path that holds a point, or to one path for each axis. */
export function placeOf({ paths, at }, axes, read = scene.read) {
  const values = paths.length === 1 ? read(paths[0]) : paths.map((p) => p && read(p));
  const onAxis = (value, i) => (axes?.[i].scale === "log" ? Math.log10(value) : value);
  return [0, 1].map((i) => (typeof values?.[i] === "number" ? onAxis(values[i], i) : at[i]));
}

function paintTicks(pen, frame, [xAxis, yAxis]) {
  const { left, right, top, bottom, em, window } = frame;
  const text = { fill: colour("faint"), size: em };
  const rule = (from, to) => pen.path(polyline([from, to]), { stroke: colour("grid") });
  for (const { at, label } of frame.ticks(xAxis, "x")) {
    const [u] = frame.toPixel([at, window[2]]);
    if (xAxis.grid) rule([u, top], [u, bottom]);
    if (u < right - 0.28 * em * label.length) pen.text(label, [u, bottom + 0.9 * em], text);
  }
  for (const { at, label } of frame.ticks(yAxis, "y")) {
    const [, v] = frame.toPixel([window[0], at]);
    if (yAxis.grid) rule([left, v], [right, v]);
    if (v > top + em / 2) pen.text(label, [left - 0.45 * em, v], { ...text, align: "right" });
  }
}

function paintTitles(pen, frame, [xAxis, yAxis]) {
  const { left, right, top, bottom, em } = frame;
  const title = ({ title: text }, pixel, align) =>
    pen.text(text, pixel, { fill: colour("muted"), size: em, weight: 500, align });
  title(xAxis, [right - em / 2, bottom - 0.9 * em], "right");
  title(yAxis, [left + em / 2, top + em], "left");
  const [u, v, width, height] = frame.box.map(Math.round);
  pen.path(rectangle([u + 0.5, v + 0.5, width - 1, height - 1]), { stroke: colour("rule") });
}

export function paintBackdrop(pen, frame, { axes, behind }) {
  pen.path(rectangle([-1, -1, frame.width + 2, frame.height + 2]), { fill: colour("paper") });
  if (frame.hasAxes) paintTicks(pen, frame, axes);
  pen.within(frame.box, () => {
    for (const mark of behind) paintMark(pen, frame, mark);
  });
  if (frame.hasAxes) paintTitles(pen, frame, axes);
}

function paintPoints(pen, frame, set, markers, pointCache) {
  const paintSome = (onto, chosen) => {
    for (const [k, marker] of markers.entries()) {
      const isMine = (_, i) => chosen(i) && Math.min(set.classes[i], markers.length - 1) === k;
      paintMark(onto, frame, { ...marker, xy: set.xy.filter(isMine) });
    }
  };
  if (pointCache && set.xy.length >= MANY_POINTS) pointCache.paint(pen, frame, set, paintSome);
  else paintSome(pen, () => true);
}

/** A ring, so that a mark on which the handle stands shows through it. */
function handleMarks(handle, place) {
  const dot = { kind: "dots", xy: [place], shape: "circle", colour: handle.colour };
  return [
    { ...dot, radius: 11.5, opacity: 0.14 },
    { ...dot, radius: 7.7, colour: "paper", hollow: true },
    { ...dot, radius: 6.5, hollow: true },
    { ...dot, radius: 5.8, hollow: true },
  ];
}

export function paintForeground(pen, frame, drawing, step, options = {}) {
  const { cursor, pointCache, read = scene.read } = options;
  const { axes, marks, points, markers, handles } = drawing;
  const set = points && read(points); // the scene may have left for another page
  const crosshair = { kind: "dots", shape: "cross", colour: "accent", radius: 7, hollow: true };
  const all = [
    ...marks,
    ...handles.flatMap((handle) => handleMarks(handle, placeOf(handle, axes, read))),
    ...(cursor ? [{ ...crosshair, xy: [frame.toData(cursor)] }] : []),
  ];
  pen.within(frame.box, () => {
    if (set) paintPoints(pen, frame, set, markers, pointCache);
    for (const mark of all) paintMark(pen, frame, mark, step);
  });
}
