// Brings a file to the server, whether it was chosen, dropped or pasted, and previews its columns.
// The file stays in this tab: only the points in the chosen columns enter the scene.

import { notify } from "../state/notice.js";
import { act } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { post, request } from "../state/server.js";

const picker = document.getElementById("file");
const dialog = document.getElementById("preview");
const part = (name) => dialog.querySelector(`[data-part=${name}]`);
const lists = [...dialog.querySelectorAll("select")];
const seed = dialog.querySelector("input");

let opened = null; // the upload that the present points came from
let previewed = null;

const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([blob]));
  });

async function take(file, purpose) {
  const most = Number(picker.dataset.mostBytes);
  const refuse = (why) => notify(`Cannot read ${file.name}. ${why}`, { refusal: true });
  if (file.size > most) return refuse(`It is over ${most / 2 ** 20} MB, which is the limit.`);
  const data = await inBase64(file).catch(() => refuse("It is a folder, or it is locked."));
  if (data === undefined) return;
  const upload = { name: file.name, data, second: purpose === "second" };
  if (purpose === "preview") preview(upload);
  else open(upload);
}

/** Open a file. If that is refused and it has a table, other columns or a sample may do. */
async function open(upload) {
  if (await act("open_file", upload)) {
    const table = await (await post("preview", upload)).json();
    if (!table.refusal && (table.sample || !table.usable)) show(upload, table);
  } else if (!upload.second) {
    opened = upload;
  }
}

async function preview(upload) {
  const table = await request("preview", upload);
  if (table) show(upload, table);
}

function show(upload, { names, rows, columns, summary, usable, sample }) {
  previewed = upload;
  const chosen = columns ?? [0, Math.min(1, names.length - 1), null];
  for (const [i, list] of lists.entries()) {
    const none = i === 2 ? [new Option("none", "null")] : [];
    list.replaceChildren(...names.map((name, j) => new Option(name, j)), ...none);
    list.value = String(chosen[i]);
  }
  const table = dialog.querySelector("table");
  table.replaceChildren();
  for (const [i, cells] of [names, ...rows].entries()) {
    const cell = (textContent, j) =>
      Object.assign(document.createElement(i ? "td" : "th"), {
        textContent,
        className: chosen.includes(j) ? "chosen" : "",
      });
    table.insertRow().append(...cells.map(cell));
  }
  part("name").textContent = upload.name;
  part("status").textContent = summary;
  part("status").dataset.tone = usable ? "plain" : "bad";
  seed.parentElement.hidden = !sample;
  const confirm = dialog.querySelector("[value=open]");
  Object.assign(confirm, { disabled: !usable, textContent: sample ? "Open a sample" : "Open" });
  notify(null);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
}

const withColumns = () => ({ ...previewed, columns: lists.map((list) => JSON.parse(list.value)) });

function pick(purpose) {
  picker.value = "";
  picker.onchange = () => picker.files[0] && take(picker.files[0], purpose);
  picker.click();
}

export const commands = {
  openFile: pick,
  chooseColumns() {
    // After a reload, or from a link, the tab has the points but not their file.
    if (opened?.name === scene.read("source.name")) preview(opened);
    else pick("preview");
  },
};

function paste({ target, clipboardData }) {
  const text = clipboardData.getData("text/plain");
  if (target.matches?.("input[type=text], textarea") || !scene.read("points")) return;
  const file = text ? new File([text], "the pasted cells") : clipboardData.files[0];
  if (file) take(file);
}

export function listenForFiles() {
  picker.onchange = () => picker.files[0] && take(picker.files[0]);
  addEventListener("paste", paste);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  for (const list of lists) list.onchange = () => preview(withColumns());
  dialog.onclose = () => {
    if (dialog.returnValue !== "open") return;
    open({ ...withColumns(), seed: seed.parentElement.hidden ? null : Number(seed.value) });
  };
}
