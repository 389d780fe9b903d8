// The one way to the server. One request is in flight at a time and the latest input wins, so a
// slow answer costs frames but never builds a queue.

import * as screen from "../canvas/screen.js";
import * as address from "./address.js";
import { notify, showBusy, showConnection } from "./notice.js";
import * as scene from "./scene.js";
import { PATIENT_MS, post } from "./server.js";

const PAUSE_MS = 140; // a hand that is still for this long has paused
const FRAME_MS = 12; // a mouse can move far more often than a screen can show it
const BUSY_MS = 300;
const TIMEOUT_MS = 10_000;
const RETRY_MS = 1000;

const actions = [];
const waiting = [];
let changed = new Set();
let accepted = null; // the last scene that the server drew
let carry = {};
let unfinished = false; // the server has long work in hand, to go on with when the hand is off
let hover = null;
let wanted = null; // null, "moving" or "resting"
let flying = false;
let departed = 0;
let delay = 0;
let pause = 0;

/** Ask for the picture alone now, and for the rest when the hand pauses. */
export function askMoving() {
  wanted = "moving";
  clearTimeout(pause);
  pause = setTimeout(paused, PAUSE_MS);
  document.body.removeAttribute("data-settled");
  queueMicrotask(send);
}

/** A 3-D view takes too long to redraw between two movements, so it waits for the release. */
function paused() {
  if (!scene.isHeld() || !document.querySelector(".relief")) askResting();
}

/** Ask for everything: the picture, the controls, typeset formulas and the link. */
export function askResting() {
  wanted = "resting";
  clearTimeout(pause);
  pause = 0;
  document.body.removeAttribute("data-settled");
  queueMicrotask(send);
}

/** Have the server change the scene, as by adding a method. Resolves to its refusal, if any. */
export function act(name, value = null) {
  askResting();
  return new Promise((resolve) => actions.push({ action: { name, value }, resolve }));
}

/** Resolves once the address bar holds the scene as it is now, or the server proves to be away. */
export const caughtUp = () =>
  document.body.hasAttribute("data-settled") || new Promise((resolve) => waiting.push(resolve));

export const carried = () => carry;

export function point(at) {
  hover = at;
  wanted ??= "moving";
  document.body.removeAttribute("data-settled");
  queueMicrotask(send);
}

async function send() {
  if (flying || !wanted || (!scene.current() && !actions.length)) return;
  const early = departed + FRAME_MS - performance.now();
  clearTimeout(delay);
  if (wanted === "moving" && early > 0) {
    delay = setTimeout(send, early);
    return;
  }
  departed = performance.now();
  const request = {
    scene: scene.current(),
    changed: [...changed],
    action: actions[0]?.action ?? null,
    moving: wanted === "moving" && !actions.length,
    held: scene.isHeld(),
    hover,
    carry,
    ...screen.holdings(),
  };
  changed = new Set();
  wanted = null;
  flying = true;
  const slow = setTimeout(showBusy, BUSY_MS, true);
  const reply = await answerTo(request);
  clearTimeout(slow);
  showBusy(false);
  flying = false;
  if (reply && request.action) actions.shift().resolve(reply.refusal);
  if (actions.length) wanted = "resting";
  if (reply?.refusal) refuse(request, reply);
  else if (reply) accept(request, reply);
  document.body.toggleAttribute("data-settled", !wanted && !pause);
  if (!reply || reply.layout) for (const resolve of waiting.splice(0)) resolve();
  send();
}

/** The server's answer. If it is out of reach, the request is kept for another try. */
async function answerTo(request) {
  try {
    const response = await post("draw", request, request.action ? PATIENT_MS : TIMEOUT_MS);
    const reply = await response.json();
    showConnection(true);
    return reply;
  } catch {
    showConnection(false);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    changed = new Set([...request.changed, ...changed]);
    wanted ??= "resting";
    return null;
  }
}

/** Set `fields` in the scene, except those that the user has edited since `sent` left. */
function merge(fields, sent) {
  const now = scene.current();
  const untouched = Object.entries(fields).filter(([field]) => now[field] === sent[field]);
  if (untouched.length) scene.adopt({ ...now, ...Object.fromEntries(untouched) });
}

const isEdit = (request) => Boolean(request.action || request.changed.length);

function accept(request, reply) {
  if (reply.scene) {
    address.keep();
    scene.replace(reply.scene);
    changed.clear();
  } else {
    if (request.action && Object.keys(reply.patch).length) scene.remember();
    merge(reply.patch, request.scene);
  }
  accepted = reply.scene ?? { ...request.scene, ...reply.patch };
  ({ carry, unfinished } = reply);
  if (isEdit(request)) notify(null);
  screen.showPicture(reply.picture, isEdit(request));
  // Controls made for an older scene would jump back under the hand.
  if (reply.layout && !changed.size && !actions.length) {
    screen.showLayout(reply.layout);
    address.show(reply.address);
  }
  if (unfinished && !pause && !scene.isHeld()) wanted ??= "resting";
}

/** Say why, and go back to the last good scene. With none, open the page as it first is. */
function refuse(request, { refusal, position }) {
  notify(refusal, { refusal: true, sticky: !accepted });
  if (!accepted) {
    if (request.action.value.link || request.action.value.scene) act("open", address.blank());
    return;
  }
  merge(accepted, request.scene);
  screen.distrustLayout();
  const box = document.querySelector(`[data-path="${request.changed.at(-1)}"] input`);
  if (box && position !== undefined) {
    box.focus(); // the text stays, with the mistake selected
    box.setSelectionRange(position, position + 1);
  } else if (isEdit(request)) {
    wanted ??= "resting";
  }
}

scene.events.addEventListener("edit", ({ detail: path }) => {
  if (path) changed.add(path);
  if (scene.isHeld()) askMoving();
  else askResting();
});
scene.events.addEventListener("release", askResting);
