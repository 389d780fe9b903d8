// Prints the live page. Each stage keeps its shape, since the server has drawn for that.

import { stages } from "../canvas/stage.js";
import { addCopy, listenToPrint } from "./print.js";

listenToPrint(() => {
  const shown = stages().filter((stage) => stage.drawing && stage.size);
  for (const { element, shape } of shown) element.parentNode.style.setProperty("--shape", shape);
  for (const stage of shown) {
    const onScreen = { size: stage.size, em: stage.em };
    stage.resize(stage.element.getBoundingClientRect());
    if (stage.size) addCopy(stage.element, stage.size, (pen) => stage.paintWith(pen));
    Object.assign(stage, onScreen);
  }
});
