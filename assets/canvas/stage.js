// A stage is a canvas that shows one drawing. All stages are repainted together, once a frame.

import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";
import { inkOn } from "./ink.js";
import { CanvasPen } from "./paint/canvas-pen.js";
import { paintBackdrop, paintForeground } from "./paint/drawing.js";
import { Frame } from "./paint/frame.js";
import { PointCache } from "./paint/point-cache.js";
import { theme } from "./paint/theme.js";

/** Fires "resize" when a stage changes shape, which may uncover more of its plane. */
export const events = new EventTarget();

const byElement = new WeakMap();
let scheduled = 0;
let fontLoaded = false;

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

function onFont() {
  fontLoaded = true;
  repaint();
}

class Stage {
  revision = 0;
  fresh = false; // holds a result from the server that is not yet painted
  painted = [];
  backdropCanvas = document.createElement("canvas");
  backdropKey = null;
  cursor = null; // where the keyboard is pointing
  pointCache = null;
  pinnedAspect = null;
  read = scene.read; // an exported file gives each figure a scene and a step of its own
  now = player.now;

  constructor(element) {
    this.element = element;
    this.canvas = element.appendChild(document.createElement("canvas"));
    resizes.observe(element);
    if (!fontLoaded) document.fonts.load("1em Inter").then(onFont, onFont);
  }

  get name() {
    return this.element.dataset.stage;
  }

  get shape() {
    return this.size && this.size.width / this.size.height;
  }

  /** Whether it can take input: a stage of the page that was just left cannot. */
  get isLive() {
    return Boolean(this.size) && this.page === scene.read("page");
  }

  resize({ width, height }) {
    this.em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    this.size = width > 0 && height > 0 ? { width, height } : null;
  }

  show(drawing, layers, { edited, page }) {
    this.page = page;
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

  /** Forget the drawing, and give back the memory of its canvases. */
  clear() {
    Object.assign(this, { source: null, drawing: null, backdropKey: null, painted: [] });
    this.canvas.width = this.backdropCanvas.width = 0;
  }

  /** During a drag, the axes keep their ratio and the points that stay still are not repainted. */
  setHeld(held) {
    this.pinnedAspect = held ? this.drawing.aspect : null;
    this.pointCache = held ? new PointCache() : null;
    repaint();
  }

  /** The map between data and pixels, for the view as it is this instant. */
  frame() {
    const { view, window, aspect } = this.drawing;
    const shown = (view && this.read(view)) ?? window;
    return new Frame(this.drawing, shown, this.pinnedAspect ?? aspect, this.size, this.em);
  }

  /** The drawing with a presenter's ink over it. */
  get inked() {
    return { ...this.drawing, marks: this.drawing.marks.concat(inkOn(this)) };
  }

  /** Paint everything with any pen: this is what an export calls. */
  paintWith(pen) {
    paintBackdrop(pen, this.frame(), this.drawing);
    paintForeground(pen, this.frame(), this.inked, this.now(), { read: this.read });
  }

  /** `others` are the stages with which it may share a backdrop. */
  paint(others) {
    if (!this.drawing || !this.size) return;
    const frame = this.frame();
    const { backdrop, axes, handles, points } = this.drawing;
    const key = JSON.stringify([backdrop, axes, frame, theme().name, devicePixelRatio, fontLoaded]);
    const bound = [points, ...handles.flatMap((handle) => handle.paths)].filter(Boolean);
    const state = [
      key,
      this.key,
      this.now(),
      this.cursor,
      this.pointCache,
      ...bound.map(this.read),
      ...inkOn(this),
    ];
    if (state.length !== this.painted.length || state.some((part, i) => part !== this.painted[i])) {
      const pen = new CanvasPen(this.canvas, this.size, devicePixelRatio);
      pen.cover(this.backdrop(key, frame, others));
      paintForeground(pen, frame, this.inked, this.now(), this);
      this.painted = state;
    }
    if (this.fresh) this.element.dataset.revision = ++this.revision;
    this.fresh = false;
  }

  /** The backdrop with this key, painted once for all the panels over the same surface. */
  backdrop(key, frame, others) {
    const shared = others.find((stage) => stage.backdropKey === key);
    if (shared) return shared.backdropCanvas;
    paintBackdrop(
      new CanvasPen(this.backdropCanvas, this.size, devicePixelRatio),
      frame,
      this.drawing,
    );
    this.backdropKey = key;
    return this.backdropCanvas;
  }
}

export function paintAll() {
  cancelAnimationFrame(scheduled);
  scheduled = 0;
  const all = stages();
  for (const stage of all) stage.paint(all);
}

export function repaint() {
  if (!scheduled) scheduled = requestAnimationFrame(paintAll);
}

scene.events.addEventListener("change", repaint);
