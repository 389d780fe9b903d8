// Share and Export: the link, files that the server writes, and the list of pictures.

import * as screen from "../canvas/screen.js";
import { carried, caughtUp } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { request } from "../state/server.js";
import { pictureOf, pictures } from "./pictures.js";

const THIS_COMPUTER = /^(localhost|127\.|0\.0\.0\.0$|\[::1\]$)/;

function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function exported(kind) {
  const { shapes, theme } = screen.holdings();
  const ask = { scene: scene.current(), shapes, theme, carry: carried() };
  return request(`export/${encodeURIComponent(kind)}`, ask);
}

/** Show text in a dialog's field and copy it. The clipboard's API is missing on plain HTTP. */
async function offer(dialog, text) {
  const field = dialog.querySelector("input, textarea");
  Object.assign(field, { value: text, hidden: false });
  dialog.showModal();
  field.select();
  const copied = await (navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  dialog.querySelector("[data-part=status]").textContent = copied
    ? "It is on the clipboard."
    : "Press Ctrl+C to copy it.";
}

async function share() {
  await caughtUp();
  const dialog = document.getElementById("share");
  const [status, caveat] = dialog.querySelectorAll("[data-part]");
  const image = dialog.querySelector("img");
  image.removeAttribute("src");
  caveat.textContent = THIS_COMPUTER.test(location.hostname)
    ? "This address works only on this computer. To serve a room, start slopelab with --host 0.0.0.0."
    : "";
  if (!location.hash) {
    status.textContent = "This scene is too large for a link. Save it as a file, and send that.";
    caveat.textContent = "Dropping the file on any Slopelab page opens it.";
    dialog.querySelector("input").hidden = true;
    return dialog.showModal();
  }
  await offer(dialog, location.href);
  const code = (await request("qr", location.href))?.image;
  if (code) image.src = code;
  else status.textContent += " It is too long for a QR code.";
}

export const commands = {
  share,
  async download(kind) {
    const file = await exported(kind);
    if (file) save(file);
  },
  async copyScript() {
    const file = await exported("python");
    if (file) offer(document.getElementById("script"), await file.text());
  },
  async savePicture([index, format]) {
    save(await pictureOf(pictures()[index], format));
  },
};

function listPictures() {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const rows = pictures().map(({ title }, index) => {
    const buttons = ["png", "svg"].map((format) => {
      const textContent = format.toUpperCase();
      const ariaLabel = `${title} as ${textContent}`;
      const button = make("button", { className: "item", textContent, ariaLabel });
      Object.assign(button.dataset, {
        command: "savePicture",
        value: JSON.stringify([index, format]),
      });
      return button;
    });
    const row = make("div", { className: "row" });
    row.append(make("span", { textContent: title }), ...buttons);
    return row;
  });
  document.getElementById("picture-items").replaceChildren(...rows);
}

export function listenToExportMenu() {
  addEventListener("click", ({ target }) => target.closest("header summary") && listPictures());
}
