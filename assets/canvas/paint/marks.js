// How each kind of mark is painted. dashboard/drawing/marks.py says what their fields mean.

import { arrowhead, MARKERS, polyline } from "./shapes.js";
import { channels, colour } from "./theme.js";

const DASHES = { solid: [], dashed: [6, 4], dotted: [0.1, 3.5], long: [10, 5] };

const pixelsOf = (frame, xy) => xy.map((point) => frame.toPixel(point));
const distance = ([u0, v0], [u1, v1]) => Math.hypot(u1 - u0, v1 - v0);
const between = (a, b, share) => a.map((x, i) => (x === null ? x : x + share * (b[i] - x)));

function strokeOf(frame, { colour: name, width, dash = "solid", opacity }) {
  const lengths = DASHES[dash].map((length) => length * frame.scale);
  return { stroke: colour(name), width: width * frame.scale, dash: lengths, opacity };
}

function stampMarkers(pen, frame, pixels, { colour: name, radius, shape, hollow, opacity = 1 }) {
  const size = radius * frame.scale;
  const style = hollow
    ? { stroke: colour(name), width: 1.4 * frame.scale, opacity }
    : { fill: colour(name), stroke: colour("paper"), width: Math.min(size / 4, 1.5), opacity };
  const places = pixels.filter((pixel) => pixel && frame.contains(pixel));
  pen.stamp(shape, 1.6 * size + 2 * frame.scale, MARKERS[shape](size), style, places);
}

/** The pixels that lie at least `gap` from the one kept before. */
function thinned(pixels, gap) {
  const kept = [];
  for (const pixel of pixels) {
    if (!pixel || !kept.at(-1) || distance(pixel, kept.at(-1)) >= gap) kept.push(pixel);
  }
  return kept;
}

/** With a gap for each leap between far places, which would cross the box where the path does not. */
function unbent(frame, pixels) {
  const kept = [];
  for (const pixel of pixels) {
    if (pixel && kept.at(-1) && frame.bends(kept.at(-1), pixel)) kept.push(null);
    kept.push(pixel);
  }
  return kept;
}

/** Where a path that ends outside the box last left it, as an arrow on the edge. */
function paintExit(pen, frame, pixels, name) {
  const last = pixels.findLastIndex((pixel) => pixel && frame.contains(pixel));
  const [inside, outside] = [pixels[last], pixels[last + 1]];
  if (!inside || !outside) return;
  const edge = frame.clamp(outside);
  const share = (i) =>
    edge[i] === outside[i] ? 1 : (edge[i] - inside[i]) / (outside[i] - inside[i]);
  const tip = between(inside, outside, Math.min(share(0), share(1)));
  pen.path(arrowhead(inside, tip, 13 * frame.scale), { fill: colour(name) });
}

const bitmaps = new WeakMap();

/** An image's bytes as colours: 0 is blank, and 1 to 255 run through its palette. */
function bitmapOf(mark) {
  const stops = mark.palette.map(channels);
  if (bitmaps.get(mark)?.stops === String(stops)) return bitmaps.get(mark).canvas;
  const table = new Uint8ClampedArray(256 * 4);
  for (let level = 1; level < 256; level++) {
    const at = ((level - 1) / 254) * (stops.length - 1);
    const rgb = between(stops[Math.floor(at)], stops[Math.ceil(at)], at % 1);
    table.set([...rgb, 255 * mark.opacity], 4 * level);
  }
  const [height, width] = mark.shape;
  const image = new ImageData(width, height);
  const [from, to] = [table, image.data].map(({ buffer }) => new Uint32Array(buffer));
  const bytes = atob(mark.levels);
  for (let i = 0; i < to.length; i++) to[i] = from[bytes.charCodeAt(i)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  bitmaps.set(mark, { stops: String(stops), canvas });
  return canvas;
}

const PAINTERS = {
  line(pen, frame, mark) {
    pen.path(polyline(pixelsOf(frame, mark.xy)), strokeOf(frame, mark));
  },

  area(pen, frame, { xy, colour: name, opacity, edge }) {
    const outline = edge && { stroke: colour(name), strokeOpacity: edge };
    pen.path(polyline(pixelsOf(frame, xy)), { fill: colour(name), opacity, ...outline });
  },

  dots(pen, frame, mark) {
    stampMarkers(pen, frame, pixelsOf(frame, mark.xy), mark);
  },

  arrow(pen, frame, mark) {
    const [tail, tip] = pixelsOf(frame, [mark.tail, mark.tip]);
    const length = tail && tip ? distance(tail, tip) : 0;
    if (length < 2) return;
    const head = Math.min(length / 2, (4 + 2.5 * mark.width) * frame.scale);
    const neck = between(tail, tip, 1 - (0.8 * head) / length);
    pen.path(polyline([tail, neck]), strokeOf(frame, mark));
    pen.path(arrowhead(tail, tip, head), { fill: colour(mark.colour), opacity: mark.opacity });
    if (!mark.label || length < 1.5 * frame.em) return;
    const place = between(tail, tip, 1 + frame.em / length);
    writeAt(pen, frame, place, { text: mark.label, colour: mark.colour, bold: true });
  },

  label(pen, frame, mark) {
    const [u, v] = frame.toPixel(mark.at) ?? [];
    const [right, up] = mark.shift;
    writeAt(pen, frame, [u + right * frame.em, v - up * frame.em], mark);
  },

  image(pen, frame, mark) {
    const [x0, x1, y0, y1] = mark.window;
    const [left, top] = frame.toPixel([x0, y1]);
    const [right, bottom] = frame.toPixel([x1, y0]);
    pen.image(bitmapOf(mark), [left, top, right - left, bottom - top], mark.smooth);
  },

  trail(pen, frame, mark, step) {
    const whole = Math.min(Math.floor(step), mark.xy.length - 1);
    const taken = pixelsOf(frame, mark.xy.slice(0, whole + 1));
    const next = mark.xy[whole + 1] && frame.toPixel(mark.xy[whole + 1]);
    const head = next && taken[whole] ? between(taken[whole], next, step % 1) : taken[whole];
    const pixels = [...thinned(taken, 1), head];
    pen.path(polyline(unbent(frame, pixels)), strokeOf(frame, mark));
    if (mark.radius) stampMarkers(pen, frame, thinned(taken, 2.5 * mark.radius), mark);
    if (head && !frame.contains(head)) paintExit(pen, frame, pixels, mark.colour);
    else stampMarkers(pen, frame, [head], { ...mark, radius: 4.5 });
  },

  film(pen, frame, { steps, mark, xs }, step) {
    const at = steps.findLastIndex((first) => first <= step);
    const shot = mark.xy[Math.max(at, 0)];
    paintMark(pen, frame, { ...mark, xy: xs?.map((x, i) => [x, shot[i]]) ?? shot }, step);
  },
};

function writeAt(pen, frame, pixel, { text, colour: name, align, bold }) {
  const style = { fill: colour(name), size: frame.em, align, weight: bold ? 600 : 400 };
  pen.text(text, pixel, { ...style, halo: colour("paper") });
}

export function paintMark(pen, frame, mark, step) {
  PAINTERS[mark.kind](pen, frame, mark, step);
}
