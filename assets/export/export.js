// Share and Export: the link, files that the server writes, and the list of pictures.

import * as screen from "../canvas/screen.js";
import * as address from "../state/address.js";
import * as draft from "../state/draft.js";
import { carried, isFinished, isReachable, isSettled, until } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { request } from "../state/server.js";
import { isRecording, record, stopRecording } from "./clip.js";
import { pictureOf, pictures } from "./pictures.js";

const THIS_COMPUTER = /^(localhost|127\.|0\.0\.0\.0$|\[::1\]$)/;

/** Download a file, unless its making was refused. */
export function save(file) {
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function exported(kind) {
  const isReady = kind === "scene" ? () => !scene.hasPending() : isFinished;
  await until(() => isReady() || !isReachable());
  const { shapes, theme } = screen.clientState();
  const body = { scene: scene.current(), shapes, theme, carry: carried() };
  if (kind === "handout" && draft.stepAt(scene.read("lesson"))) body.draft = draft.whole();
  return request(`export/${encodeURIComponent(kind)}`, body);
}

/** Copy text that is still to come, or nothing for null. Safari allows it only during the click. */
async function copy(promised) {
  const blob = promised.then((text) =>
    text ? new Blob([text], { type: "text/plain" }) : Promise.reject(),
  );
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return (await promised) && document.execCommand("copy"); // plain HTTP has no clipboard API
  }
}

/** Open a dialog now, and show and copy its text when that comes. Resolves to the text, or null. */
async function offer(dialog, promised) {
  const field = dialog.querySelector("input, textarea");
  const status = dialog.querySelector("[data-part=status]");
  Object.assign(field, { value: "", hidden: true });
  status.textContent = "Waiting for the server. Nothing has been copied yet.";
  dialog.showModal();
  const shown = promised.then((text) => {
    if (!text || !dialog.open) return null;
    Object.assign(field, { value: text, hidden: false });
    field.focus();
    field.select();
    return text;
  });
  const copied = await copy(shown);
  if (await shown)
    status.textContent = copied ? "It is on the clipboard." : "Press Ctrl+C to copy it.";
  return shown;
}

/** The present scene's link, without the options that are about this screen, or null. */
async function link() {
  await until(() => address.isCurrent() || isSettled());
  const url = address.isCurrent() && address.url();
  if (!url?.hash) return null;
  for (const option of ["present", "embed"]) url.searchParams.delete(option);
  return url.href;
}

async function share() {
  const dialog = document.getElementById("share");
  const [status, caveat] = dialog.querySelectorAll("[data-part]");
  const image = dialog.querySelector("img");
  image.removeAttribute("src");
  caveat.textContent = THIS_COMPUTER.test(location.hostname)
    ? "This address works only on this computer. To serve a room, start slopelab with --host 0.0.0.0."
    : "";
  const url = await offer(dialog, link());
  if (url) {
    const code = await request("qr", url);
    if (code?.image) image.src = code.image;
    else if (code) status.textContent += " It is too long for a QR code.";
  } else if (address.isCurrent()) {
    status.textContent = "This scene is too large for a link. Save it as a file, and send that.";
    caveat.textContent = "Dropping the file on any Slopelab page opens it.";
  } else {
    status.textContent =
      "The server cannot draw this scene, so it has no link. Undo the last change.";
  }
}

const saveClip = (ofPlayer) => record(ofPlayer).then(save);

export const commands = {
  share,
  saveClip,
  toggleClip: () => (isRecording() ? stopRecording() : saveClip(false)),
  download: (kind) => exported(kind).then(save),
  async copyScript(title) {
    const dialog = document.getElementById("script");
    const script = exported(title).then((file) => file?.text());
    if (!(await offer(dialog, script))) dialog.close();
  },
  async savePicture([index, format]) {
    await until(isFinished);
    await new Promise(requestAnimationFrame); // for Dash to render the last reply
    if (pictures()[index]) save(await pictureOf(pictures()[index], format));
  },
};

function listPictures() {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const rows = pictures().map(({ title }, index) => {
    const row = make("div", { className: "row" });
    row.append(make("span", { textContent: title }));
    for (const format of ["png", "svg"]) {
      const textContent = format.toUpperCase();
      const ariaLabel = `${title} as ${textContent}`;
      const button = row.appendChild(make("button", { className: "item", textContent, ariaLabel }));
      button.dataset.command = "savePicture";
      button.dataset.value = JSON.stringify([index, format]);
    }
    return row;
  });
  document.getElementById("picture-items").replaceChildren(...rows);
}

export function listenToExportMenu() {
  addEventListener("click", ({ target }) => target.closest("header summary") && listPictures());
}
