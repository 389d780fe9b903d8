// Pictures to take away. Stages are repainted with another pen, and the words around them are
// copied from where they stand on the screen.

import { CanvasPen } from "../canvas/paint/canvas-pen.js";
import { MARKERS, polyline, rectangle } from "../canvas/paint/shapes.js";
import { SvgPen } from "../canvas/paint/svg-pen.js";
import { colour } from "../canvas/paint/theme.js";
import { stageOf } from "../canvas/stage.js";

const SLIDE = { width: 2560, height: 1440 };
const MARGIN = 12;
const SHARP = 3; // pixels of an embedded image to one of the screen
// Buttons are left out, except those that head a column or say what the open tab is about.
const LEFT_OUT = `.hint, .toolbar, .menu, .notch, .unseen, .plot, mjx-container, select,
  button:not(th *, :is(.inspector, .tabs) [aria-pressed="true"])`;
const WHOLE = `.main .card, #legend .legend > span, .tabs [aria-pressed="true"], .inspector > *`;
const FORMULA = ".caption > :is(.maths, .bowl-formula), .controls .model";

/** Whether it is on show. A lesson hides a run's outcome with `visibility` until it is played. */
const isShown = (element) =>
  element.getClientRects().length > 0 &&
  getComputedStyle(element).visibility === "visible" &&
  !element.closest("details:not([open]) > :not(summary)");

const within = (parts, selector) =>
  parts
    .flatMap((part) => (part.matches(selector) ? [part] : [...part.querySelectorAll(selector)]))
    .filter(isShown);

/** What names a chart's colours: the first legend after it, or a table with their markers. */
function keyTo(plot) {
  for (let next = plot.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(".legend, .table:has(.glyph)")) return [next];
  }
  return [];
}

/** What can be saved: the main pictures with the open tab, then each stage, chart and 3-D view. */
export function pictures() {
  const [formula] = within([document.body], FORMULA);
  const plots = within([document.body], ".plot").map((plot) => {
    const card = plot.closest(".card");
    const alone = card?.querySelectorAll(".plot").length === 1 && !card.matches(".shared");
    const title = plot.querySelector("[data-stage]")?.ariaLabel ?? "The 3-D view";
    const parts = alone ? [card] : [plot, ...keyTo(plot)];
    return { title, parts, formula: plot.closest(".main") && formula };
  });
  const parts = within([document.body], WHOLE);
  const whole = { title: "The whole picture", parts, formula };
  return whole.parts.length ? [whole, ...plots] : plots;
}

/** The lines of a text node, each with its box, as the browser has broken them. */
function linesOf(node) {
  const range = document.createRange();
  const lines = [];
  for (const word of node.data.matchAll(/\S+/g)) {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const box = range.getClientRects()[0];
    if (box && box.top === lines.at(-1)?.box.top) lines.at(-1).text += ` ${word[0]}`;
    else if (box) lines.push({ text: word[0], box });
  }
  return lines;
}

/** Whether a box inside this element lies partly outside a table or a tab that scrolls. */
function isScrolledAway(element, box) {
  for (let outer = element; outer.closest(".inspector"); outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY !== "auto") continue;
    const { top, bottom, left, right } = outer.getBoundingClientRect();
    const header = !element.closest("thead") && outer.querySelector(":scope > table th");
    const from = header ? Math.max(top, header.getBoundingClientRect().bottom) : top;
    if (box.top < from - 1 || box.bottom > bottom + 1 || box.left < left - 1) return true;
    if (box.left > right) return true;
  }
  return false;
}

function paintWords(pen, part, place) {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (parent.closest(LEFT_OUT) || !isShown(parent)) continue;
    const { color: fill, fontSize, fontWeight: weight } = getComputedStyle(parent);
    const value =
      parent.matches(".slider .label") && parent.parentNode.querySelector(".exact input");
    for (const { text, box } of linesOf(walker.currentNode)) {
      if (isScrolledAway(parent, box)) continue;
      const [u, v, , height] = place(box);
      const style = { fill, size: Number.parseFloat(fontSize), weight, align: "left" };
      pen.text(value ? `${text} = ${value.value}` : text, [u, v + height / 2], style);
    }
  }
}

