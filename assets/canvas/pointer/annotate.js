// The laser pointer and the pen. While one is chosen, it takes every press on a stage or chart.

import * as scene from "../../state/scene.js";
import * as ink from "../ink.js";
import { repaint } from "../stage.js";
import { leave } from "./hover.js";
import { pixelOf, stageUnder } from "./pointer.js";

const page = document.documentElement;

let tool = "drag"; // or "laser" or "pen"
let drawing = null; // the stage and the pointer of the stroke being drawn

function choose(next) {
  lift();
  ink.pointAt(null);
  leave();
  tool = next;
  page.dataset.pointer = tool;
  for (const button of document.querySelectorAll("[data-command=pointer]")) {
    button.setAttribute("aria-pressed", JSON.parse(button.dataset.value) === tool);
  }
}

function lift() {
  drawing = null;
  ink.endStroke();
}

function draw(event, nudge = 0) {
  const [u, v] = pixelOf(drawing.stage, event);
  ink.drawTo(drawing.stage, drawing.stage.frame().toData([u + nudge, v]));
}

/** The stage on which the laser or the pen takes an event, which then goes no further. */
function claim(event) {
  const stage = tool !== "drag" && !scene.isHeld() && stageUnder(event);
  if (stage) event.stopPropagation();
  return stage || null;
}

function shine(stage, event) {
  const pixel = stage && pixelOf(stage, event);
  const isOnPlot = stage?.frame().contains(pixel);
  page.classList.toggle("shining", Boolean(isOnPlot));
  if (isOnPlot) ink.pointAt(stage, stage.frame().toData(pixel));
  else ink.pointAt(null);
}

function down(event) {
  const stage = claim(event);
  if (!stage || !event.isPrimary || event.button) return;
  if (tool === "laser") {
    event.target.releasePointerCapture(event.pointerId); // so a finger can cross to another stage
    return shine(stage, event);
  }
  if (drawing && event.pointerType === "touch") return; // a palm beside a stylus
  lift();
  drawing = { stage, pointerId: event.pointerId };
  stage.element.setPointerCapture(event.pointerId);
  draw(event);
  draw(event, 0.1); // so that a tap leaves a dot
}

function move(event) {
  const stage = claim(event);
  if (tool === "laser" && event.isPrimary) shine(stage, event);
  if (event.pointerId !== drawing?.pointerId) return;
  const between = event.getCoalescedEvents?.() ?? [];
  for (const sample of between.length ? between : [event]) draw(sample);
}

function up({ pointerId }) {
  if (pointerId === drawing?.pointerId) lift();
}

function showWipe() {
  document.getElementById("wipe").disabled = !ink.hasInk();
}

/** Choose a tool, or go back to dragging if it is chosen already. */
function toggle(next) {
  if (page.classList.contains("presenting")) choose(next === tool ? "drag" : next);
}

export const isAnnotating = () => tool !== "drag";
export const stopAnnotating = () => isAnnotating() && choose("drag");

export const commands = {
  pointer: toggle,
  laser: () => toggle("laser"),
  pen: () => toggle("pen"),
  wipe: ink.wipe,
  undo: ink.undo,
  redo: ink.redo,
};

export function listenToAnnotations() {
  addEventListener("pointerdown", down, { capture: true });
  addEventListener("pointermove", move, { capture: true });
  addEventListener("pointerup", up);
  addEventListener("pointercancel", up);
  addEventListener("pointerout", () => ink.pointAt(null));
  addEventListener("contextmenu", (event) => claim(event) && event.preventDefault());
  ink.events.addEventListener("change", repaint);
  ink.events.addEventListener("change", showWipe);
  scene.events.addEventListener("leave", lift);
  scene.events.addEventListener("change", showWipe);
}
