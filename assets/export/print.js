// Printing. The page takes the width and colours of paper, and each stage gets a vector copy.

import { SvgPen } from "../canvas/paint/svg-pen.js";

const page = document.documentElement;
let screenTheme = null;
let clips = 0; // all the copies are in one document, so their ids must differ

/** Give a stage its copy of this size, which `paint(pen)` paints. */
export function addCopy(element, size, paint) {
  const pen = Object.assign(new SvgPen(size), { clips });
  paint(pen);
  clips = pen.clips;
  pen.root.classList.add("print-copy");
  element.append(pen.root);
}

function afterPrint() {
  if (!screenTheme) return;
  for (const copy of document.querySelectorAll(".print-copy")) copy.remove();
  page.classList.remove("printing");
  page.dataset.theme = screenTheme;
  screenTheme = null;
}

/** `addCopies` is called once the page is laid out for paper. */
export function listenToPrint(addCopies) {
  addEventListener("afterprint", afterPrint);
  addEventListener("beforeprint", () => {
    afterPrint();
    screenTheme = page.dataset.theme;
    page.dataset.theme = "light";
    page.classList.add("printing");
    addCopies();
  });
}
