// A stage is a canvas that shows one drawing. All stages are repainted together, once a frame.

import { CanvasPen } from "./paint/canvas-pen.js";
import { paintBackdrop, paintForeground } from "./paint/drawing.js";
import { Frame } from "./paint/frame.js";
import { theme } from "./paint/theme.js";
import * as player from "./player.js";
import * as scene from "./scene.js";

/** Fires "resize" when a stage changes shape, which may uncover more of its plane. */
export const events = new EventTarget();

const byElement = new WeakMap();
let backdrops = new Map(); // painted once and shared by panels over the same surface
let scheduled = 0;
let fonts = 0; // counts the fonts that have arrived, since each changes how text is painted

export const stages = () => [...document.querySelectorAll("[data-stage]")].map(stageOf);

export function stageOf(element) {
  if (!byElement.has(element)) byElement.set(element, new Stage(element));
  return byElement.get(element);
}

const resizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target.isConnected) stageOf(target).resize(contentRect);
    else resizes.unobserve(target);
  }
  paintAll();
  events.dispatchEvent(new Event("resize"));
});

class Stage {
  revision = 0;
  fresh = false; // holds a result from the server that is not yet painted
  painted = [];
  cursor = null; // where the keyboard is pointing
  pinnedAspect = undefined; // the axes keep their ratio while a point is dragged

  constructor(element) {
    this.element = element;
    this.canvas = element.appendChild(document.createElement("canvas"));
    resizes.observe(element);
  }

  get name() {
    return this.element.dataset.stage;
  }

  get shape() {
    return this.size && this.size.width / this.size.height;
  }

  resize({ width, height }) {
    this.em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    this.size = width > 0 && height > 0 ? { width, height } : null;
  }

  show(drawing, layers, edited) {
    if (drawing === this.source) return;
    const key = JSON.stringify(drawing);
    this.fresh ||= edited || key !== this.key;
    this.key = key;
    this.source = drawing;
    const grabs = drawing.view || drawing.points || drawing.handles.length;
    this.element.toggleAttribute("data-grabs", Boolean(grabs));
    const marksOf = (keys) => keys.flatMap((name) => layers[name]);
    this.drawing = {
      ...drawing,
      behind: marksOf(drawing.backdrop),
      marks: marksOf(drawing.layers),
    };
  }

  /** The map between data and pixels, for the view as it is this instant. */
  frame() {
    const { view, window, aspect } = this.drawing;
    const shown = (view && scene.read(view)) ?? window;
    return new Frame(this.drawing, shown, this.pinnedAspect ?? aspect, this.size, this.em);
  }

  /** Paint everything with any pen: this is what an export calls. */
  paintWith(pen) {
    paintBackdrop(pen, this.frame(), this.drawing);
    paintForeground(pen, this.frame(), this.drawing, player.now());
  }

  paint(kept) {
    if (!this.drawing || !this.size) return;
    const frame = this.frame();
    const { backdrop, axes, handles, points } = this.drawing;
    const still = JSON.stringify([backdrop, axes, frame, theme().name, devicePixelRatio, fonts]);
    const bound = [points, ...handles.flatMap((handle) => handle.paths)].filter(Boolean);
    const state = [still, this.key, player.now(), this.cursor, ...bound.map(scene.read)];
    kept.set(still, kept.get(still) ?? backdrops.get(still) ?? this.backdrop(frame));
    if (state.some((part, i) => part !== this.painted[i])) {
      const pen = new CanvasPen(this.canvas, this.size, devicePixelRatio);
      pen.cover(kept.get(still));
      paintForeground(pen, frame, this.drawing, player.now(), this.cursor);
      this.painted = state;
    }
    if (this.fresh) this.element.dataset.revision = ++this.revision;
    this.fresh = false;
  }

  backdrop(frame) {
    const canvas = spare.pop() ?? document.createElement("canvas");
    paintBackdrop(new CanvasPen(canvas, this.size, devicePixelRatio), frame, this.drawing);
    return canvas;
  }
}

let spare = []; // canvases of backdrops that have gone, ready for the next ones

export function paintAll() {
  cancelAnimationFrame(scheduled);
  scheduled = 0;
  const kept = new Map();
  for (const stage of stages()) stage.paint(kept);
  const gone = [...backdrops].filter(([key]) => !kept.has(key)).map(([, canvas]) => canvas);
  spare = [...spare, ...gone].slice(-kept.size);
  backdrops = kept;
}

export function repaint() {
  if (!scheduled) scheduled = requestAnimationFrame(paintAll);
}

scene.events.addEventListener("change", repaint);
document.fonts.addEventListener("loadingdone", () => {
  fonts += 1;
  repaint();
});
