// The address bar holds the scene. The tab's own storage holds it too, for scenes too large for
// a link, for edits made while the server was away, and for the way back from another page.

import * as scene from "./scene.js";
import { root } from "./server.js";

let shown = null; // the path and link that the server last gave

const pathOf = (url) => url.pathname.slice(root.length);
const linkOf = (url) => url.hash.slice(1);

/** The step is played in the browser alone, so it is added to the link here. */
function fragment() {
  const step = scene.read("step") ?? null;
  return shown.link && step !== null ? `${shown.link}&step=${step}` : shown.link;
}

export function show(address = shown) {
  if (!address) return;
  const moved = shown && address.path !== pathOf(location);
  shown = address;
  const url = `${root}${shown.path}${location.search}${shown.link && "#"}${fragment()}`;
  if (!location.href.endsWith(location.host + url)) {
    history[moved ? "pushState" : "replaceState"](null, "", url);
  }
  document.title = shown.title;
  keep();
}

export function keep() {
  if (!shown || scene.read("page") !== shown.page) return;
  try {
    const kept = { link: linkOf(location), scene: scene.current() };
    if (shown.path === pathOf(location)) {
      sessionStorage.setItem(root + shown.path, JSON.stringify(kept));
    }
  } catch {
    // Storage is denied in some iframes; the link still holds the scene.
  }
}

function keptAt(path) {
  try {
    return JSON.parse(sessionStorage.getItem(root + path));
  } catch {
    return null;
  }
}

/** What to open for a URL: the scene that this tab left there, unless the link names another. */
export function opening(url) {
  const path = pathOf(url);
  const link = linkOf(url);
  const kept = keptAt(path);
  return kept && (!link || link === kept.link) ? { path, scene: kept.scene } : { path, link };
}

export const blank = () => ({ path: pathOf(location) });

addEventListener("pagehide", keep);
