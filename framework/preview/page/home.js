// What the view shows until it is moved: a whole map, or the start of an endless world.
/** @import {MapInfo, Rect} from "./types.js" */
import { update } from "./store.js";

/** @type {Map<string, Rect>} By seed. A change of settings may move the start, but not the view. */
const starts = new Map();

/** @param {MapInfo} map */
export function homeOf({ endless, seed, bounds }) {
  if (!endless) return bounds;
  if (!starts.has(seed)) starts.set(seed, bounds);
  return starts.get(seed) ?? bounds;
}

export function goHome() {
  starts.clear();
  update({ view: null });
}
