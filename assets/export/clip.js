// A video of the whole picture for a slide. It is painted on a canvas as a PNG is, and the
// browser's own encoder records that canvas.

import { CanvasPen } from "../canvas/paint/canvas-pen.js";
import { stageOf } from "../canvas/stage.js";
import * as player from "../controls/player.js";
import { notify } from "../state/notice.js";
import { isFinished, isReachable, until } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { boundsOf, paint, pictures, placedFrom } from "./pictures.js";

const SLIDE = { width: 1280, height: 720 }; // which a laptop can paint and encode in real time
const MOST_SECONDS = 180;
const FRAME_MS = 1000 / 30;
const STILL_MS = 200;
const HOLD_MS = 600; // for which the first and the last picture stand still
const WARM_UP_MS = 4000; // the longest wait for the encoder's first frame
const DRAIN_MS = 1000; // stopping drops the frames that a slow encoder has not reached
const BITS_PER_SECOND = 5e6;
const TYPES = ["video/mp4;codecs=avc1", "video/mp4", "video/webm"];

let recording = null; // an AbortController

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const caughtUp = () => until(() => isFinished() || !isReachable());
const newCanvas = () => Object.assign(document.createElement("canvas"), SLIDE);

/** The whole picture in the middle of a slide, and where its stages lie. Null if there is none. */
async function still() {
  const parts = pictures()[0]?.parts;
  if (!parts) return null;
  const { left, top, width, height } = boundsOf(parts);
  const ratio = Math.min(SLIDE.width / width, SLIDE.height / height);
  const size = { width: SLIDE.width / ratio, height: SLIDE.height / ratio };
  const place = placedFrom(left - (size.width - width) / 2, top - (size.height - height) / 2);
  const stages = parts
    .flatMap((part) => [...part.querySelectorAll("[data-stage]")])
    .map((element) => ({ stage: stageOf(element), box: place(element.getBoundingClientRect()) }));
  const canvas = newCanvas();
  await paint(new CanvasPen(canvas, size, ratio), parts, size, place);
  return { canvas, size, ratio, stages };
}

/** Words, formulas and 3-D views are slow to copy, so each frame repaints only the stages. */
class Camera {
  canvas = newCanvas();
  painted = [];

  /** A part that Dash replaces while it is copied fails, and the last still is kept. */
  async refresh() {
    this.still = (await still().catch(() => null)) ?? this.still;
  }

  /** Paint a frame if anything is new. Resolves once the browser has caught up with the painting. */
  async shoot() {
    const { canvas, size, ratio, stages } = this.still;
    const state = [canvas, ...stages.map(({ stage }) => stage.painted)];
    if (state.every((part, i) => part === this.painted[i])) return;
    this.painted = state;
    const pen = new CanvasPen(this.canvas, size, ratio);
    pen.cover(canvas);
    for (const { stage, box } of stages) {
      if (stage.isLive) pen.within(box, () => stage.paintWith(pen), true);
    }
    if (!document.hidden) await new Promise(requestAnimationFrame);
  }
}

/** Run `task` until the signal: at most every `ms`, and for at most `share` of the time. */
async function repeat(task, ms, share, signal) {
  while (!signal.aborted) {
    const before = performance.now();
    await task();
    const spent = performance.now() - before;
    await sleep(Math.max(ms, spent / share) - spent);
  }
}

/** Show the time so far, and stop at the limit. */
function showTime(signal) {
  const began = performance.now();
  const tick = () => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    const text = `Recording, ${clock(seconds)} of at most ${clock(MOST_SECONDS)}`;
    document.querySelector("#recording span").textContent = text;
    if (seconds < MOST_SECONDS) return;
    notify(`The clip ends here, at the limit of ${MOST_SECONDS / 60} minutes.`);
    stopRecording();
  };
  document.getElementById("recording").hidden = false;
  repeat(tick, 250, 1, signal);
}

/** Play to the end, unless the player is paused or the scene is left first. */
async function play(signal) {
  await sleep(HOLD_MS);
  if (signal.aborted) return;
  player.events.addEventListener("stop", stopRecording, { signal });
  scene.events.addEventListener("replace", stopRecording, { signal });
  player.play();
}

/** Resolves to the milliseconds that the first frame took, which tell how slow the encoder is. */
async function start(recorder) {
  const before = performance.now();
  recorder.start();
  await Promise.race([next(recorder, "start"), sleep(WARM_UP_MS)]);
  return performance.now() - before;
}

/** The recorded video, which is empty if the encoder failed. */
async function film(mimeType, ofPlayer, signal) {
  if (ofPlayer) player.commands.first();
  await caughtUp();
  const camera = new Camera();
  await camera.refresh();
  await camera.shoot();
  const stream = camera.canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  const chunks = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const stopped = next(recorder, "stop");
  recorder.onerror = stopRecording;
  const warmUp = start(recorder);
  showTime(signal);
  if (ofPlayer) warmUp.then(() => play(signal));
  const ended = new AbortController();
  repeat(() => camera.shoot(), FRAME_MS, 0.7, ended.signal);
  await repeat(() => camera.refresh(), STILL_MS, 0.2, signal);
  await Promise.race([caughtUp(), sleep(5 * HOLD_MS)]);
  for (let held = 0; held < HOLD_MS; held += STILL_MS) {
    await camera.refresh();
    await camera.shoot();
    await sleep(STILL_MS);
  }
  ended.abort();
  await sleep(DRAIN_MS + 2 * (await warmUp));
  recorder.stop();
  await stopped;
  for (const track of stream.getTracks()) track.stop();
  return new Blob(chunks);
}

/** Why no clip can be made now, if there is a reason. */
function obstacle(mimeType, ofPlayer) {
  const seconds = Math.ceil(player.duration() + (2 * HOLD_MS) / 1000);
  if (!mimeType || !HTMLCanvasElement.prototype.captureStream)
    return "This browser cannot record video. Try Chrome or Firefox, or export the animation as an HTML file.";
  if (recording) return "A clip is being recorded already. Stop that one first.";
  if (!pictures().length) return "There is no picture on this page.";
  if (ofPlayer && !player.duration())
    return "This picture has no steps to play. Record what you do next instead.";
  if (ofPlayer && seconds > MOST_SECONDS)
    return `At this speed the clip would last ${clock(seconds)}, and the limit is ${MOST_SECONDS / 60} minutes. Choose a higher speed in the player.`;
}

/** Record the player from its first step, or all that happens until Stop. A File, or nothing. */
export async function record(ofPlayer) {
  const mimeType = TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (ofPlayer) await caughtUp();
  const reason = obstacle(mimeType, ofPlayer);
  if (reason) return notify(reason, { refusal: true });
  notify(null);
  recording = new AbortController();
  const video = await film(mimeType, ofPlayer, recording.signal).catch(() => null);
  stopRecording();
  recording = null;
  if (!video?.size) return notify("The browser failed to encode the clip.", { refusal: true });
  const [type] = mimeType.split(";");
  return new File([video], `slopelab-clip.${type.split("/")[1]}`, { type });
}

export const isRecording = () => recording !== null;

export function stopRecording() {
  recording?.abort();
  document.getElementById("recording").hidden = true;
}
