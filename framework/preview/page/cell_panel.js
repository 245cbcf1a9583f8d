// What each layer holds at one cell: the one that was pointed at last, or that a click has pinned.
/** @import {Point, Side} from "./types.js" */
import { ask } from "./api.js";
import { byId, el } from "./dom.js";
import { Latest } from "./latest.js";
import { notify, state } from "./store.js";
import { active, variants } from "./variant.js";

/** @type {Point | null} */
export let pointed = null;
/** @type {Side} The map that it was pointed at on. */
let side = "a";
let pinned = false;

const source = () => (state.mode === "compare" ? variants[side] : active());
const requests = new Latest(200, (error) => source().fail(error));
let asked = "";

/** @param {Point} cell @param {Side} on */
const isPointed = (cell, on) => cell.x === pointed?.x && cell.y === pointed?.y && on === side;

/**
 * @param {Point | null} cell Null is beside the map, which changes nothing.
 * @param {Side} on
 * @param {boolean} [pin] Given, it overrides a pin.
 */
export function pointAt(cell, on, pin) {
  if (!cell || (pin === undefined && (pinned || isPointed(cell, on)))) return;
  [pointed, side, pinned] = [cell, on, pin ?? false];
  notify();
}

/**
 * A click pins a cell, and another on the same cell lets it go.
 * @param {Point | null} cell
 * @param {Side} on
 */
export const clickAt = (cell, on) => cell && pointAt(cell, on, !(pinned && isPointed(cell, on)));

/**
 * @param {string} place
 * @param {{layer: string, text: string}[]} contents
 */
function show(place, contents) {
  byId("cell-place").textContent = place;
  byId("cell-hint").hidden = place !== "";
  const rows = contents.map(({ layer, text }) => [el("dt", {}, layer), el("dd", {}, text)]);
  byId("cell").replaceChildren(...rows.flat());
}

export function showCell() {
  const { map, step } = source();
  byId("unpin").hidden = !pinned;
  const request = map && pointed && { map: map.number, step, ...pointed };
  const where = state.mode === "compare" ? ` in ${side.toUpperCase()}` : "";
  if (JSON.stringify([request, where]) === asked) return;
  asked = JSON.stringify([request, where]);
  requests.run(async (signal) => {
    if (!request) return show("", []);
    show(`${request.x}, ${request.y}${where}`, await ask("cell", request, signal));
  });
}

byId("unpin").onclick = () => pointAt(pointed, side, false);
