// The one state of the page. Every change goes through here, into the address and to the listeners.
/** @import {Edit, Side, State} from "./types.js" */
import { addressOf, stateFrom } from "./address.js";

export let state = stateFrom(location.hash);

/** @type {(() => void)[]} */
const listeners = [];
let addressTimer = 0;
/** Whether the next address is a new entry in the browser's history. */
let isNewEntry = false;

/** @typedef {Pick<State, "seed" | "seedB" | "a" | "b">} Work What undo brings back. */
/** @type {{undo: Work[], redo: Work[]}} */
export const past = { undo: [], redo: [] };
let lastChange = { topic: "", time: 0 };

/** @returns {Work} */
const work = () => ({ seed: state.seed, seedB: state.seedB, a: state.a, b: state.b });

/** @param {() => void} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** Tells the listeners that something they show has changed. */
export function notify() {
  for (const listener of listeners) listener();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  if (!state.b)
    state = { ...state, side: "a", mode: state.mode === "compare" ? "map" : state.mode };
  // Browsers refuse an address that changes as often as a drag would have it.
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    const address = addressOf(state);
    // Even the same address would call off a step back that is under way.
    if (address !== (location.hash || "#"))
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    isNewEntry = false;
  }, 100);
  notify();
}

/**
 * An update that the browser's Back button takes back.
 * @param {Partial<State>} changes
 */
export function visit(changes) {
  isNewEntry = true;
  update(changes);
}

/**
 * One that can also be undone.
 * @param {Partial<State>} changes
 * @param {string} [topic] Changes of one topic in quick succession, as in a drag, count as one.
 */
export function change(changes, topic = "") {
  const time = performance.now();
  const isNew = !topic || topic !== lastChange.topic || time - lastChange.time > 700;
  if (isNew) past.undo.push(work());
  lastChange = { topic, time };
  past.redo = [];
  (isNew ? visit : update)(changes);
}

/** @param {"undo" | "redo"} direction */
export function travel(direction) {
  const then = past[direction].pop();
  if (!then) return;
  past[direction === "undo" ? "redo" : "undo"].push(work());
  lastChange.topic = "";
  visit(then);
}

/** @param {Side} [side] */
export const editsOf = (side = state.side) => state[side] ?? [];

/** @param {Side} side */
export const seedOf = (side) => (side === "b" && state.seedB) || state.seed;

/**
 * @param {Edit[]} edits
 * @param {string} [topic]
 */
export const setEdits = (edits, topic) => change({ [state.side]: edits }, topic);

/** @param {string | null} seed */
export const setSeed = (seed) =>
  change(state.side === "b" && state.seedB ? { seedB: seed } : { seed });

/** @type {Pick<State, "a" | "b"> | null} Edits that the address brought from another config. */
export let foreign = null;

/** @param {boolean} apply Whether to take those edits over, or else to forget them. */
export function settleForeign(apply) {
  const edits = foreign;
  foreign = null;
  if (apply && edits) change(edits);
  else notify();
}

/**
 * Takes the state from the address, now and whenever the browser changes that.
 * @param {string} config The identity of the config that is served.
 */
export function followAddress(config) {
  const follow = () => {
    const next = stateFrom(location.hash);
    foreign = next.config && next.config !== config ? { a: next.a, b: next.b } : null;
    isNewEntry = false;
    lastChange.topic = "";
    update({ ...next, config, ...(foreign && { a: [], b: next.b && [] }) });
  };
  // "hashchange" comes a task later, when the timer may have put the old address back.
  addEventListener("popstate", () => {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    const before = work();
    follow();
    if (JSON.stringify(before) === JSON.stringify(work())) return;
    past.undo.push(before);
    notify();
  });
  follow();
}
