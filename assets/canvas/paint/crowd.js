// While one of thousands of points is dragged, the others are painted once and then only copied.

import { CanvasPen } from "./canvas-pen.js";
import { theme } from "./theme.js";

export const CROWD = 500;

export class Crowd {
  canvas = document.createElement("canvas");
  loose = -1; // the point that the canvas leaves out

  /** `paintSome(pen, chosen)` paints the points whose index is chosen. */
  paint(pen, frame, { xy, classes }, paintSome) {
    const look = JSON.stringify([frame, theme().name]);
    const alike = look === this.look && classes === this.classes;
    const moved = alike ? xy.findIndex((at, i) => i !== this.loose && at !== this.xy[i]) : -1;
    if (!alike || moved >= 0) Object.assign(this, { look, classes, xy, loose: moved });
    if (this.loose < 0) return paintSome(pen, () => true); // a pan or a spray has nothing to reuse
    if (moved >= 0) {
      this.canvas.width = 0; // which clears it
      paintSome(new CanvasPen(this.canvas, frame, pen.ratio, true), (i) => i !== moved);
    }
    pen.cover(this.canvas);
    paintSome(pen, (i) => i === this.loose);
  }
}
