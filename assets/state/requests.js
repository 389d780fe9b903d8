// Sends the scene's pending changes to the server, in order, and shows the replies. A request
// takes all the movements of a drag so far, so a slow reply costs frames but builds no backlog.
// Over a network several requests of one drag are in flight. Their replies are taken in order.

import * as screen from "../canvas/screen.js";
import * as address from "./address.js";
import * as draft from "./draft.js";
import { notify, showBusy, showConnection } from "./notice.js";
import * as pacing from "./pacing.js";
import * as scene from "./scene.js";
import { post } from "./server.js";
import * as visits from "./visits.js";

const PAUSE_MS = 140; // a drag that is still for this long has paused
const RETRY_MS = 1000;

/** No request times out. One that keeps a newer change waiting for this long is aborted. */
const ABORT_MS = { refresh: 250, edit: 2000, action: 30_000 };

let wanted = null; // the next request: "picture", "everything" or null
const inFlight = []; // requests, the oldest first
let aborts = 0; // since the last reply; each doubles the wait, so a slow server still gets through
let earliest = 0; // the time before which no picture is requested
let sendTimer = 0;
let pauseTimer = 0;
let waiting = [];
let carry = {};
let hover = null;
let reachable = true;
let unfinished = false; // the last picture has work in progress

export const carried = () => carry;
export const isReachable = () => reachable;

/** Whether nothing is left to request, or to write to the address bar. */
export const isSettled = () => !(wanted || inFlight.length || pauseTimer || address.isDelayed());

/** Whether the picture is the present scene's, and complete. The player may be running. */
export const isFinished = () => (address.isCurrent() && !unfinished) || isSettled();

/** Resolves as soon as `condition()` holds. It is checked after each reply or failure. */
export const until = (condition) =>
  new Promise((resolve) => (condition() ? resolve() : waiting.push({ condition, resolve })));

function reportStatus() {
  document.body.toggleAttribute("data-settled", isSettled());
  waiting = waiting.filter(({ condition, resolve }) => !condition() || resolve());
}

function want(kind) {
  wanted = kind;
  reportStatus();
  queueMicrotask(send);
}

/** Request the picture alone now, and the rest when the movement pauses. */
export function requestPicture() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    pauseTimer = 0;
    want(isDragging3D() ? "picture" : "everything");
  }, PAUSE_MS);
  want("picture");
}

/** A 3-D view takes too long to redraw between two movements, so it waits for the release. */
const isDragging3D = () => scene.isHeld() && document.querySelector(".relief");

/** Request the picture, the controls, typeset formulas and the link. */
export function requestEverything() {
  clearTimeout(pauseTimer);
  pauseTimer = 0;
  want("everything");
}

/** Have the server change the scene, as by adding a method. Resolves to its refusal, if any. */
export const act = (name, value = null) =>
  actWithDetails(name, value).then((refused) => refused?.refusal);

/** Like `act`, but resolves to the whole refusal, which may have the position of a mistake. */
export const actWithDetails = (name, value) =>
  new Promise((resolve) => scene.enqueueAction({ name, value }, resolve));

export function setHover(at) {
  hover = at;
  want(wanted ?? "picture");
}

function sendAt(time) {
  sendTimer = setTimeout(send, time - performance.now());
}

/** Only a drag's own requests can be followed before they are answered. */
function mustWait() {
  const last = inFlight.at(-1);
  const canFollow = last?.moving && !last.failed && scene.isOneEdit();
  return inFlight.length >= (canFollow ? pacing.mostInFlight() : 1);
}

function send() {
  clearTimeout(sendTimer);
  if (mustWait()) {
    const [{ batch, controller }] = inFlight;
    if (!scene.hasNewerThan(batch)) return;
    const { abortAt } = inFlight.at(-1); // those that follow the first are lost with it
    return performance.now() < abortAt ? sendAt(abortAt) : controller.abort();
  }
  if (!wanted || !(scene.current() || scene.hasPending())) return;
  if (wanted === "picture" && performance.now() < earliest) return sendAt(earliest);
  const previous = inFlight.at(-1);
  const batch = scene.nextBatch();
  const moving = wanted === "picture" && !batch.action;
  const kind = batch.action ? "action" : batch.changes.length ? "edit" : "refresh";
  const request = {
    batch,
    moving,
    layers: screen.heldLayers(),
    controller: new AbortController(),
    abortAt: performance.now() + ABORT_MS[kind] * 2 ** aborts,
  };
  inFlight.push(request);
  earliest = performance.now() + pacing.spacing();
  wanted = null;
  showBusy(true);
  request.done = Promise.all([replyTo(request), previous?.done]).then(([reply]) =>
    take(request, reply),
  );
  send();
}

