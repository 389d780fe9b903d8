// The scene: all that the page shows, with its undo history.
//
// The page shows the state that the server has confirmed, with a queue of pending changes applied
// to it. Each change is a pure function of the state. A reply confirms or rejects the changes at
// the head of the queue and the rest are applied again, so a refusal takes back nothing else.

const HISTORY_DEPTH = 200;
const HISTORY = {}; // the group of every undo and redo

/** Fires "change" for any change, "edit" when one is queued for the server, "leave" with the old
 *  scene and "replace" for a whole new one, and "release" when a drag ends. */
export const events = new EventTarget();

const histories = new Map(); // of each page, as it was left
let passive = []; // fields that undo leaves alone, such as the selected tool
let confirmed = { scene: null, past: [], future: [], group: null };
let state = confirmed;
let gesture = null;

/** Each is { apply, group, path?, action? }. A group is one undo step, and is sent together. */
let pending = [];
let patched = []; // the fields that the last reply set

export const current = () => state.scene;
export const isHeld = () => gesture !== null;
export const undoDepth = () => state.past.length; // steps too old to keep stay as nulls
export const canUndo = () => Boolean(state.past.at(-1));
export const canRedo = () => state.future.length > 0;
export const hasPending = () => pending.length > 0;
export const hasNewerThan = ({ changes }) => pending.some((c) => c.group && !changes.includes(c));
export const isPending = (change) => pending.includes(change);

/** Whether all that is pending can go in one request, and needs no action of the server. */
export const isOneEdit = () =>
  pending.every(({ group, action }) => !action && (!group || group === pending[0].group));
export const equal = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** The value at a dotted path, such as "racers.0.settings.eta". */
export const read = (path) => readIn(state.scene, path);
export const readIn = (scene, path) => path.split(".").reduce((value, key) => value?.[key], scene);

export function setPassive(fields) {
  passive = fields;
}

const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const applied = (changes, start) => changes.reduce((now, change) => change.apply(now), start);
const withFields = (before, fields) => ({ ...before, scene: { ...before.scene, ...fields } });

/** A copy with the value at `keys` updated. A path that no longer exists changes nothing. */
function updated(target, [key, ...rest], update) {
  if (!target) return target;
  const value = rest.length ? updated(target[key], rest, update) : update(target[key]);
  if (value === target[key]) return target;
  return Object.assign(Array.isArray(target) ? [...target] : { ...target }, { [key]: value });
}

/** The state with its scene saved as an undo step, once for each group. */
function checkpoint(before, group) {
  if (before.group === group) return before;
  const past = [...before.past, before.scene].fill(null, 0, -HISTORY_DEPTH);
  return { ...before, past, future: [], group };
}

function enqueue(change) {
  const startsGroup = change.group !== state.group;
  pending.push(change);
  state = change.apply(state);
  emit("change");
  emit("edit", { startsGroup });
}

/** Replace the value at a path by `compute(value)`, which may be called again on a newer value. */
export function update(path, compute, group = gesture ?? {}) {
  const keys = path.split(".");
  const apply = (before) => {
    const scene = updated(before.scene, keys, compute);
    if (scene === before.scene) return before;
    return { ...(passive.includes(keys[0]) ? before : checkpoint(before, group)), scene };
  };
  if (!group.cancelled && apply(state) !== state) enqueue({ apply, group, path });
}

/** Set the value at a path. Edits that outrun the server, as from a held key, form one group. */
export function edit(path, value) {
  const last = pending.at(-1);
  const repeats = last?.path === path && !last.sent;
  update(path, (old) => (equal(old, value) ? old : value), gesture ?? (repeats ? last.group : {}));
}

/** Queue a change that only the server can make. `resolve` is given its refusal, if any. */
export function enqueueAction(action, resolve) {
  const group = {};
  const apply = (before) => (before.scene ? checkpoint(before, group) : before);
  enqueue({ apply, group, action, resolve });
}

/** Set fields that need no reply from the server and are no undo step, as the player's step. */
export function setLocally(fields) {
  const apply = (before) => withFields(before, fields);
  state = apply(state);
  if (pending.length) pending.push({ apply });
  else confirmed = state;
  emit("change");
}

function travel(before, from, to) {
  if (!before[from].at(-1)) return before;
  const kept = Object.fromEntries(passive.map((field) => [field, before.scene[field]]));
  return {
    scene: { ...before[from].at(-1), ...kept },
    [from]: before[from].slice(0, -1),
    [to]: [...before[to], before.scene],
  };
}

const enqueueTravel = (apply) => enqueue({ apply, group: HISTORY });
export const undo = () => canUndo() && enqueueTravel((now) => travel(now, "past", "future"));
export const redo = () => canRedo() && enqueueTravel((now) => travel(now, "future", "past"));

/** All edits between `hold` and `release` are one undo step. */
export function hold() {
  gesture ??= {};
}

export function release() {
  if (!gesture) return;
  gesture = null;
  emit("release");
}

/** Take back the edits of the gesture in progress. */
export function abandon() {
  if (gesture && state.group === gesture) {
    enqueueTravel((now) => ({ ...travel(now, "past", "future"), future: [] }));
  }
  release();
}

/** The first group of pending changes, and what a request says about it. */
export function nextBatch() {
  const end = pending.findIndex(({ group }) => group && group !== pending[0].group);
  const changes = pending.slice(0, end < 0 ? pending.length : end);
  for (const change of changes) change.sent = true;
  return {
    changes,
    scene: applied(changes, confirmed).scene,
    changed: [...new Set(changes.flatMap(({ path }) => path ?? []))],
    action: changes[0]?.action ?? null,
    superseded: end >= 0,
  };
}

/** Take answered changes off the queue, and apply the others to the confirmed state. */
function rebase(answered, refusal) {
  pending = pending.filter((change) => !answered.includes(change));
  while (pending.length && !pending[0].group) confirmed = pending.shift().apply(confirmed);
  state = applied(pending, confirmed);
  emit("change");
  for (const change of answered) change.resolve?.(refusal);
}

export function reject({ changes }, refusal) {
  rebase(
    changes.filter(({ group }) => group),
    refusal,
  );
}

/** `patch` has the fields that the server changed. */
export function confirm({ changes: sent, scene, action }, patch) {
  const changes = sent.filter(isPending);
  // A request that left before the last reply came was answered without that reply's patch.
  const unseen = changes.length < sent.length ? patched : [];
  const fields = { ...Object.fromEntries(unseen.map((field) => [field, scene[field]])), ...patch };
  patched = Object.keys(fields);
  const didNothing = action && Object.keys(patch).every((field) => passive.includes(field));
  confirmed = withFields(applied(changes.slice(didNothing ? 1 : 0), confirmed), fields);
  rebase(changes);
}

/** Take a whole new scene. Undo leads back to what its page last showed, so nothing is lost. */
export function replace({ changes }, scene) {
  // Edits made while it was on its way were made on the old scene, and stay with it.
  const edits = pending.filter(({ path, group }) => path || !group);
  const old = applied(edits, confirmed);
  if (old.scene) {
    histories.set(old.scene.page, [...old.past, old.scene]);
    emit("leave", old.scene);
  }
  const past = histories.get(scene.page) ?? [];
  const isSame = (field) => passive.includes(field) || equal(scene[field], past.at(-1)?.[field]);
  confirmed = {
    scene,
    past: Object.keys(scene).every(isSame) ? past.slice(0, -1) : past,
    future: [],
  };
  if (gesture) gesture.cancelled = true;
  rebase([...changes, ...edits]);
  emit("replace");
}
