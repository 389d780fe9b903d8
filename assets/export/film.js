// A figure of an exported file, with the pictures that were drawn for it beforehand.

import { CanvasPen } from "../canvas/paint/canvas-pen.js";
import { paintBackdrop, paintForeground } from "../canvas/paint/drawing.js";
import { Frame } from "../canvas/paint/frame.js";
import * as scene from "../state/scene.js";
import { addCopy } from "./print.js";

export class Film {
  backdrops = new Map(); // by stage: a canvas, and the key of what it shows

  constructor(figure, { scene, shots, last }, layers) {
    Object.assign(this, { figure, scene, shots, last, layers });
    this.step = Math.min(scene.step ?? last, last);
    this.tab = this.shot.tab;
  }

  get shot() {
    return this.shots.findLast(({ step }) => step <= this.step);
  }

  paint() {
    this.write();
    this.takeScene();
    for (const { element, frame, drawing } of this.stages()) {
      const canvas =
        element.querySelector("canvas") ?? element.appendChild(document.createElement("canvas"));
      const pen = new CanvasPen(canvas, frame, devicePixelRatio);
      pen.cover(this.backdrop(element.dataset.stage, frame, drawing));
      paintForeground(pen, frame, drawing, this.step);
    }
  }

  print(stages) {
    this.takeScene();
    for (const { element, frame, drawing } of stages) {
      addCopy(element, frame, (pen) => {
        paintBackdrop(pen, frame, drawing);
        paintForeground(pen, frame, drawing, this.step);
      });
    }
  }

  /** A phone has no memory for the canvases of a whole course. */
  release() {
    for (const canvas of this.figure.querySelectorAll("canvas")) canvas.remove();
    this.backdrops.clear();
  }

  write() {
    const { texts, tab } = this.shot;
    if (tab !== this.tab) this.figure.querySelector(".inspector").innerHTML = tab;
    this.tab = tab;
    this.figure.toggleAttribute("data-unplayed", this.step === 0 && this.last > 0);
    for (const element of this.figure.querySelectorAll("[data-live]")) {
      const [text, tone = "plain"] = [texts[element.dataset.live] ?? ""].flat();
      if (element.textContent !== text) element.textContent = text;
      element.dataset.tone = tone;
    }
  }

  /** The painter reads points and handles from the page's one scene, whose step is the player's. */
  takeScene() {
    scene.setLocally({ ...this.scene, step: scene.read("step") });
  }

  /** Each stage that is on show, with its drawing and its frame at its present size. */
  stages() {
    const marksOf = (keys) => keys.flatMap((key) => this.layers[key]);
    return [...this.figure.querySelectorAll("[data-stage]")].flatMap((element) => {
      const outline = this.shot.drawings[element.dataset.stage];
      const size = { width: element.clientWidth, height: element.clientHeight };
      if (!outline || !size.width || !size.height) return [];
      const drawing = { ...outline, behind: marksOf(outline.backdrop) };
      drawing.marks = marksOf(outline.layers);
      const view = (drawing.view && scene.readIn(this.scene, drawing.view)) ?? drawing.window;
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      return { element, drawing, frame: new Frame(drawing, view, drawing.aspect, size, em) };
    });
  }

  backdrop(name, frame, drawing) {
    const key = JSON.stringify([drawing.backdrop, drawing.axes, frame, devicePixelRatio]);
    if (this.backdrops.get(name)?.key !== key) {
      const canvas = document.createElement("canvas");
      paintBackdrop(new CanvasPen(canvas, frame, devicePixelRatio), frame, drawing);
      this.backdrops.set(name, { key, canvas });
    }
    return this.backdrops.get(name).canvas;
  }
}
