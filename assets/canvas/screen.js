// Puts a reply on the screen: drawings on their stages, live text in its places, and Dash
// components in their regions.

import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";
import { paintAll, stageOf, stages } from "./stage.js";

/** Fires "render" when Dash has changed the page. */
export const events = new EventTarget();

let rendered = null;
let layers = {}; // by key; the server does not send these again
let regions = {}; // the key of each region's content, likewise
let fontSize = 13;
const unmounted = {};
let picture = { drawings: {}, texts: {} };

/** The scene that the layout on screen was made for. */
export const renderedScene = () => rendered;

/** What the browser has cached and how its stages are shaped, which every request reports. */
export function clientState(moving) {
  const shapes = stages().filter((stage) => stage.shape);
  return {
    layers: Object.keys(layers),
    regions: moving ? {} : regions,
    theme: document.documentElement.dataset.theme,
    font_size: fontSize,
    shapes: Object.fromEntries(shapes.map((stage) => [stage.name, stage.shape])),
  };
}

export const heldLayers = () => layers;

/** `held` has the layers that its request named. The answer to an edit is a new result on every
 *  stage, even if it looks like the last. */
export function showPicture(next, held, edited) {
  const known = { ...held, ...next.layers };
  const used = Object.values(next.drawings).flatMap((one) => [...one.backdrop, ...one.layers]);
  layers = Object.fromEntries(used.map((key) => [key, known[key]]));
  picture = { ...next, edited, page: scene.read("page") };
  scene.setPassive(next.passive);
  player.setRange(next.steps, next.follows_step);
  queueMicrotask(fill); // the next request leaves first, so the server works while this is painted
}

export function showLayout(layout) {
  window.MathJax?.typesetClear?.(); // or it keeps each formula, and its page, for ever
  regions = layout.keys;
  rendered = scene.current();
  for (const [id, props] of Object.entries(layout.regions)) {
    unmounted[id] = { ...unmounted[id], ...props };
  }
  mount();
}

function mount() {
  for (const [id, props] of Object.entries(unmounted)) {
    if (!document.getElementById(id)) continue; // Dash is still starting
    window.dash_clientside.set_props(id, props);
    delete unmounted[id];
  }
}

function fill() {
  for (const element of document.querySelectorAll("[data-stage]")) {
    const drawing = picture.drawings[element.dataset.stage];
    if (drawing) stageOf(element).show(drawing, layers, picture);
  }
  paintAll(); // before any text changes, or the painter would wait for the page's styles
  for (const element of document.querySelectorAll("[data-live]")) {
    const [text, tone = "plain"] = [picture.texts[element.dataset.live] ?? ""].flat();
    if (element.dataset.tone !== tone) element.dataset.tone = tone;
    if (element.textContent === text) continue;
    // Changing a text node, unlike replacing it, leaves every style as it is.
    if (element.firstChild && text) element.firstChild.data = text;
    else element.textContent = text;
  }
}

export function measureFont() {
  fontSize = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** Dash renders when it is ready, so new elements are filled as they appear. */
export function watch(container) {
  new ResizeObserver(measureFont).observe(container);
  const addsElements = ({ addedNodes }) => [...addedNodes].some((node) => node.nodeType === 1);
  new MutationObserver((records) => {
    if (!records.some((record) => record.type === "attributes" || addsElements(record))) return;
    mount();
    player.mount();
    events.dispatchEvent(new Event("render"));
    fill();
  }).observe(container, {
    childList: true,
    subtree: true,
    attributeFilter: ["data-stage", "data-live", "data-chosen", "data-min", "data-max"],
  });
}
