// What each layer holds at the cell under the pointer or the keyboard's cursor.
/** @import {Point} from "./types.js" */
import { ask } from "./api.js";
import { byId, el } from "./dom.js";
import { Latest } from "./latest.js";
import { notify, state } from "./store.js";
import { active } from "./variant.js";

/** @type {Point | null} */
export let pointed = null;

const requests = new Latest(200, (error) => active().fail(error));
let asked = "";

/** @param {Point | null} cell */
export function pointAt(cell) {
  if (cell?.x === pointed?.x && cell?.y === pointed?.y) return;
  pointed = cell;
  notify();
}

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
  const { map, step, side } = active();
  const request = map && pointed && { map: map.number, step, ...pointed };
  if (JSON.stringify(request) === asked) return;
  asked = JSON.stringify(request);
  const where = state.mode === "compare" ? ` in ${side.toUpperCase()}` : "";
  requests.run(async (signal) => {
    if (!request) return show("", []);
    show(`${request.x}, ${request.y}${where}`, await ask("cell", request, signal));
  });
}
