// How the page is shown: light or dark, presented, or embedded. None of it is part of a scene.

import { repaint } from "../canvas/stage.js";
import { askResting } from "../state/requests.js";

const page = document.documentElement;
const options = new URLSearchParams(location.search);

function setTheme(theme) {
  page.dataset.theme = theme;
  repaint();
}

function savedTheme() {
  try {
    return localStorage.getItem("slopelab-theme");
  } catch {
    return null; // storage is denied in some iframes
  }
}

function present(on) {
  page.classList.toggle("presenting", on);
  page.classList.remove("with-controls");
  if (on)
    page.requestFullscreen?.().catch(() => {}); // without it, the window is filled instead
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function restore() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((options.get("theme") ?? savedTheme() ?? preferred) === "dark" ? "dark" : "light");
  page.classList.toggle("embedded", options.has("embed"));
  page.classList.toggle("presenting", options.has("present"));
  addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
}

export const commands = {
  theme() {
    setTheme(page.dataset.theme === "dark" ? "light" : "dark");
    askResting(); // a 3-D view is coloured by the server
    if (!options.has("embed")) localStorage.setItem("slopelab-theme", page.dataset.theme);
  },
  present: () => present(!page.classList.contains("presenting")),
  stopPresenting: () => present(false),
  controls: () => page.classList.toggle("with-controls"),
  help: () => document.getElementById("keys").showModal(),
};
