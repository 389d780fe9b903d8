// The keyboard as a pointer. On a focused stage the arrows move a cursor, and Enter presses and
// lets go, so every tool works as it does with a mouse.

import * as scene from "../../state/scene.js";
import { placeOf } from "../paint/drawing.js";
import { repaint, stageOf } from "../stage.js";
import { hoverAt, leave } from "./hover.js";
import { press } from "./tools.js";
import { grabView } from "./view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

let dragging = null;
let visited = -1;

function release() {
  dragging = null;
  scene.release();
}

/** Handles and points, in the order in which N visits them. */
function stops({ handles, points, axes }) {
  return [...handles.map((one) => placeOf(one, axes)), ...(points ? scene.read(points).xy : [])];
}

function moveTo(stage, pixel) {
  const { drawing } = stage;
  stage.cursor = stage.frame().clamp(pixel);
  if (dragging) dragging(stage.cursor);
  else if (drawing.handles.some((one) => one.anywhere)) press(drawing, stage.frame(), stage.cursor);
  else hoverAt(stage, stage.cursor);
}

/** Act on a key pressed on a stage, and say whether it meant anything there. */
function onStage(stage, { key, shiftKey }) {
  const { drawing, cursor } = stage;
  const frame = stage.frame();
  if (key in ARROWS) {
    const stride = (shiftKey ? 0.15 : 0.8) * frame.em;
    moveTo(stage, [cursor[0] + stride * ARROWS[key][0], cursor[1] + stride * ARROWS[key][1]]);
  } else if (key === "Enter" && dragging) {
    release();
  } else if (key === "Enter") {
    scene.hold();
    dragging = press(drawing, frame, cursor) ?? (drawing.view && grabView(stage, cursor));
    if (!dragging) release();
  } else if ((key === "Delete" || key === "Backspace") && drawing.points) {
    release();
    press(drawing, frame, cursor, { erasing: true });
  } else if (key === "n" && stops(drawing).length) {
    release();
    visited = (visited + 1) % stops(drawing).length;
    moveTo(stage, frame.toPixel(stops(drawing)[visited]));
  } else if (key in ZOOMS && drawing.view) {
    grabView(stage, cursor)(cursor, ZOOMS[key]);
  } else {
    return false;
  }
  return true;
}

export function listenToKeysOnStages() {
  const stageAt = ({ target }) => (target.dataset?.stage ? stageOf(target) : null);
  addEventListener("focusin", (event) => {
    const stage = stageAt(event);
    if (!stage?.isLive || !stage.element.matches(":focus-visible")) return;
    const frame = stage.frame();
    const [first] = stops(stage.drawing);
    stage.cursor = frame.clamp(first ? frame.toPixel(first) : [frame.width / 2, frame.height / 2]);
    visited = 0;
    repaint();
  });
  addEventListener("focusout", (event) => {
    if (!stageAt(event)?.cursor) return;
    stageAt(event).cursor = null;
    release();
    leave();
    repaint();
  });
  document.addEventListener("keydown", (event) => {
    const stage = stageAt(event);
    if (!stage?.cursor || !stage.isLive || event.ctrlKey || event.metaKey || !onStage(stage, event))
      return;
    event.preventDefault();
    repaint();
  });
}
