// The index of lessons: a picture of each, fetched as it scrolls into view, and a tick if solved.

import * as scene from "../state/scene.js";
import { post } from "../state/server.js";
import { isSolved } from "../state/visits.js";
import { CanvasPen } from "./paint/canvas-pen.js";
import { paintBackdrop, paintForeground } from "./paint/drawing.js";
import { Frame } from "./paint/frame.js";

const EM = 7; // pixels, which makes lines and markers finer than on a stage

const replies = new Map(); // by the bookmark of the step that is shown
const inView = new Set();
let fetching = false;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](target);
    if (!target.isConnected) observer.unobserve(target);
  }
  paintCovers();
  fetchCovers();
});

/** The finished picture of a step, or null if the index was left first. */
async function replyFor(cover) {
  const action = { name: "lesson", value: JSON.parse(cover.dataset.cover) };
  let reply = { unfinished: true };
  while (reply.unfinished && (reply.solving || !reply.picture)) {
    if (!cover.isConnected) return null;
    reply = await (await post("draw", { action, moving: true, carry: reply.carry })).json();
  }
  return reply;
}

/** One at a time, so that a click on a lesson never waits behind them. */
async function fetchCovers() {
  const next = [...inView].find((cover) => cover.isConnected && !replies.has(cover.dataset.cover));
  if (fetching || !next) return;
  fetching = true;
  const reply = await replyFor(next).catch(() => null);
  fetching = false;
  if (reply) replies.set(next.dataset.cover, reply);
  else inView.delete(next);
  paintCovers([next]);
  fetchCovers();
}

/** The step's main drawing without its words, and with the marks of all panels over the same map. */
function drawingOf({ scene: { enlarged }, picture: { drawings, layers } }) {
  const all = Object.values(drawings);
  const main = drawings[enlarged] ?? all[0];
  if (!main) return null;
  const panels = all.filter(
    (other) => other === main || (main.view && scene.equal(other.backdrop, main.backdrop)),
  );
  const marksOf = (keys) =>
    [...new Set(keys)]
      .flatMap((key) => layers[key])
      .filter((mark) => mark.kind !== "label")
      .map((mark) => ({ ...mark, label: "" }));
  const marks = marksOf((main.points ? [main] : panels).flatMap((panel) => panel.layers));
  return { ...main, axes: null, handles: [], behind: marksOf(main.backdrop), marks };
}

export function paintCovers(covers = inView) {
  for (const cover of covers) {
    const reply = replies.get(cover.dataset.cover);
    const drawing = reply?.picture && drawingOf(reply);
    const size = { width: cover.clientWidth, height: cover.clientHeight };
    if (!drawing || !size.width) continue;
    const read = (path) => scene.readIn(reply.scene, path);
    const shown = (drawing.view && read(drawing.view)) ?? drawing.window;
    const frame = new Frame(drawing, shown, drawing.aspect, size, EM);
    const pen = new CanvasPen(cover, size, Math.max(devicePixelRatio, 2));
    paintBackdrop(pen, frame, drawing);
    paintForeground(pen, frame, drawing, reply.picture.steps, { read });
    cover.dataset.painted = "";
  }
}

export function showCovers() {
  for (const cover of document.querySelectorAll("[data-cover]")) observer.observe(cover);
  for (const tick of document.querySelectorAll("[data-challenges]")) {
    tick.toggleAttribute("data-solved", JSON.parse(tick.dataset.challenges).every(isSolved));
  }
}
