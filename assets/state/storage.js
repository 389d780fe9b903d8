// JSON in the browser's "localStorage" or "sessionStorage", which may be full, or denied to an iframe.

/** The value under a key, or null if there is none. */
export function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/** Whether the value could be stored. */
export function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
