// The address bar holds the scene. Session storage holds it too, for scenes too large for a link,
// for edits made while the server was out of reach, and for the way back from another page.

import * as scene from "./scene.js";
import { root } from "./server.js";
import { load, store } from "./storage.js";

// WebKit throws after 100 writes to the history in 10 s. After a burst, they are spaced out.
const WRITE_MS = 300;
const BURST = 30;

/** Fires "change" when the address has been written, or a write has been delayed. */
export const events = new EventTarget();

// A course page reloads its iframes at their first address, so each keeps its scene under that.
const frameSource = window.parent === window ? "" : (history.state?.frameSource ?? location.href);

let shown = null; // the page, path, title and link that the server last gave
let stale = true;
let writeTimer = 0;
let writtenUntil = 0; // the time by which the writes so far would be done, at one per WRITE_MS

const pathOf = (url) => url.pathname.slice(root.length);
const linkOf = (url) => url.hash.slice(1);
const storageKey = (path) => frameSource + root + path;

export const isDelayed = () => writeTimer !== 0;

/** Whether `url()` is that of the present scene. */
export const isCurrent = () => !stale && !scene.hasPending();

export function invalidate() {
  stale = true;
}

/** The scene's URL. The step is played in the browser alone, so it is added to the link here. */
export function url() {
  const step = scene.read("step") ?? null;
  const fragment = shown.link && `#${shown.link}${step === null ? "" : `&step=${step}`}`;
  return new URL(root + shown.path + location.search + fragment, location);
}

export function show(address) {
  const moved = shown && address.path !== pathOf(location);
  shown = address;
  stale = false;
  document.title = shown.title;
  if (moved) history.pushState({ frameSource }, "", url());
  write();
}

export function write() {
  cancelWrite();
  if (isCurrent() && url().href !== location.href) {
    const now = performance.now();
    const wait = writtenUntil - BURST * WRITE_MS - now;
    if (wait > 0) {
      writeTimer = setTimeout(write, wait);
    } else {
      writtenUntil = Math.max(writtenUntil, now) + WRITE_MS;
      history.replaceState({ frameSource }, "", url());
    }
  }
  if (!writeTimer) save();
  events.dispatchEvent(new Event("change"));
}

function cancelWrite() {
  clearTimeout(writeTimer);
  writeTimer = 0;
}

export function save() {
  if (!shown || scene.read("page") !== shown.page) return;
  const link = linkOf(shown.path === pathOf(location) ? location : url());
  store("sessionStorage", storageKey(shown.path), { link, scene: scene.current() });
}

/** What to open for a URL: the scene that this tab left there, unless the link names another. */
export function opening(target) {
  const path = pathOf(target);
  const link = linkOf(target);
  const saved = load("sessionStorage", storageKey(path));
  const resumes = saved && (!link || link === saved.link || target.href === frameSource);
  return { path, link, scene: resumes ? saved.scene : null };
}

/** What to try when an opening is refused: the link without the saved scene, then the bare page. */
export const fallback = ({ path, link, scene: saved }) =>
  saved ? { path, link } : link && { path };

addEventListener("pagehide", save);
addEventListener("popstate", cancelWrite);
