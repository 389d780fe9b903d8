// Starts the page: connects the parts, and opens the scene that the address names.

import { showCovers } from "./canvas/covers.js";
import * as annotate from "./canvas/pointer/annotate.js";
import { listenToRows } from "./canvas/pointer/hover.js";
import { listenToKeysOnStages } from "./canvas/pointer/keyboard.js";
import { listenToPointer } from "./canvas/pointer/pointer.js";
import * as screen from "./canvas/screen.js";
import * as stage from "./canvas/stage.js";
import * as builder from "./controls/builder.js";
import { listenToControls } from "./controls/controls.js";
import * as display from "./controls/display.js";
import * as files from "./controls/files.js";
import { listenToInputs } from "./controls/inputs.js";
import { listenToKeys } from "./controls/keys.js";
import * as player from "./controls/player.js";
import * as exports from "./export/export.js";
import { prepareToPrint } from "./export/print.js";
import * as address from "./state/address.js";
import { act, requestEverything, requestPicture } from "./state/requests.js";
import * as scene from "./state/scene.js";

const open = (url) => act("open", address.opening(url));

function followPageLink(event) {
  const link = event.target.closest("a[data-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  address.save();
  open(new URL(link.href));
}

const commands = {
  ...display.commands,
  ...files.commands,
  ...builder.commands,
  ...exports.commands,
  ...annotate.commands,
};

display.restore();
screen.watch(document.getElementById("root"));
listenToKeys(commands);
listenToControls(commands);
listenToInputs();
listenToPointer();
annotate.listenToAnnotations();
listenToRows();
listenToKeysOnStages();
files.listenForFiles();
exports.listenToExportMenu();

addEventListener("click", followPageLink, { capture: true });
addEventListener("beforeprint", prepareToPrint);
addEventListener("popstate", () => open(location));
screen.events.addEventListener("render", showCovers);
stage.events.addEventListener("resize", () => scene.isHeld() || requestPicture());
player.events.addEventListener("step", () => player.isFollowed() && requestPicture());
player.events.addEventListener("stop", () =>
  player.isFollowed() ? requestEverything() : address.write(),
);

open(location);
