// Runs an exported HTML file. Its figures are painted as they come into view, and the one player
// moves to the figure that is asked to play.

import * as player from "../controls/player.js";
import * as scene from "../state/scene.js";
import { Film } from "./film.js";
import { prepareToPrint } from "./print.js";

const films = new Map(); // by figure
const inView = new Set(); // of figures
const controls = Object.assign(document.createElement("div"), { className: "player" });
const buttons = new Map(); // by film: what stands in for the player
const scrolls = new IntersectionObserver(onScroll, { rootMargin: "100% 0px" });
let playing = null;

/** What `packed` in dashboard/exports/document.py has put into the file. */
async function unpacked(element) {
  const { body } = await fetch(`data:;base64,${element.textContent}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
}

function givePlayerTo(film) {
  if (playing) controls.replaceWith(buttons.get(playing));
  playing = film;
  buttons.get(film).replaceWith(controls);
  scene.setLocally({ step: film.step });
  scene.events.dispatchEvent(new Event("replace")); // which stops the player
  player.mount();
  player.setRange(film.last, false);
}

function offerPlayer(film) {
  const room = film.figure.querySelector(".player");
  if (!room || !film.last) return room?.remove();
  const button = Object.assign(document.createElement("button"), { className: "button to-play" });
  button.textContent = "Play";
  button.onclick = () => {
    givePlayerTo(film);
    player.commands.play();
    controls.querySelector(".play").focus();
  };
  room.replaceWith(button);
  buttons.set(film, button);
}

function followPlayer() {
  if (!playing || playing.step === player.now()) return;
  playing.step = player.now();
  playing.show();
}

async function load(group) {
  const data = await unpacked(group.querySelector("[data-packed]"));
  for (const [i, figure] of group.querySelectorAll("[data-film]").entries()) {
    const film = new Film(figure, data.films[i], data.layers);
    films.set(figure, film);
    offerPlayer(film);
    scrolls.observe(figure);
  }
}

function onScroll(entries) {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](target);
    films.get(target)[isIntersecting ? "show" : "release"]();
  }
}

/** book.css scales down a formula that has more ems than its column. */
function measureFormulas() {
  const formulas = [...document.querySelectorAll(".display math")];
  const ems = formulas.map((one) => one.scrollWidth / parseFloat(getComputedStyle(one).fontSize));
  for (const [i, formula] of formulas.entries()) formula.style.setProperty("--ems", ems[i]);
}

async function start() {
  await Promise.all(["Inter", "Slopelab Math"].map((font) => document.fonts.load(`1em "${font}"`)));
  measureFormulas();
  // The lesson that the address names comes first.
  const named = document.querySelector(":target")?.closest("[data-films]") ?? [];
  for (const group of new Set([named, ...document.querySelectorAll("[data-films]")].flat())) {
    await load(group);
  }
  if (films.size === 1 && buttons.size) givePlayerTo(...films.values());
  document.body.dataset.settled = "";
}

scene.events.addEventListener("change", () => queueMicrotask(followPlayer));
document
  .querySelector("[data-print]")
  ?.addEventListener("click", () => started.then(() => print()));
addEventListener("beforeprint", () => {
  for (const film of films.values()) film.show();
  prepareToPrint();
  for (const [figure, film] of films) if (!inView.has(figure)) film.release();
});
const started = start();
