// Where the server is, and how to post to it.

import { notify } from "./notice.js";

/** The app's own root, which is not "/" when it is hosted under a prefix. */
export const root = document.documentElement.dataset.root;

/** Resolves to the response. Rejects if the server, or a proxy before it, cannot be reached. */
export async function post(route, body, signal) {
  const response = await fetch(`${root}api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
  if (!response.ok && !response.headers.get("Content-Type")?.includes("json")) {
    throw new Error(`HTTP ${response.status}`);
  }
  return response;
}

/** A one-off request. Resolves to JSON or a file, or else shows why not and resolves to null. */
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
