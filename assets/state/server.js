// Where the server is, and how to post to it.

import { notify } from "./notice.js";

export const PATIENT_MS = 120_000; // a large file may be on its way

/** The app's own root, which is not "/" when it is hosted under a prefix. */
export const root = document.documentElement.dataset.root;

/** Resolves to the response. Rejects if the server, or a proxy before it, cannot be reached. */
export async function post(route, body, timeout = PATIENT_MS) {
  const response = await fetch(`${root}api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeout),
  });
  if (!response.ok && !response.headers.get("Content-Type")?.includes("json")) {
    throw new Error(`HTTP ${response.status}`);
  }
  return response;
}

/** For what the user asks once: resolves to JSON or a file, or tells them why not and gives null. */
export async function request(route, body) {
  try {
    const response = await post(route, body);
    const name = response.headers.get("Content-Disposition")?.split("=")[1];
    if (name) return new File([await response.blob()], name);
    const reply = await response.json();
    if (!reply.refusal) return reply;
    notify(reply.refusal, { refusal: true });
  } catch {
    notify("The server is out of reach. Try again when it is back.", { refusal: true });
  }
  return null;
}
