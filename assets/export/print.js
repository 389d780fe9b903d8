// Printing. The page takes the width and colours of paper, and each stage gets a vector copy.

import { SvgPen } from "../canvas/paint/svg-pen.js";
import { stages } from "../canvas/stage.js";

const page = document.documentElement;
let screenTheme = null;

export function prepareToPrint() {
  afterPrint();
  screenTheme = page.dataset.theme;
  page.dataset.theme = "light";
  page.classList.add("printing");
  const shown = stages().filter((stage) => stage.drawing);
  // Each stage keeps its shape, since the server has drawn for that.
  for (const { element, shape } of shown)
    element.parentNode.style.setProperty("--shape", shape ?? null);
  // All are measured before any is painted, or the browser would lay out a book for each.
  const onScreen = shown.map(({ size, em }) => ({ size, em }));
  for (const stage of shown) stage.resize(stage.element.getBoundingClientRect());
  let clips = 0; // all the copies are in one document, so their ids must differ
  for (const stage of shown.filter(({ size }) => size)) {
    const pen = Object.assign(new SvgPen(stage.size), { clips });
    stage.paintWith(pen);
    clips = pen.clips;
    pen.root.classList.add("print-copy");
    stage.element.append(pen.root);
  }
  for (const [i, stage] of shown.entries()) Object.assign(stage, onScreen[i]);
}

function afterPrint() {
  if (!screenTheme) return;
  for (const copy of document.querySelectorAll(".print-copy")) copy.remove();
  page.classList.remove("printing");
  page.dataset.theme = screenTheme;
  screenTheme = null;
}

addEventListener("afterprint", afterPrint);
