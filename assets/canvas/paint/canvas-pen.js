// A pen is all that the painter draws with. This one draws on a canvas; another writes SVG.

import { theme } from "./theme.js";

const sprites = new Map();

const scratch = document.createElement("canvas");

function enlarged(canvas, zoom) {
  Object.assign(scratch, { width: zoom * canvas.width, height: zoom * canvas.height });
  scratch.getContext("2d").drawImage(canvas, 0, 0, scratch.width, scratch.height);
  return scratch;
}

export class CanvasPen {
  constructor(canvas, { width, height }, ratio, alpha = false) {
    const [across, down] = [width, height].map((length) => Math.round(length * ratio));
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    this.ratio = ratio;
    this.context = canvas.getContext("2d", { alpha });
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.context.lineJoin = "round";
  }

  /** `trace` gets an object with moveTo, lineTo, arc and closePath. */
  path(trace, { fill, stroke, width = 1, dash = [], opacity = 1, strokeOpacity = opacity }) {
    const { context } = this;
    context.beginPath();
    trace(context);
    if (fill) {
      Object.assign(context, { fillStyle: fill, globalAlpha: opacity });
      context.fill("evenodd");
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width, globalAlpha: strokeOpacity });
      context.setLineDash(dash);
      context.lineCap = dash[0] > 1 ? "butt" : "round"; // hundreds of round ends are slow
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** One small shape, traced around the origin, at many places. Copying beats retracing. */
  stamp(name, reach, trace, style, places) {
    const { context, ratio } = this;
    const key = JSON.stringify([name, reach, style, ratio]);
    const half = Math.ceil(reach * ratio);
    if (!sprites.has(key)) {
      if (sprites.size > 500) sprites.clear();
      const canvas = document.createElement("canvas");
      const side = (2 * half) / ratio;
      const pen = new CanvasPen(canvas, { width: side, height: side }, ratio, true);
      pen.context.translate(side / 2, side / 2);
      pen.path(trace, style);
      sprites.set(key, canvas);
    }
    const sprite = sprites.get(key);
    context.save();
    context.scale(1 / ratio, 1 / ratio);
    for (const [u, v] of places) {
      context.drawImage(sprite, Math.round(u * ratio) - half, Math.round(v * ratio) - half);
    }
    context.restore();
  }

  text(text, [u, v], { fill, size, align = "center", weight = 400, halo }) {
    const { context } = this;
    const font = `${weight} ${size}px ${theme().font}`;
    if (this.font !== font) context.font = font;
    this.font = font;
    Object.assign(context, { textAlign: align, textBaseline: "middle", fillStyle: fill });
    if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: size / 4 });
      context.setLineDash([]);
      context.strokeText(text, u, v);
    }
    context.fillText(text, u, v);
  }

  image(canvas, box, smooth) {
    // Without a GPU, smoothing every pixel takes a fifth of a frame. Every third one looks the same.
    const zoom = Math.min(Math.floor(box[2] / canvas.width / 3), 8);
    const softened = smooth && zoom > 1;
    this.context.imageSmoothingEnabled = smooth && !softened;
    this.context.drawImage(softened ? enlarged(canvas, zoom) : canvas, ...box);
  }

  /** Run `paint` with the origin at the box's corner if `shift`, and nothing outside the box. */
  within(box, paint, shift = false) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(...box.map(Math.round));
    context.clip();
    if (shift) context.translate(box[0], box[1]);
    paint();
    context.restore();
    this.font = null;
  }

  /** Replace the whole canvas with another of the same size. */
  cover(canvas) {
    this.context.save();
    this.context.resetTransform();
    this.context.drawImage(canvas, 0, 0);
    this.context.restore();
  }
}
