// The one state of the page. Every change goes through here, into the address and to the listeners.
/** @import {Edit, Side, State} from "./types.js" */
import { addressOf, stateFrom } from "./address.js";

export let state = stateFrom(location.hash);

/** @type {(() => void)[]} */
const listeners = [];
let addressTimer = 0;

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
    history.replaceState(null, "", addressOf(state));
  }, 100);
  notify();
}

/**
 * An update that can be undone.
 * @param {Partial<State>} changes
 * @param {string} [topic] Changes of one topic in quick succession, as in a drag, count as one.
 */
export function change(changes, topic = "") {
  const time = performance.now();
  if (!topic || topic !== lastChange.topic || time - lastChange.time > 700) past.undo.push(work());
  lastChange = { topic, time };
  past.redo = [];
  update(changes);
}

/** @param {"undo" | "redo"} direction */
export function travel(direction) {
  const then = past[direction].pop();
  if (!then) return;
  past[direction === "undo" ? "redo" : "undo"].push(work());
  lastChange.topic = "";
  update(then);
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

addEventListener("hashchange", () => change(stateFrom(location.hash)));