function paintGlyph(pen, glyph, [u, v, width, height]) {
  const { color: ink, opacity } = getComputedStyle(glyph);
  const shape = glyph.classList[1];
  const filled = { fill: ink, opacity: shape === "disc" ? 0.35 : Number(opacity) };
  const style = shape === "ring" || shape === "frame" ? { stroke: ink } : filled;
  const middle = [u + width / 2, v + height / 2];
  if (shape === "line" || shape === "dashed") {
    const ends = [u, u + width].map((end) => [end, middle[1]]);
    pen.path(polyline(ends), { stroke: ink, width: 2, dash: shape === "line" ? [] : [3, 4] });
  } else if (shape === "stroke") {
    const ends = [0, 1].map((end) => [u + end * width, v + (1 - end) * height]);
    pen.path(polyline(ends), { stroke: ink });
  } else if (shape === "frame" || shape === "patch") {
    pen.path(rectangle([u, v, width, height]), style);
  } else {
    const trace = (MARKERS[shape] ?? MARKERS.circle)(0.4 * Math.min(glyph.offsetWidth, width));
    pen.stamp(shape, width, trace, style, [middle]);
  }
}

async function canvasOf(url, { width, height }) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.ceil(SHARP * width), height: Math.ceil(SHARP * height) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A 3-D view as Plotly photographs it. */
async function photograph(graph) {
  const size = { width: graph.clientWidth, height: graph.clientHeight };
  const url = await window.Plotly.toImage(graph, { format: "png", scale: SHARP, ...size });
  return canvasOf(url, size);
}

/** A formula as MathJax has typeset it. */
function typeset(svg) {
  const copy = svg.cloneNode(true);
  copy.style.color = getComputedStyle(svg).color;
  const text = encodeURIComponent(new XMLSerializer().serializeToString(copy));
  return canvasOf(`data:image/svg+xml,${text}`, svg.getBoundingClientRect());
}

export async function paint(pen, parts, size, place) {
  pen.path(rectangle([-1, -1, size.width + 2, size.height + 2]), { fill: colour("paper") });
  await paintParts(pen, parts, place);
}

async function paintParts(pen, parts, place) {
  const boxOf = (element) => place(element.getBoundingClientRect());
  for (const element of within(parts, "[data-stage]")) {
    pen.within(boxOf(element), () => stageOf(element).paintWith(pen), true);
  }
  for (const graph of within(parts, ".js-plotly-plot")) {
    pen.image(await photograph(graph), boxOf(graph), true);
  }
  const inView = (element) => !isScrolledAway(element, element.getBoundingClientRect());
  for (const svg of within(parts, "mjx-container > svg").filter(inView)) {
    pen.image(await typeset(svg), boxOf(svg), true);
  }
  for (const glyph of within(parts, ".glyph").filter(inView)) {
    if (!glyph.closest(LEFT_OUT)) paintGlyph(pen, glyph, boxOf(glyph));
  }
  for (const part of parts) paintWords(pen, part, place);
}

export const placedFrom = (u, v) => (box) => [box.left - u, box.top - v, box.width, box.height];

/** The box around these parts, with a margin. */
export function boundsOf(parts) {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((s) => Math.max(...boxes.map((box) => box[s])));
  const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  return { left: left - MARGIN, top: top - MARGIN, width, height };
}

/** The formula of the surface or the model, if there is one, heads the picture. */
export async function pictureOf({ title, parts, formula }, format) {
  const head = formula?.getBoundingClientRect() ?? new DOMRect();
  const box = boundsOf(parts);
  const width = Math.ceil(Math.max(box.width, head.width + 2 * MARGIN));
  const height = Math.ceil(box.height + head.height);
  const size = { width, height };
  const canvas = document.createElement("canvas");
  const ratio = Math.max(2, Math.min(SLIDE.width / width, SLIDE.height / height));
  const pen = format === "svg" ? new SvgPen(size) : new CanvasPen(canvas, size, ratio);
  await paint(pen, parts, size, placedFrom(box.left, box.top - head.height));
  if (formula)
    await paintParts(pen, [formula], placedFrom(head.left - MARGIN, head.top - MARGIN / 2));
  const data = format === "svg" ? String(pen) : await new Promise((done) => canvas.toBlob(done));
  const name = title.toLowerCase().replaceAll(/[^\p{L}\d]+/gu, "-");
  return new File([data], `slopelab-${name}.${format}`);
}
