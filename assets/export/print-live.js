// Prints the live page. Each stage keeps its shape, since the server has drawn for that.

import { stages } from "../canvas/stage.js";
import { addCopy, listenToPrint } from "./print.js";

/** A 3-D view is printed as its pixels, because Plotly would clear it to fit the paper. */
function copyRelief(canvas) {
  const { width, height } = canvas;
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  copy.className = "print-copy";
  copy.getContext("2d").drawImage(canvas, 0, 0);
  canvas.closest(".relief").append(copy);
}

listenToPrint(() => {
  document.querySelectorAll(".relief .gl-container canvas").forEach(copyRelief);
  const shown = stages().filter((stage) => stage.drawing && stage.size);
  for (const { element, shape } of shown) element.parentNode.style.setProperty("--shape", shape);
  for (const stage of shown) {
    const onScreen = { size: stage.size, em: stage.em };
    stage.resize(stage.element.getBoundingClientRect());
    if (stage.size) addCopy(stage.element, stage.size, (pen) => stage.paintWith(pen));
    Object.assign(stage, onScreen);
  }
});
