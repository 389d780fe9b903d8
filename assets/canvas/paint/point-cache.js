// During a drag among thousands of points, those that stay still are painted once and then copied.

import { CanvasPen } from "./canvas-pen.js";
import { theme } from "./theme.js";

export const MANY_POINTS = 500;

export class PointCache {
  canvas = document.createElement("canvas");
  dragged = -1; // the point that the canvas leaves out
  isPainted = false;

  /** `paintSome(pen, chosen)` paints the points whose index is chosen. */
  paint(pen, frame, { xy, classes }, paintSome) {
    const viewKey = JSON.stringify([frame, theme().name]);
    const unchanged = viewKey === this.viewKey && classes === this.classes;
    const moved = unchanged ? xy.findIndex((at, i) => i !== this.dragged && at !== this.xy[i]) : -1;
    if (!unchanged || moved >= 0) {
      Object.assign(this, { viewKey, classes, xy, dragged: moved, isPainted: false });
    }
    if (!unchanged) return paintSome(pen, () => true); // a pan or a spray has nothing to reuse
    if (!this.isPainted) {
      this.canvas.width = 0; // which clears it
      paintSome(new CanvasPen(this.canvas, frame, pen.ratio, true), (i) => i !== this.dragged);
      this.isPainted = true;
    }
    pen.cover(this.canvas);
    paintSome(pen, (i) => i === this.dragged);
  }
}
