// A figure of an exported file, with the pictures that were drawn for it beforehand.

import { repaint, stageOf } from "../canvas/stage.js";
import { readIn } from "../state/scene.js";

export class Film {
  constructor(figure, { scene, shots, last }, layers) {
    Object.assign(this, { figure, shots, last, layers });
    this.step = Math.min(scene.step ?? last, last);
    this.tab = this.shot.tab;
    this.source = { read: (path) => readIn(scene, path), now: () => this.step };
  }

  get shot() {
    return this.shots.findLast(({ step }) => step <= this.step);
  }

  get stages() {
    return [...this.figure.querySelectorAll("[data-stage]")].map(stageOf);
  }

  show() {
    const { drawings, texts, tab } = this.shot;
    if (tab !== this.tab) this.figure.querySelector(".inspector").innerHTML = tab;
    this.tab = tab;
    this.figure.toggleAttribute("data-unplayed", this.step === 0 && this.last > 0);
    for (const element of this.figure.querySelectorAll("[data-live]")) {
      const [text, tone = "plain"] = [texts[element.dataset.live] ?? ""].flat();
      if (element.textContent !== text) element.textContent = text;
      element.dataset.tone = tone;
    }
    for (const stage of this.stages.filter(({ name }) => name in drawings)) {
      Object.assign(stage, this.source).show(drawings[stage.name], this.layers, {});
    }
    repaint();
  }

  /** A phone has no memory for the canvases of a whole course. */
  release() {
    for (const stage of this.stages) stage.clear();
  }
}
