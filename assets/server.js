// Where the server is, and how to post to it.

const TIMEOUT_MS = 15000;

/** The app's own root, which is not "/" when it is hosted under a prefix. */
export const root = document.documentElement.dataset.root;

/** Resolves to the response. Rejects if the server, or a proxy before it, cannot be reached. */
export async function post(route, body) {
  const response = await fetch(`${root}api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok && !response.headers.get("Content-Type")?.includes("json")) {
    throw new Error(`HTTP ${response.status}`);
  }
  return response;
}
