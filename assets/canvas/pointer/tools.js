// What a press does. Each tool acts at the press and returns what to do as the pointer moves on.

import * as scene from "../../state/scene.js";
import { placeOf } from "../paint/drawing.js";

const GRAB = 1.1; // how near a press must be to take hold of something, in ems
const BRUSH = 1.8; // the radius of the spray and of the eraser, in ems

const distance = ([u0, v0], [u1, v1]) => Math.hypot(u1 - u0, v1 - v0);

/** The index of the place nearest to a pixel, or null if none is within `reach` ems. */
function nearest(frame, places, pixel, reach) {
  let [best, least] = [null, reach * frame.em];
  for (const [i, place] of places.entries()) {
    const gap = distance(frame.toPixel(place), pixel);
    if (gap <= least) [best, least] = [i, gap];
  }
  return best;
}

export const pointAt = ({ points }, frame, pixel) =>
  points ? nearest(frame, scene.read(points).xy, pixel, GRAB) : null;

export function handleAt({ handles, axes }, frame, pixel) {
  const places = handles.map((handle) => placeOf(handle, axes));
  const near = handles[nearest(frame, places, pixel, 1.5 * GRAB)];
  return near ?? handles.find((handle) => handle.anywhere);
}

function dragHandle({ paths, limits }, axes, frame, pixel) {
  const limited = (value, i) =>
    limits ? Math.min(Math.max(value, limits[2 * i]), limits[2 * i + 1]) : value;
  const offAxis = (value, i) =>
    axes?.[i].scale === "log" ? Number((10 ** value).toPrecision(3)) : value;
  const move = (to) => {
    const values = frame.pick(to).map(limited).map(offAxis);
    if (paths.length === 1) scene.edit(paths[0], values);
    else for (const [i, path] of paths.entries()) if (path) scene.edit(path, values[i]);
  };
  move(pixel);
  return move;
}

function append(path, places) {
  const { xy, classes, ...rest } = scene.read(path);
  const added = places.map(() => scene.read("brush"));
  scene.edit(path, { ...rest, xy: [...xy, ...places], classes: [...classes, ...added] });
}

const under = (path, frame, pixel, reach) =>
  scene.read(path).xy.map((place) => distance(frame.toPixel(place), pixel) <= reach * frame.em);

/** For tools that act alike at the press and all along the drag. */
function brush(stroke, pixel) {
  stroke(pixel);
  return stroke;
}

const POINT_TOOLS = {
  draw(drawing, frame, pixel) {
    const path = drawing.points;
    let index = pointAt(drawing, frame, pixel);
    if (index === null) {
      index = scene.read(path).xy.length;
      append(path, [frame.pick(pixel)]);
    }
    const [u, v] = frame.toPixel(scene.read(path).xy[index]);
    return ([toU, toV]) => {
      const place = frame.pick([toU + u - pixel[0], toV + v - pixel[1]]);
      if (index < scene.read(path).xy.length) scene.edit(`${path}.xy.${index}`, place);
    };
  },

  spray({ points: path }, frame, pixel) {
    let last = null;
    return brush(([u, v]) => {
      if (last && distance(last, [u, v]) < 0.7 * frame.em) return;
      const [radius, angle] = [BRUSH * frame.em * Math.sqrt(Math.random()), 7 * Math.random()];
      append(path, [frame.pick([u + radius * Math.cos(angle), v + radius * Math.sin(angle)])]);
      last = [u, v];
    }, pixel);
  },

  erase({ points: path }, frame, pixel) {
    return brush((at) => {
      const gone = under(path, frame, at, BRUSH);
      if (!gone.includes(true)) return;
      const { xy, classes, ...rest } = scene.read(path);
      const stays = (_, i) => !gone[i];
      scene.edit(path, { ...rest, xy: xy.filter(stays), classes: classes.filter(stays) });
    }, pixel);
  },

  flip(drawing, frame, pixel) {
    const flipped = new Set([null]);
    return brush((at) => {
      const index = pointAt(drawing, frame, at);
      if (flipped.has(index)) return;
      flipped.add(index);
      const { classes, labels } = scene.read(drawing.points);
      scene.edit(`${drawing.points}.classes.${index}`, (classes[index] + 1) % labels.length);
    }, pixel);
  },
};

/** Start the gesture that a press at `pixel` means, or return null if it means none. */
export function press(drawing, frame, pixel, { erasing = false } = {}) {
  const handle = handleAt(drawing, frame, pixel);
  if (handle && !erasing) return dragHandle(handle, drawing.axes, frame, pixel);
  if (!drawing.points) return null;
  return POINT_TOOLS[erasing ? "erase" : scene.read("tool")](drawing, frame, pixel);
}
