// Play, pause, step and scrub. Paths carry their step numbers, so none of this needs the server.

import * as scene from "../state/scene.js";

const SPEEDS = [1, 2, 5, 10, 30, 60, 240];
const ICONS = {
  first: "M4 3h2v10H4zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5 3v10l7-5z",
  last: "M10 3h2v10h-2zM3 3v10l7-5z",
};

/** Fires "step" whenever the whole step changes, and "stop" when it comes to rest. */
export const events = new EventTarget();

let last = 0;
let speed = 5;
let playing = null; // the fractional step, while playing
let nextFrame = 0;
let followed = false;

/** The step shown: fractional while playing, and the last one when the scene names none. */
export const now = () => Math.min(playing ?? scene.read("step") ?? last, last);

/** Whether the picture has parts that the server must draw anew for each step. */
export const isFollowed = () => followed;

/** The seconds that it takes to play all the steps. */
export const duration = () => last / speed;

export function setRange(steps, follows) {
  last = steps;
  followed = follows;
  display();
}

function goTo(step) {
  const whole = step >= last ? null : Math.max(0, Math.floor(step));
  const moved = whole !== scene.read("step");
  scene.setLocally({ step: whole });
  if (moved) events.dispatchEvent(new Event("step"));
}

function stopAt(step) {
  playing = null;
  goTo(step);
  events.dispatchEvent(new Event("stop"));
}

export function play() {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let position = now() >= last ? 0 : now();
  let before = null;
  playing = position;
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(function advance(time) {
    if (playing === null) return;
    position += (speed * (time - (before ?? time))) / 1000;
    before = time;
    if (position >= last) return stopAt(last);
    playing = reducedMotion ? Math.floor(position) : position;
    goTo(playing);
    nextFrame = requestAnimationFrame(advance);
  });
}

export const commands = {
  first: () => stopAt(0),
  back: () => stopAt(Math.ceil(now()) - 1),
  play: () => (playing === null ? play() : stopAt(now())),
  forward: () => stopAt(now() + 1),
  last: () => stopAt(last),
};

const button = (name, label) => `
  <button type="button" class="icon ${name}" data-play="${name}" aria-label="${label}"
    title="${label}"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>
  </button>`;

/** Build the player where the page has left room for it. The offline export uses it too. */
export function mount() {
  const player = document.querySelector(".player:empty");
  if (!player) return;
  player.innerHTML = `
    ${button("first", "First step")}${button("back", "Step back")}${button("play", "Play")}
    ${button("forward", "Step forward")}${button("last", "Last step")}
    <input type="range" min="0" aria-label="Step"><span class="count"></span>
    <select aria-label="Speed">
      ${SPEEDS.map((rate) => `<option value="${rate}">${rate} / s</option>`).join("")}
    </select>`;
  const [scrubber, speeds] = player.querySelectorAll("input, select");
  speeds.value = speed;
  speeds.onchange = () => {
    speed = Number(speeds.value);
  };
  scrubber.oninput = () => {
    playing = null;
    goTo(scrubber.valueAsNumber);
  };
  scrubber.onchange = () => stopAt(now());
  player.onclick = ({ target }) => commands[target.closest("[data-play]")?.dataset.play]?.();
  display();
}

let displayed = null;

function display() {
  const scrubber = document.querySelector(".player input");
  const step = Math.floor(now());
  const state = [scrubber, step, last, playing === null];
  if (!scrubber || state.every((part, i) => part === displayed?.[i])) return;
  displayed = state;
  Object.assign(scrubber, { max: last, value: step });
  scrubber.nextElementSibling.textContent = `step ${step} of ${last}`;
  scrubber.toggleAttribute("data-at-start", step === 0 && last > 0);
  const toggle = document.querySelector(".player .play");
  toggle.title = toggle.ariaLabel = playing === null ? "Play" : "Pause";
  toggle.querySelector("path").setAttribute("d", playing === null ? ICONS.play : ICONS.pause);
}

scene.events.addEventListener("change", display);
scene.events.addEventListener("replace", () => {
  playing = null;
  display();
});
