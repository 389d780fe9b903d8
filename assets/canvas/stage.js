// A stage is a canvas that shows one drawing. All stages are repainted together, once a frame.

import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";
import { CanvasPen } from "./paint/canvas-pen.js";
import { Crowd } from "./paint/crowd.js";
import { paintBackdrop, paintForeground } from "./paint/drawing.js";
import { Frame } from "./paint/frame.js";
import { theme } from "./paint/theme.js";

/** Fires "resize" when a stage changes shape, which may uncover more of its plane. */
export const events = new EventTarget();

const byElement = new WeakMap();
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
  sheet = document.createElement("canvas");
  still = null; // the key of the backdrop on that sheet
  cursor = null; // where the keyboard is pointing
  crowd = null;
  pinnedAspect = null;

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

  /** Under the hand, the axes keep their ratio and the points that stay still are not repainted. */
  setHeld(held) {
    this.pinnedAspect = held ? this.drawing.aspect : null;
    this.crowd = held ? new Crowd() : null;
    repaint();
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

  paint() {
    if (!this.drawing || !this.size) return;
    const frame = this.frame();
    const { backdrop, axes, handles, points } = this.drawing;
    const still = JSON.stringify([backdrop, axes, frame, theme().name, devicePixelRatio, fonts]);
    const bound = [points, ...handles.flatMap((handle) => handle.paths)].filter(Boolean);
    const state = [
      still,
      this.key,
      player.now(),
      this.cursor,
      this.crowd,
      ...bound.map(scene.read),
    ];
    if (state.some((part, i) => part !== this.painted[i])) {
      const pen = new CanvasPen(this.canvas, this.size, devicePixelRatio);
      pen.cover(this.backdrop(still, frame));
      paintForeground(pen, frame, this.drawing, player.now(), this);
      this.painted = state;
    }
    if (this.fresh) this.element.dataset.revision = ++this.revision;
    this.fresh = false;
  }

  /** The backdrop with this key, painted once for all the panels over the same surface. */
  backdrop(still, frame) {
    const shared = stages().find((stage) => stage.still === still);
    if (shared) return shared.sheet;
    paintBackdrop(new CanvasPen(this.sheet, this.size, devicePixelRatio), frame, this.drawing);
    this.still = still;
    return this.sheet;
  }
}

export function paintAll() {
  cancelAnimationFrame(scheduled);
  scheduled = 0;
  for (const stage of stages()) stage.paint();
}

export function repaint() {
  if (!scheduled) scheduled = requestAnimationFrame(paintAll);
}

scene.events.addEventListener("change", repaint);
document.fonts.addEventListener("loadingdone", () => {
  fonts += 1;
  repaint();
});