/** The reply, or null if the request was aborted or the server is out of reach. */
async function replyTo({ batch: { changes, ...fields }, moving, controller }) {
  const body = {
    ...fields,
    moving,
    held: scene.isHeld(),
    hover,
    carry,
    draft: draft.excerpt(draft.destination(fields), moving),
    ...screen.clientState(moving),
  };
  const alone = inFlight.length === 1;
  const began = performance.now();
  try {
    const response = await post("draw", body, controller.signal);
    if (moving) pacing.record(performance.now() - began, response.headers, alone);
    return await response.json();
  } catch {
    return null;
  }
}

async function take(request, reply) {
  if (request !== inFlight[0]) return; // it followed one that failed
  const { aborted } = request.controller.signal;
  request.failed = !reply || Boolean(reply.refusal);
  const dropped = request.failed ? inFlight.splice(1) : [];
  for (const { controller } of dropped) controller.abort();
  aborts = aborted ? aborts + 1 : 0;
  if (!aborted) await noteConnection(reply !== null);
  showBusy(Boolean(reply?.solving || (reply?.unfinished && !request.moving)));
  if (reply?.refusal) refuse(request.batch, reply);
  else if (reply) accept(request, reply);
  inFlight.shift();
  const isUnanswered = !reply || dropped.length || scene.hasPending();
  if (inFlight.length) showBusy(true);
  else if (isUnanswered) wanted ??= pauseTimer ? "picture" : "everything";
  reportStatus();
  send();
}

async function noteConnection(answered) {
  reachable = answered;
  showConnection(reachable);
  if (reachable) return;
  reportStatus();
  await new Promise((resume) => setTimeout(resume, RETRY_MS));
}

function accept({ batch, layers }, reply) {
  const edited = batch.changes.some(scene.isPending);
  if (edited || Object.keys(reply.patch).length) address.invalidate();
  const resumed = reply.scene && batch.action.name === "turn" && visits.resumed(reply.scene);
  if (reply.scene) {
    address.save();
    scene.replace(batch, resumed || reply.scene);
  } else {
    scene.confirm(batch, reply.patch);
  }
  // A link can lead to a step of the draft that the request did not bring.
  const own = draft.stepAt(reply.scene?.lesson);
  if (!reply.picture || resumed || (own && own !== draft.stepAt(draft.destination(batch)))) {
    wanted ??= "everything";
    return;
  }
  carry = reply.carry;
  unfinished = reply.unfinished;
  screen.showPicture(reply.picture, layers, edited);
  const lesson = (reply.scene ?? batch.scene).lesson;
  if (reply.picture.texts.goal?.[1] === "good") visits.markSolved(lesson);
  if (reply.layout && !scene.hasPending()) {
    screen.showLayout(reply.layout);
    address.show(reply.address);
  }
  if (!unfinished || pauseTimer) return;
  if (!isDragging3D()) wanted = "everything";
  else if (reply.solving) wanted ??= "picture";
}

/** Drop the refused changes, and say why. A page that has no scene yet opens on a simpler one. */
function refuse(batch, reply) {
  scene.reject(batch, reply);
  const fallback = !scene.current() && address.fallback(batch.action.value);
  if (fallback) act("open", fallback);
  if (scene.current() && batch.changes.length) wanted ??= "everything";
  notify(reply.refusal, { refusal: true });
}

scene.events.addEventListener("edit", ({ detail }) => {
  if (detail.startsGroup) notify(null);
  if (scene.isHeld()) requestPicture();
  else requestEverything();
});
scene.events.addEventListener("release", requestEverything);
address.events.addEventListener("change", reportStatus);
