// Zoom and pan. The view is part of the scene, so stages that share its path move together.

import * as scene from "../../state/scene.js";

/** Starting from the view as it is, bring what lies under pixel `from` to a pixel, scaled. */
export function grabView(stage, from) {
  const frame = stage.frame();
  const { view, window } = stage.drawing;
  const start = scene.read(view) ?? window;
  const held = frame.toData(from);
  return (to, zoom = 1) => {
    const under = frame.toData(to);
    const next = start.map((edge, i) => held[i >> 1] + (edge - under[i >> 1]) / zoom);
    const resolved = (low, high) => high - low > 1e-11 * Math.abs(low) && high - low < 1e15;
    if (resolved(next[0], next[1]) && resolved(next[2], next[3])) scene.edit(view, next);
  };
}
