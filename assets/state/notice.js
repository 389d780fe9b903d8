// Messages to the user. They are set as text, never as markup.

const BUSY_MS = 300; // work that takes less is not announced

let busyTimer = 0;

/** Show a message, or with null clear the last one. */
export function notify(text, { refusal = false } = {}) {
  const notice = document.getElementById("notice");
  if (notice.hidden && !text) return;
  notice.hidden = !text;
  notice.classList.toggle("refusal", refusal);
  notice.querySelector("span").textContent = text ?? "";
}

const show = (id, shown) => document.getElementById(id).toggleAttribute("hidden", !shown);

export const showConnection = (reachable) => show("offline", !reachable);

export function showBusy(busy) {
  if (busy) {
    busyTimer ||= setTimeout(show, BUSY_MS, "busy", true);
  } else {
    clearTimeout(busyTimer);
    busyTimer = 0;
    show("busy", false);
  }
}
