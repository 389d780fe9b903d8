// Runs an exported HTML file: the same stages and player, over pictures that the file holds.

import * as screen from "../canvas/screen.js";
import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";

const film = JSON.parse(document.getElementById("film").textContent);

function show() {
  const step = scene.read("step") ?? Number.POSITIVE_INFINITY;
  const shot = film.shots.findLast((one) => one.step <= step) ?? film.shots[0];
  screen.showPicture({ ...shot.picture, layers: film.layers }, false);
}

scene.setLocally(film.scene);
player.mount();
player.events.addEventListener("step", show);
show();
