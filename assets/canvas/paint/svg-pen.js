// A pen that writes SVG, so that an export is painted by the same code as the screen.

import { theme } from "./theme.js";

const NAMESPACE = "http://www.w3.org/2000/svg";
const ANCHORS = { left: "start", center: "middle", right: "end" };
const short = (value) => Number(value.toFixed(2));

function pathData(trace) {
  const parts = [];
  trace({
    moveTo: (u, v) => parts.push(`M${short(u)} ${short(v)}`),
    lineTo: (u, v) => parts.push(`L${short(u)} ${short(v)}`),
    closePath: () => parts.push("Z"),
    arc: (u, v, r) =>
      parts.push(`M${u + r} ${v}a${r} ${r} 0 1 0 ${-2 * r} 0a${r} ${r} 0 1 0 ${2 * r} 0Z`),
  });
  return parts.join("");
}

export class SvgPen {
  clips = 0;

  constructor({ width, height }) {
    this.root = this.add("svg", {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": theme().font,
      "fill-rule": "evenodd",
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    });
    this.parent = this.root;
  }

  add(tag, attributes, parent = this.parent) {
    const element = document.createElementNS(NAMESPACE, tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined) element.setAttribute(name, value);
    }
    parent?.append(element);
    return element;
  }

  path(trace, { fill, stroke, width = 1, dash, opacity = 1, strokeOpacity = opacity }) {
    return this.add("path", {
      d: pathData(trace),
      fill: fill || "none",
      stroke: stroke || undefined,
      "stroke-width": width,
      "stroke-dasharray": dash?.join(" ") || undefined,
      "stroke-linecap": dash?.[0] > 1 ? "butt" : undefined,
      "fill-opacity": opacity,
      "stroke-opacity": strokeOpacity,
    });
  }

  stamp(_name, _reach, trace, style, places) {
    for (const [u, v] of places) {
      this.path(trace, style).setAttribute("transform", `translate(${short(u)} ${short(v)})`);
    }
  }

  text(text, [x, y], { fill, size, align = "center", weight = 400, halo }) {
    this.add("text", {
      x: short(x),
      y: short(y + 0.35 * size),
      fill,
      stroke: halo,
      "stroke-width": size / 4,
      "paint-order": "stroke",
      "font-size": size,
      "font-weight": weight,
      "text-anchor": ANCHORS[align],
    }).textContent = text;
  }

  image(canvas, [x, y, width, height], smooth) {
    const rendering = { "image-rendering": smooth ? undefined : "pixelated" };
    const href = canvas.toDataURL();
    this.add("image", { x, y, width, height, href, preserveAspectRatio: "none", ...rendering });
  }

  within([x, y, width, height], paint, shift = false) {
    const outer = this.parent;
    const id = `clip-${this.clips++}`;
    this.add("rect", { x, y, width, height }, this.add("clipPath", { id }));
    this.parent = this.add("g", { "clip-path": `url(#${id})` });
    if (shift) this.parent = this.add("g", { transform: `translate(${x} ${y})` });
    paint();
    this.parent = outer;
  }

  toString() {
    return new XMLSerializer().serializeToString(this.root);
  }
}
