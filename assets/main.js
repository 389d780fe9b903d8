// Starts the page: connects the parts, and opens the scene that the address names.

import * as address from "./address.js";
import { listenToControls } from "./controls.js";
import * as display from "./display.js";
import * as files from "./files.js";
import { act, askMoving, askResting } from "./gate.js";
import { listenToKeys } from "./keys.js";
import * as player from "./player.js";
import { listenToRows } from "./pointer/hover.js";
import { listenToKeysOnStages } from "./pointer/keyboard.js";
import { listenToPointer } from "./pointer/pointer.js";
import * as scene from "./scene.js";
import * as screen from "./screen.js";
import * as stage from "./stage.js";
import * as takeaway from "./takeaway/takeaway.js";

const open = (url) => act("open", address.opening(url));

function followPageLink(event) {
  const link = event.target.closest("a[data-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  address.keep();
  open(new URL(link.href));
}

const commands = { ...display.commands, ...files.commands, ...takeaway.commands };

display.restore();
screen.watch(document.getElementById("react-entry-point"));
listenToControls(commands);
listenToPointer();
listenToRows();
listenToKeysOnStages();
listenToKeys(commands);
files.listenForFiles();
takeaway.listenToExportMenu();

addEventListener("click", followPageLink);
addEventListener("popstate", () => open(location));
stage.events.addEventListener("resize", () => scene.isHeld() || askMoving());
player.events.addEventListener("step", () => player.isFollowed() && askMoving());
player.events.addEventListener("stop", () => (player.isFollowed() ? askResting() : address.show()));

open(location);
