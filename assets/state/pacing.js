// How many requests of a drag may be in flight, and how far apart. While the network is the wait,
// several hide it. When the server is the wait, more would only queue there, so one is sent.

const FRAME_MS = 12; // a mouse can move far more often than a screen can show it
const MOST_IN_FLIGHT = 6; // a browser opens no more connections to one host

let travels = [0, 0, 0]; // the latest round trips without a queue, less the server's time
let roundTrips = [0, 0, 0];

const network = () => Math.min(...travels);
const usualRoundTrip = () => roundTrips.toSorted((a, b) => a - b)[1];

/** Note a reply. `alone` is whether no other request was in flight when it was asked for. */
export function record(roundTrip, headers, alone) {
  const timing = /app;dur=([\d.]+)(, busy)?/.exec(headers.get("Server-Timing"));
  if (!timing) return;
  const [, inServer, busy] = timing;
  const travel = roundTrip - Number(inServer);
  // Beside other requests it may have stood in a queue, so it gives only an upper bound.
  if (alone && !busy) travels = [...travels.slice(1), travel];
  else travels = travels.map((known) => Math.min(known, travel));
  roundTrips = [...roundTrips.slice(1), roundTrip];
}

export function mostInFlight() {
  const wait = Math.max(usualRoundTrip() - network(), FRAME_MS);
  return wait > network() ? 1 : Math.min(1 + Math.ceil(network() / wait), MOST_IN_FLIGHT);
}

/** The least milliseconds between two requests. Replies that came in bursts would share a frame. */
export function spacing() {
  const count = mostInFlight();
  return Math.max(FRAME_MS, count > 1 ? usualRoundTrip() / count : 0);
}
