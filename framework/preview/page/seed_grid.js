// Many seeds of one config at a glance.
/** @import {MapInfo} from "./types.js" */
import { askPicture, Refusal } from "./api.js";
import { boxOf } from "./camera.js";
import { byId, el, refill } from "./dom.js";
import { Latest } from "./latest.js";
import { layerChoice } from "./layers.js";
import { currentSeed, seedPlus } from "./seeds.js";
import { setSeed, state, update } from "./store.js";
import { numberText } from "./text.js";
import { active } from "./variant.js";

const pageSize = 24;
/** Few enough to leave the browser's connections and the computer's cores for other requests. */
const atOnce = 2;

const grid = byId("grid");
const metricChoice = byId("grid-metric", HTMLSelectElement);
const batches = new Latest(0, (error) => active().fail(error));
let asked = "";

const firstSeed = () => state.first ?? "1";

/** @param {number} by Pages. */
export const turnPage = (by) => update({ first: seedPlus(firstSeed(), by * pageSize) });

/** @param {string} seed */
function tileFor(seed) {
  const onclick = () => {
    setSeed(seed);
    update({ mode: "map" });
    byId(`pane-${state.side}`).querySelector("canvas")?.focus();
  };
  const caption = el("span", {}, el("b", {}, seed), el("small"));
  return el("button", { className: "tile", value: seed, onclick }, el("div"), caption);
}

/**
 * @param {HTMLButtonElement} tile
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function paint(tile, request, signal) {
  const [frame, caption] = tile.children;
  let value = "";
  try {
    const { canvas, note } = await askPicture(
      "thumbnail",
      { ...request, seed: tile.value },
      signal,
    );
    frame.replaceChildren(canvas);
    if (note) value = numberText(JSON.parse(note));
  } catch (error) {
    // A seed that makes no map says so in its own tile.
    if (!(error instanceof Refusal) || ![400, 422].includes(error.status)) throw error;
    frame.replaceChildren(el("p", {}, error.message));
  }
  caption.lastElementChild?.replaceChildren(value);
  tile.ariaBusy = "false";
}

/** @param {MapInfo} map */
function fill(map) {
  const { metrics } = active();
  const metric = metrics.find(({ name }) => name === state.metric)?.name;
  const side = Math.min(1024, Math.round(320 * devicePixelRatio));
  const request = { map: map.number, side, metric, ...layerChoice(map) };
  const key = JSON.stringify([request, firstSeed()]);
  if (key === asked) return;
  asked = key;

  const waiting = [...grid.querySelectorAll("button")];
  for (const tile of waiting) tile.ariaBusy = "true";
  batches.run(async (signal) => {
    const work = async () => {
      for (let tile; (tile = waiting.shift()); ) await paint(tile, request, signal);
    };
    await Promise.all(Array.from({ length: atOnce }, work));
  });
}

export function showSeedGrid() {
  const { map, metrics } = active();
  byId("seeds").hidden = state.mode !== "seeds";
  if (state.mode !== "seeds" || !map) {
    if (asked) batches.run(async () => {});
    asked = "";
    return;
  }
  const seeds = Array.from({ length: pageSize }, (_, index) => seedPlus(firstSeed(), index));
  byId("grid-range").textContent = `Seeds ${seeds[0]} to ${seeds.at(-1)}`;
  const { width, height } = boxOf(map.shape, map.bounds);
  grid.style.setProperty("--shape", String(Math.min(4, Math.max(0.7, width / height))));
  refill(grid, seeds, () => seeds.map(tileFor));
  for (const tile of grid.querySelectorAll("button"))
    tile.ariaCurrent = String(tile.value === currentSeed());
  const names = metrics.map(({ name }) => name);
  refill(metricChoice, names, () => ["", ...names].map((name) => new Option(name || "none", name)));
  metricChoice.value = state.metric ?? "";
  fill(map);
}

metricChoice.onchange = () => update({ metric: metricChoice.value || null });
byId("previous-page").onclick = () => turnPage(-1);
byId("next-page").onclick = () => turnPage(1);
grid.addEventListener("keydown", (event) => {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by) return;
  event.preventDefault();
  const tiles = [...grid.querySelectorAll("button")];
  tiles[tiles.findIndex((tile) => tile === document.activeElement) + by]?.focus();
});
