// How the page is shown: light or dark, presented, or embedded. None of it is part of a scene.

import { paintCovers } from "../canvas/covers.js";
import { stopAnnotating } from "../canvas/pointer/annotate.js";
import * as screen from "../canvas/screen.js";
import { repaint } from "../canvas/stage.js";
import { requestEverything } from "../state/requests.js";
import * as scene from "../state/scene.js";

const EDGE = 8; // pixels

const page = document.documentElement;
const options = new URLSearchParams(location.search);

function setTheme(theme) {
  page.dataset.theme = theme;
  repaint();
  paintCovers();
}

function savedTheme() {
  try {
    return localStorage.getItem("slopelab-theme");
  } catch {
    return null; // storage is denied in some iframes
  }
}

/** While presenting, the top bar shows when the pointer reaches the top edge, or it has the focus. */
function revealHeader({ target, clientY, buttons }) {
  if (buttons || !page.classList.contains("presenting")) return;
  page.classList.toggle("with-header", clientY < EDGE || Boolean(target.closest?.("header")));
}

function hideHeader() {
  page.classList.remove("with-header");
  if (document.activeElement.closest("header")) document.activeElement.blur();
}

function present(on) {
  if (on) hideHeader();
  else stopAnnotating();
  page.classList.toggle("presenting", on);
  page.classList.remove("with-controls");
  screen.measureFont();
  requestEverything(); // the server sets the type of a 3-D view
  if (on)
    page.requestFullscreen?.().catch(() => {}); // without it, the window is filled instead
  else if (document.fullscreenElement) document.exitFullscreen();
}

let tabIsOpening = false;

function noteTabClick({ target }) {
  tabIsOpening = Boolean(target.closest('.tabs [aria-pressed="false"]'));
}

/** Where the page scrolls, a tab that the user opens is brought into view once it is rendered. */
function revealTab() {
  if (!tabIsOpening || screen.renderedScene().tab !== scene.read("tab")) return;
  tabIsOpening = false;
  if (page.scrollHeight > innerHeight + 1) document.querySelector(".tab-bar")?.scrollIntoView();
}

export function restore() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((options.get("theme") ?? savedTheme() ?? preferred) === "dark" ? "dark" : "light");
  page.classList.toggle("embedded", options.has("embed"));
  page.classList.toggle("presenting", options.has("present"));
  screen.measureFont();
  addEventListener("click", noteTabClick, { capture: true });
  screen.events.addEventListener("render", () => requestAnimationFrame(revealTab));
  addEventListener("pointermove", revealHeader);
  addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
}

export const commands = {
  theme() {
    setTheme(page.dataset.theme === "dark" ? "light" : "dark");
    requestEverything(); // a 3-D view is coloured by the server
    if (!options.has("embed")) localStorage.setItem("slopelab-theme", page.dataset.theme);
  },
  present: () => present(!page.classList.contains("presenting")),
  hideHeader,
  stopPresenting: () => present(false),
  controls: () => page.classList.toggle("with-controls"),
  help: () => document.getElementById("keys").showModal(),
};
