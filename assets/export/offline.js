// Runs an exported HTML file: the same stages and player, over pictures that the file holds.

import * as screen from "../canvas/screen.js";
import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";

const animation = JSON.parse(document.getElementById("film").textContent);

function show() {
  const step = scene.read("step") ?? Number.POSITIVE_INFINITY;
  const shot = animation.shots.findLast((one) => one.step <= step) ?? animation.shots[0];
  screen.showPicture({ ...shot.picture, layers: animation.layers }, false);
}

scene.setLocally(animation.scene);
player.mount();
player.events.addEventListener("step", show);
show();
