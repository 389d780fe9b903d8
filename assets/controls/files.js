// Brings a file to the server, whether it was chosen, dropped or pasted, and previews its columns.
// The file stays in this tab: only the points in the chosen columns enter the scene.

import * as address from "../state/address.js";
import { notify } from "../state/notice.js";
import { act } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { post, request } from "../state/server.js";
import { load, store } from "../state/storage.js";
import { openLesson } from "./builder.js";

const picker = document.getElementById("file");
const dialog = document.getElementById("preview");
const part = (name) => dialog.querySelector(`[data-part=${name}]`);
const lists = [...dialog.querySelectorAll("select")];
const seed = dialog.querySelector("form input");

const MOST_KEPT = 20;
const LONGEST_STORED = 2 ** 19; // characters; the rest of the tab's storage is for its scene
const kept = new Map(); // the files that were opened, by their digest
let previewed = null;
let latest = 0; // counts previews, so that a late answer cannot replace a newer one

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
  const upload = { name: file.name, data };
  if (/\.toml(\.txt)?$/i.test(file.name)) openLesson(upload);
  else if (purpose === "second") open({ ...upload, ...presentColumns(), second: true });
  else if (purpose !== "preview") open(upload);
  else preview(file.name === scene.read("source.name") ? asItWasRead(upload) : upload);
}

const presentColumns = () => ({ source: scene.read("source"), names: scene.read("points.names") });

function asItWasRead(upload) {
  const { sheet, decimal, seed } = scene.read("source");
  return { ...upload, ...presentColumns(), sheet: sheet || null, decimal, seed };
}

/** Keep the file of the present points for Columns…, across a reload too if it is small. */
function keep({ name, data }) {
  const digest = scene.read("source.digest");
  if (!digest || scene.read("source.name") !== name) return;
  kept.set(digest, data);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  if (data.length <= LONGEST_STORED) store("sessionStorage", "file", { [digest]: data });
}

const keptFile = (digest) => kept.get(digest) ?? load("sessionStorage", "file")?.[digest];

function forThisPage(upload) {
  const labelled = document.getElementById("toolbar")?.dataset.labelled !== "false";
  return { ...upload, labelled };
}

/** Open a file. If that is refused, an answer, other columns or a sample may do. */
async function open(upload) {
  if (await act("open_file", upload)) {
    const reply = await post("preview", forThisPage(upload)).catch(() => null);
    const table = await reply?.json();
    if (table?.asks) show(upload, table);
  } else if (!upload.second) {
    keep(upload);
  }
}

async function preview(upload) {
  const turn = ++latest;
  dialog.querySelector("[value=open]").disabled = true;
  const table = await request("preview", forThisPage(upload));
  if (table && turn === latest) show(upload, table);
}

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

/** A question's readings, side by side. Another sheet has other columns. */
function questionGroup({ text, argument, readings, answer }) {
  const choices = readings.map(([value, reading]) => {
    const columns = argument === "sheet" ? null : previewed.columns;
    const onchange = () => preview({ ...previewed, columns, [argument]: value });
    const checked = value === answer;
    const radio = element("input", { type: "radio", name: argument, value, checked, onchange });
    return element("label", {}, radio, reading);
  });
  return element("fieldset", {}, element("legend", {}, text), ...choices);
}

function showTable(names, rows, chosen) {
  for (const [i, list] of lists.entries()) {
    const none = i === 2 ? [new Option("none", "null")] : [];
    list.replaceChildren(...names.map((name, j) => new Option(name, j)), ...none);
    list.value = String(chosen[i]);
  }
  const row = (tag, cells) => {
    const cell = (text, j) => element(tag, { className: chosen.includes(j) ? "chosen" : "" }, text);
    return element("tr", {}, ...cells.map(cell));
  };
  const body = rows.map((cells) => row("td", cells));
  dialog.querySelector("table").replaceChildren(element("tbody", {}, row("th", names), ...body));
  part("columns").hidden = part("table").hidden = !names.length;
}

function show(upload, { names, rows, columns, questions, summary, usable, sample }) {
  previewed = upload;
  const focused = document.activeElement?.name;
  showTable(names, rows, columns ?? [0, Math.min(1, names.length - 1), null]);
  part("questions").replaceChildren(...questions.map(questionGroup));
  part("questions").hidden = !questions.length;
  if (focused)
    part("questions")
      .querySelector(`[name="${CSS.escape(focused)}"]:checked`)
      ?.focus();
  part("name").textContent = upload.name;
  part("status").textContent = summary;
  const unanswered = questions.some(({ answer }) => answer === null);
  part("status").dataset.tone = usable || unanswered ? "plain" : "bad";
  seed.parentElement.hidden = !sample;
  const confirm = dialog.querySelector("[value=open]");
  Object.assign(confirm, { disabled: !usable, textContent: sample ? "Open a sample" : "Open" });
  notify(null);
  dialog.returnValue = "";
  if (dialog.open) return;
  seed.value = upload.seed ?? 0;
  dialog.showModal();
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
    // From a link, the tab has the points but not their file.
    const data = keptFile(scene.read("source.digest"));
    if (data) preview(asItWasRead({ name: scene.read("source.name"), data }));
    else pick("preview");
  },
};

function paste({ target, clipboardData }) {
  const text = clipboardData.getData("text/plain");
  if (target.matches?.("input[type=text], textarea") || !scene.read("points")) return;
  const file = text ? new File([text], "the pasted cells") : clipboardData.files[0];
  if (file) take(file);
}

/** `slopelab FILE` opens the address ?file for a file that the user must answer a question about. */
function openCommandsFile() {
  history.replaceState(history.state, "", location.pathname); // a reload is not to ask again
  const fetchAndOpen = async () => {
    const upload = await request("file");
    if (upload) open(upload);
  };
  address.events.addEventListener("change", fetchAndOpen, { once: true });
}

export function listenForFiles() {
  if (location.search === "?file") openCommandsFile();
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
    latest++;
    if (dialog.returnValue !== "open") return;
    open({ ...withColumns(), seed: seed.parentElement.hidden ? null : Number(seed.value) });
  };
}
