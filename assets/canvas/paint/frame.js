// The map between data and pixels: the plot's box inside a stage, and the window that it shows.

import { ticks } from "./ticks.js";

const FAR = 1e6; // pixels; canvases drop lines whose ends lie much further out

export class Frame {
  /** With an `aspect` (y units per x unit, on equal lengths) the window grows to fill the box. */
  constructor({ axes, view }, window, aspect, { width, height }, em) {
    Object.assign(this, { width, height, em, scale: (em / 12) ** 0.75 });
    const isCramped = view && (height < 8 * em || width < 10 * em); // a small map needs its room
    this.hasAxes = Boolean(axes) && !isCramped;
    this.top = 0;
    this.right = width;
    this.bottom = height - (this.hasAxes ? 1.6 * em : 0);
    this.place(this.hasAxes ? 2.9 * em : 0, window, aspect);
    if (!this.hasAxes) return;
    const longest = Math.max(...this.ticks(axes[1], "y").map(({ label }) => label.length));
    if (longest > 4) this.place((0.6 * longest + 0.6) * em, window, aspect);
  }

  place(left, [x0, x1, y0, y1], aspect) {
    this.left = left;
    const box = (this.right - left) / (this.bottom - this.top);
    const stretch = aspect ? (box * (y1 - y0)) / (aspect * (x1 - x0)) : 1;
    const dx = ((x1 - x0) * (Math.max(stretch, 1) - 1)) / 2;
    const dy = ((y1 - y0) * (Math.max(1 / stretch, 1) - 1)) / 2;
    this.window = [x0 - dx, x1 + dx, y0 - dy, y1 + dy];
    this.perX = (this.right - left) / (x1 - x0 + 2 * dx);
    this.perY = (this.bottom - this.top) / (y1 - y0 + 2 * dy);
  }

  get box() {
    return [this.left, this.top, this.right - this.left, this.bottom - this.top];
  }

  ticks(axis, along) {
    const [x0, x1, y0, y1] = this.window;
    return along === "x"
      ? ticks(axis, x0, x1, (this.right - this.left) / (5 * this.em))
      : ticks(axis, y0, y1, (this.bottom - this.top) / (3.2 * this.em));
  }

  /** Null for a gap in a line. A point that has run far away keeps its bearing. */
  toPixel([x, y]) {
    if (x === null || y === null) return null;
    const u = (x - this.window[0]) * this.perX;
    const v = (y - this.window[2]) * this.perY;
    const pull = Math.min(1, FAR / Math.max(Math.abs(u), Math.abs(v)));
    return [this.left + u * pull, this.bottom - v * pull];
  }

  /** Whether `toPixel` has pulled the line between two pixels visibly off its true course. */
  bends(a, b) {
    const reach = ([u, v]) => Math.max(Math.abs(u - this.left), Math.abs(v - this.bottom)) / FAR;
    return Math.max(reach(a), reach(b)) > 0.999 && Math.min(reach(a), reach(b)) > 0.01;
  }

  toData([u, v]) {
    return [
      this.window[0] + (u - this.left) / this.perX,
      this.window[2] + (this.bottom - v) / this.perY,
    ];
  }

  /** Like `toData`, kept inside the box and rounded to what a pixel resolves: links stay short. */
  pick(pixel) {
    const round = (value, perUnit) => {
      const digits = Math.ceil(Math.log10(perUnit));
      return digits >= 0 ? Number(value.toFixed(Math.min(digits, 100))) : Math.round(value);
    };
    const [x, y] = this.toData(this.clamp(pixel));
    return [round(x, this.perX), round(y, this.perY)];
  }

  clamp([u, v]) {
    const within = (value, low, high) => Math.min(Math.max(value, low), high);
    return [within(u, this.left, this.right), within(v, this.top, this.bottom)];
  }

  contains([u, v]) {
    return u >= this.left && u <= this.right && v >= this.top && v <= this.bottom;
  }
}
