// Tells the server what the pointer is over, and places the tip that it answers with.
// Table rows that name a point are linked to it both ways.

import { setHover } from "../../state/requests.js";
import * as scene from "../../state/scene.js";
import { pointAt } from "./tools.js";

const THROTTLE_MS = 30; // a pointer that only passes by need not keep a shared server busy

let last = null;
let timer = 0;

function report(hover) {
  if (JSON.stringify(hover) === JSON.stringify(last)) return;
  last = hover;
  document.querySelector("[data-point].lit")?.classList.remove("lit");
  document.querySelector(`[data-point="${hover?.point}"]`)?.classList.add("lit");
  if (timer) return;
  setHover(hover);
  timer = setTimeout(() => {
    timer = 0;
    if (last !== hover) setHover(last);
  }, THROTTLE_MS);
}

export function hoverAt(stage, pixel) {
  const { drawing, element, name } = stage;
  const frame = stage.frame();
  const index = pointAt(drawing, frame, pixel);
  element.classList.toggle("over-point", index !== null);
  const wanted = drawing.hover === "anywhere" || (drawing.hover === "points" && index !== null);
  if (!wanted || !frame.contains(pixel)) return leave();
  const { left, top } = element.getBoundingClientRect();
  const [u, v] = [left + pixel[0], top + pixel[1]];
  const tip = document.getElementById("tip");
  const side = (flip) => (flip ? "calc(-100% - 14px)" : "14px");
  tip.style.transform = `translate(${u}px, ${v}px)`;
  tip.style.translate = `${side(u > innerWidth - 260)} ${side(v > innerHeight - 140)}`;
  tip.hidden = false;
  report(index === null ? { stage: name, at: frame.pick(pixel) } : { stage: name, point: index });
}

export function leave() {
  document.getElementById("tip").hidden = true;
  report(null);
}

export function listenToRows() {
  scene.events.addEventListener("replace", leave);
  const rowOf = ({ target }) => target.closest?.("[data-point]");
  addEventListener("pointerover", (event) => {
    if (rowOf(event)) report({ stage: "", point: Number(rowOf(event).dataset.point) });
  });
  addEventListener("pointerout", (event) => rowOf(event) && leave());
}
