// The panel in which scenes are collected into a lesson. Its markup is components/builder.html.

import { save } from "../export/export.js";
import * as draft from "../state/draft.js";
import { notify } from "../state/notice.js";
import { act, isReachable, requestEverything, until } from "../state/requests.js";
import * as scene from "../state/scene.js";
import { request } from "../state/server.js";
import * as visits from "../state/visits.js";
import * as display from "./display.js";

const panel = document.getElementById("builder");
const question = document.getElementById("replace-draft");
const list = panel.querySelector("ol");
const part = (name) => panel.querySelector(`[data-part=${name}]`);
const buttonOf = (command) => panel.querySelector(`[data-command=${command}]`);

const steps = () => draft.current().steps;
const indexOf = (element) => [...list.children].indexOf(element.closest("li"));
const showStep = (index) => act("lesson", { name: draft.current().name, step: index + 1 });

/** The cover follows its step. */
function setSteps(next, group) {
  const cover = steps()[(draft.current().cover ?? 1) - 1];
  const index = next.findIndex(({ id }) => id === cover?.id);
  return draft.change({ ...draft.current(), steps: next, cover: Math.max(index, 0) + 1 }, group);
}

function fill(field, value) {
  if (field.value !== value) field.value = value;
}

function render() {
  const count = steps().length;
  while (list.children.length > count) list.lastElementChild.remove();
  while (list.children.length < count) {
    list.append(panel.querySelector("template").content.firstElementChild.cloneNode(true));
  }
  for (const [i, { title, text }] of steps().entries()) {
    const [number, titleField, up, down, , textField] = list.children[i].children;
    number.textContent = i + 1;
    titleField.placeholder = `Step ${i + 1}`;
    fill(titleField, title);
    fill(textField, text);
    up.disabled = i === 0;
    down.disabled = i === count - 1;
  }
  fill(panel.querySelector("input"), draft.current().title);
  for (const command of ["presentDraft", "saveDraft", "newDraft"]) {
    buttonOf(command).disabled = !count;
  }
  buttonOf("undoDraft").disabled = !draft.canUndo();
  part("empty").hidden = count > 0;
  part("unstored").hidden = draft.isStored();
  markShownStep();
}

function markShownStep() {
  if (panel.hidden) return;
  const shown = draft.stepAt(scene.read("lesson"));
  for (const [i, step] of steps().entries()) {
    list.children[i].classList.toggle("shown", step === shown);
  }
}

function setOpen(open) {
  panel.hidden = !open;
  document.documentElement.classList.toggle("preparing", open);
  render();
}

/** The page stays on its step wherever that has moved, and leaves the lesson if it is gone. */
function follow({ detail: before }) {
  render();
  const numberOf = (step) => {
    const index = steps().findIndex(({ id }) => id === before.steps[step - 1]?.id);
    return index < 0 ? null : { name: draft.current().name, step: index + 1 };
  };
  visits.renumber(before.name, numberOf);
  const mark = scene.read("lesson");
  if (mark?.name !== before.name) return;
  scene.setLocally({ lesson: numberOf(mark.step) });
  requestEverything();
}

function type({ target }) {
  const edit = { [target.name]: target.value };
  const index = indexOf(target);
  if (index < 0) draft.change({ ...draft.current(), ...edit }, target);
  else setSteps(steps().with(index, { ...steps()[index], ...edit }), target);
}

/** Resolves to "replace", "append" or "". */
function askAbout(name) {
  const count = steps().length === 1 ? "1 step" : `${steps().length} steps`;
  question.querySelector("p").textContent = `It has ${count}. Open ${name} in its place?`;
  question.returnValue = "";
  question.showModal();
  question.querySelector(".strong").focus(); // Cancel, so that Enter replaces nothing
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue);
  });
}

export async function openLesson(upload) {
  const lesson = await request("lesson/open", upload);
  const answer = lesson && (steps().length ? await askAbout(upload.name) : "replace");
  if (!answer) return;
  const added = lesson.steps.map(draft.newStep);
  const first = answer === "append" ? steps().length : 0;
  if (!(first ? setSteps([...steps(), ...added]) : draft.change({ ...lesson, steps: added })))
    return;
  if (!draft.isStored()) setOpen(true);
  showStep(first);
}

export const commands = {
  prepare: () => setOpen(panel.hidden),
  async addStep() {
    await until(() => !scene.hasPending() || !isReachable());
    if (!document.querySelector("#page [data-stage], #page .workspace")) {
      return notify("There is no picture on this page. Go to one that has, and add that.");
    }
    const step = draft.newStep({ scene: { ...scene.current(), lesson: null } });
    if (setSteps([...steps(), step])) list.lastElementChild.scrollIntoView({ block: "nearest" });
  },
  showStep: (_, button) => showStep(indexOf(button)),
  moveStep(by, button) {
    const from = indexOf(button);
    setSteps(
      steps()
        .toSpliced(from, 1)
        .toSpliced(from + by, 0, steps()[from]),
    );
    list.children[from + by].querySelector(`[data-value="${by}"]`).focus();
  },
  deleteStep(_, button) {
    setSteps(steps().toSpliced(indexOf(button), 1));
    buttonOf("undoDraft").focus();
  },
  undoDraft: draft.undo,
  newDraft() {
    draft.change(draft.blank());
    notify("The lesson was cleared. Undo, at the top of its panel, brings it back.");
  },
  presentDraft() {
    display.commands.present();
    act("turn", { name: draft.current().name, step: 1 });
  },
  async saveDraft() {
    const lesson = draft.whole();
    const file = await request("lesson/save", lesson);
    const name = lesson.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
    if (file) save(new File([file], `${name.join("-").slice(0, 60)}.toml`));
  },
};

draft.events.addEventListener("change", follow);
scene.events.addEventListener("change", markShownStep);
panel.addEventListener("input", type);
// What is typed here is no shortcut and no edit of the scene.
for (const name of ["keydown", "input", "change", "focusin", "focusout"]) {
  panel.addEventListener(name, (event) => {
    if (event.target.matches("input, textarea")) event.stopPropagation();
  });
}
panel.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (!isUndo || event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (draft.canUndo()) draft.undo();
});
addEventListener("beforeunload", (event) => {
  if (!draft.isStored() && steps().length) event.preventDefault();
});
