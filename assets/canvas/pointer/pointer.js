// Mouse, pen and touch on a stage: press and drag, pinch, wheel and hover.

import * as scene from "../../state/scene.js";
import { stageOf } from "../stage.js";
import { hoverAt, leave } from "./hover.js";
import { isNearSomething, press } from "./tools.js";
import { grabView } from "./view.js";

const MIDDLE = 1;
const ERASERS = [2, 5]; // the right button, and the back of a pen
const SLOP = 8; // pixels that a finger moves before it is taken to swipe
const DOUBLE_CLICK_MS = 500;

const pointers = new Map();
let drag = null;
let wheelPause = 0;
let buttonClick = null;

export function stageUnder({ target }) {
  const element = target.closest?.("[data-stage]");
  const stage = element && stageOf(element);
  return stage?.isLive ? stage : null;
}

export function pixelOf(stage, { clientX, clientY }) {
  const { left, top } = stage.element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** The middle of two fingers and how far apart they are. */
function pinchState() {
  const [[u0, v0], [u1, v1]] = pointers.values();
  return { middle: [(u0 + u1) / 2, (v0 + v1) / 2], spread: Math.hypot(u1 - u0, v1 - v0) || 1 };
}

function pinch(stage) {
  scene.abandon(); // the first finger was not a press after all
  scene.hold();
  const first = pinchState();
  const move = grabView(stage, first.middle);
  return () => move(pinchState().middle, pinchState().spread / first.spread);
}

function gestureFor(stage, event, pixel) {
  const { drawing } = stage;
  if (pointers.size > 1) return drawing.view ? pinch(stage) : null;
  const pans = event.button === MIDDLE || event.shiftKey;
  const erasing = ERASERS.includes(event.button);
  const move = pans ? null : press(drawing, stage.frame(), pixel, { erasing });
  return move ?? (drawing.view ? grabView(stage, pixel) : null);
}

/** A button may vanish at its first click, and leave a stage under the second. */
function repeatsButtonClick({ x, y, timeStamp }) {
  if (!buttonClick || timeStamp - buttonClick.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(x - buttonClick.x, y - buttonClick.y) < 5;
}

function down(event) {
  const stage = stageUnder(event);
  if (!stage || (drag && drag.stage !== stage) || repeatsButtonClick(event)) return;
  const pixel = pixelOf(stage, event);
  pointers.set(event.pointerId, pixel);
  stage.element.setPointerCapture(event.pointerId);
  stage.setHeld(true);
  stage.cursor = null;
  leave();
  scene.hold();
  const start = () => {
    drag = { stage, move: gestureFor(stage, event, pixel) };
  };
  if (mayScroll(stage, event, pixel)) drag = { stage, undecided: { pixel, start } };
  else start();
}

/** Where the page scrolls, a finger on an empty spot does nothing until it lifts or moves across. */
function mayScroll(stage, { pointerType }, pixel) {
  if (pointerType !== "touch" || pointers.size > 1) return false;
  if (document.documentElement.scrollHeight <= innerHeight + 1) return false;
  return !isNearSomething(stage.drawing, stage.frame(), pixel);
}

function decide([u, v], { pixel: [u0, v0], start }) {
  const across = Math.abs(u - u0);
  if (across > SLOP && 1.5 * across > Math.abs(v - v0)) start();
}

function dragOn(event) {
  if (!pointers.has(event.pointerId)) return;
  const pixel = pixelOf(drag.stage, event);
  if (String(pixel) === String(pointers.get(event.pointerId))) return;
  pointers.set(event.pointerId, pixel);
  if (drag.undecided) decide(pixel, drag.undecided);
  drag.move?.(pixel);
}

function move(event) {
  const stage = stageUnder(event);
  if (drag) dragOn(event);
  else if (stage) hoverAt(stage, pixelOf(stage, event));
}

function up(event) {
  if (!pointers.has(event.pointerId)) return;
  const [u, v] = pointers.get(event.pointerId);
  const { pixel, start } = drag.undecided ?? {};
  const isTap =
    pixel && event.type === "pointerup" && Math.hypot(u - pixel[0], v - pixel[1]) < 2 * SLOP;
  if (isTap) start();
  pointers.clear();
  drag.stage.setHeld(false);
  drag = null;
  scene.release();
}

function wheel(event) {
  const stage = stageUnder(event);
  // Where the page itself scrolls, the wheel is the page's unless Ctrl is down, as in a pinch.
  const scrolls = document.documentElement.scrollHeight > innerHeight + 1;
  if (!stage?.drawing.view || drag || (scrolls && !event.ctrlKey)) return;
  event.preventDefault();
  const pixel = pixelOf(stage, event);
  const turn = Math.max(-100, Math.min(100, event.deltaY * (event.ctrlKey ? 5 : 1)));
  scene.hold();
  grabView(stage, pixel)(pixel, Math.exp(-turn / 500));
  clearTimeout(wheelPause);
  wheelPause = setTimeout(() => drag || scene.release(), 300);
}

export function listenToPointer() {
  addEventListener("click", (event) => {
    buttonClick = event.target.closest("button") && event;
  });
  addEventListener("pointerdown", down);
  addEventListener("pointermove", move);
  addEventListener("pointerrawupdate", dragOn); // where there is one, it does not wait for a frame
  addEventListener("pointerup", up);
  addEventListener("pointercancel", up);
  addEventListener("touchmove", (event) => drag?.move && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointerout", (event) => stageUnder(event) && leave());
  addEventListener("wheel", wheel, { passive: false });
  addEventListener("contextmenu", (event) => {
    if (stageUnder(event)?.drawing.points) event.preventDefault();
  });
}
