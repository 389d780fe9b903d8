// Messages to the user. They are set as text, never as markup.

const notice = () => document.getElementById("notice");
let sticky = false;

/** Show a message, or clear the last one. A sticky message outlasts one clearing. */
export function notify(text, options = {}) {
  const keep = sticky && !text;
  sticky = options.sticky ?? false;
  if (keep) return;
  notice().hidden = !text;
  notice().classList.toggle("refusal", options.refusal ?? false);
  notice().querySelector("span").textContent = text ?? "";
}

const show = (id, shown) => document.getElementById(id).toggleAttribute("hidden", !shown);

export const showConnection = (reachable) => show("offline", !reachable);
export const showBusy = (busy) => show("busy", busy);
