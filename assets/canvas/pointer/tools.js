// What a press does. Each tool acts at the press and returns what to do as the pointer moves on.

import * as scene from "../../state/scene.js";
import { placeOf } from "../paint/drawing.js";

const GRAB = 1.1; // how near a press must be to take hold of something, in ems
const BRUSH = 1.8; // the radius of the spray and of the eraser, in ems

const distance = ([u0, v0], [u1, v1]) => Math.hypot(u1 - u0, v1 - v0);

/** The index of the place nearest to a pixel, or null if none is within `reach` ems. */
function nearest(frame, places, pixel, reach) {
  let best = null;
  let least = reach * frame.em;
  for (const [i, place] of places.entries()) {
    const gap = distance(frame.toPixel(place), pixel);
    if (gap > least) continue;
    best = i;
    least = gap;
  }
  return best;
}

export const pointAt = ({ points }, frame, pixel) =>
  points ? nearest(frame, scene.read(points).xy, pixel, GRAB) : null;

function handleNear({ handles, axes }, frame, pixel) {
  const places = handles.map((handle) => placeOf(handle, axes));
  return handles[nearest(frame, places, pixel, 1.5 * GRAB)];
}

export const handleAt = (drawing, frame, pixel) =>
  handleNear(drawing, frame, pixel) ?? drawing.handles.find((handle) => handle.anywhere);

export const isNearSomething = (drawing, frame, pixel) =>
  Boolean(handleNear(drawing, frame, pixel)) || pointAt(drawing, frame, pixel) !== null;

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

// A tool's changes may be applied again after a reply has renumbered the points, as Clear does.
// So they find a point by its place, and its index is only the first guess.

function indexOf({ xy }, [x, y], guess) {
  const isThere = (place) => place?.[0] === x && place[1] === y;
  return isThere(xy[guess]) ? guess : xy.findLastIndex(isThere);
}

/** Update the entry in `list`, "xy" or "classes", of the point at `place`, if it is still there. */
function updatePoint(path, place, guess, list, compute) {
  scene.update(path, (points) => {
    const i = indexOf(points, place, guess);
    return i < 0 ? points : { ...points, [list]: points[list].with(i, compute(points, i)) };
  });
}

function append(path, place) {
  const brush = scene.read("brush");
  scene.update(path, (points) => ({
    ...points,
    xy: [...points.xy, place],
    classes: [...points.classes, Math.min(brush, points.labels.length - 1)],
  }));
}

/** For tools that act alike at the press and all along the drag. */
function brush(stroke, pixel) {
  stroke(pixel);
  return stroke;
}

const POINT_TOOLS = {
  draw(drawing, frame, pixel) {
    const path = drawing.points;
    const grabbed = pointAt(drawing, frame, pixel);
    const index = grabbed ?? scene.read(path).xy.length;
    let place = scene.read(path).xy[index] ?? frame.pick(pixel);
    if (grabbed === null) append(path, place);
    const [u, v] = frame.toPixel(place);
    return ([toU, toV]) => {
      const next = frame.pick([toU + u - pixel[0], toV + v - pixel[1]]);
      updatePoint(path, place, index, "xy", () => next);
      place = next;
    };
  },

  spray({ points: path }, frame, pixel) {
    let last = null;
    return brush(([u, v]) => {
      if (last && distance(last, [u, v]) < 0.7 * frame.em) return;
      const radius = BRUSH * frame.em * Math.sqrt(Math.random());
      const angle = 2 * Math.PI * Math.random();
      append(path, frame.pick([u + radius * Math.cos(angle), v + radius * Math.sin(angle)]));
      last = [u, v];
    }, pixel);
  },

  erase({ points: path }, frame, pixel) {
    const erased = (points, at) => {
      const kept = points.xy.map((place) => distance(frame.toPixel(place), at) > BRUSH * frame.em);
      if (!kept.includes(false)) return points;
      const isKept = (_, i) => kept[i];
      return { ...points, xy: points.xy.filter(isKept), classes: points.classes.filter(isKept) };
    };
    return brush((at) => scene.update(path, (points) => erased(points, at)), pixel);
  },

  flip(drawing, frame, pixel) {
    const flipped = new Set([null]);
    return brush((at) => {
      const index = pointAt(drawing, frame, at);
      if (flipped.has(index)) return;
      flipped.add(index);
      const nextClass = ({ classes, labels }, i) => (classes[i] + 1) % labels.length;
      updatePoint(
        drawing.points,
        scene.read(drawing.points).xy[index],
        index,
        "classes",
        nextClass,
      );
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
