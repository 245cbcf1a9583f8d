// Many seeds of one config at a glance, sorted and filtered by their metrics.
/** @import {PipelineInfo} from "./types.js" */
import { gridCounts } from "./address.js";
import { ask, askThumbnail, Refusal } from "./api.js";
import { arrange, byId, el, refill } from "./dom.js";
import { Latest } from "./latest.js";
import { layerChoice } from "./layers.js";
import { currentSeed, seedPlus } from "./seeds.js";
import { setSeed, state, update, visit } from "./store.js";
import { numberText } from "./text.js";
import { active } from "./variant.js";

/** Few enough to leave the browser's connections and the computer's cores for other requests. */
const atOnce = 2;

const grid = byId("grid");
const firstBox = byId("grid-first", HTMLInputElement);
const countChoice = byId("grid-count", HTMLSelectElement);
const metricChoice = byId("grid-metric", HTMLSelectElement);
const sortChoice = byId("grid-sort", HTMLSelectElement);
const whereBox = byId("grid-where", HTMLInputElement);

const batches = new Latest(0, (error) => active().fail(error));
let asked = "";
/** @type {Tile[]} In the order of their seeds. */
let tiles = [];

const firstSeed = () => state.first ?? "1";

/** @param {number} by Pages. */
export const turnPage = (by) => visit({ first: seedPlus(firstSeed(), by * state.count) });

/** @param {unknown} error @returns {error is Refusal} Whether the config or the seed is to blame. */
const isMistake = (error) => error instanceof Refusal && [400, 422].includes(error.status);

class Tile {
  /** @type {number | null} That of the chosen metric. */
  value = null;
  #frame = el("div");
  #caption = el("small");

  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
    const onclick = () => {
      setSeed(seed);
      update({ mode: "map" });
      byId(`pane-${state.side}`).querySelector("canvas")?.focus();
    };
    const line = el("span", {}, el("b", {}, seed), this.#caption);
    this.element = el("button", { className: "tile", onclick }, this.#frame, line);
  }

  get busy() {
    return this.element.ariaBusy === "true";
  }

  /** Its picture stays, dimmed, until the next is here. */
  expire() {
    this.element.ariaBusy = "true";
    this.#caption.textContent = "";
  }

  /**
   * @param {object} request
   * @param {AbortSignal} signal
   */
  async paint(request, signal) {
    let pixels = null;
    try {
      pixels = await askThumbnail({ ...request, seed: this.seed }, signal);
      signal.throwIfAborted();
      this.#frame.replaceChildren(pixels?.canvas ?? "");
    } catch (error) {
      // A seed that makes no map says so in its own tile.
      if (signal.aborted || !isMistake(error)) throw error;
      this.#frame.replaceChildren(el("p", {}, error.message));
    }
    if (pixels) {
      const { width, height } = pixels.canvas;
      grid.style.setProperty("--shape", String(Math.min(4, Math.max(0.7, width / height))));
    }
    this.value = JSON.parse(pixels?.note || "null");
    this.#caption.textContent = pixels?.note ? numberText(this.value) : "";
    this.element.hidden = !pixels && state.where !== null;
    this.element.ariaBusy = "false";
  }
}

function showTiles() {
  const sign = { seed: 0, low: 1, high: -1 }[state.sort];
  /** @param {Tile} tile Those with no value come last. */
  const rank = ({ value }) => sign && (value === null ? Number.MAX_VALUE : sign * value);
  const sorted = [...tiles].sort((a, b) => rank(a) - rank(b));
  arrange(
    grid,
    sorted.map(({ element }) => element),
  );
  for (const { element, seed } of tiles) element.ariaCurrent = String(seed === currentSeed());
  const done = tiles.filter((tile) => !tile.busy);
  const matches = done.filter(({ element }) => !element.hidden).length;
  byId("grid-tally").textContent = state.where ? `${matches} of ${done.length} match` : "";
}

/** @param {PipelineInfo | null} pipeline Null stops the work. */
function fill(pipeline) {
  const metric = pipeline?.metrics.find((name) => name === state.metric);
  const side = Math.round((state.count > 96 ? 200 : 320) * Math.min(3, devicePixelRatio));
  const request = { map: pipeline?.number, side, metric, where: state.where, ...layerChoice() };
  const key = JSON.stringify([request, firstSeed(), state.count]);
  if (key === asked) return;
  asked = key;

  const known = new Map(tiles.map((tile) => [tile.seed, tile]));
  const seeds = Array.from({ length: state.count }, (_, index) => seedPlus(firstSeed(), index));
  tiles = pipeline ? seeds.map((seed) => known.get(seed) ?? new Tile(seed)) : [];
  for (const tile of tiles) tile.expire();
  byId("grid-error").textContent = "";
  const waiting = [...tiles];
  batches.run(async (signal) => {
    try {
      if (pipeline && request.where) await ask("condition", request, signal);
    } catch (error) {
      if (signal.aborted || !isMistake(error)) throw error;
      byId("grid-error").textContent = error.message;
      tiles = [];
      return showTiles();
    }
    const work = async () => {
      for (let tile; (tile = waiting.shift()); showTiles()) await tile.paint(request, signal);
    };
    await Promise.all(Array.from({ length: atOnce }, work));
  });
}

export function showSeedGrid() {
  const { pipeline, busy } = active();
  const isShown = state.mode === "seeds";
  byId("seeds").hidden = !isShown;
  grid.ariaBusy = String(busy);
  fill(isShown ? pipeline : null);
  if (!isShown) return;
  showTiles();
  const names = pipeline?.metrics ?? [];
  refill(metricChoice, names, () => ["", ...names].map((name) => new Option(name || "none", name)));
  metricChoice.value = names.find((name) => name === state.metric) ?? "";
  sortChoice.disabled = metricChoice.value === "";
  sortChoice.value = state.sort;
  countChoice.value = String(state.count);
  if (document.activeElement !== firstBox) firstBox.value = firstSeed();
  if (document.activeElement !== whereBox) whereBox.value = state.where ?? "";
}

countChoice.append(...gridCounts.map((count) => new Option(`${count} seeds`, String(count))));
countChoice.onchange = () => visit({ count: Number(countChoice.value) });
firstBox.onchange = () =>
  firstBox.reportValidity() && visit({ first: seedPlus(firstBox.value.trim(), 0) });
metricChoice.onchange = () => update({ metric: metricChoice.value || null });
sortChoice.onchange = () => update({ sort: /** @type {typeof state.sort} */ (sortChoice.value) });
whereBox.onchange = () => visit({ where: whereBox.value.trim() || null });
byId("previous-page").onclick = () => turnPage(-1);
byId("next-page").onclick = () => turnPage(1);
grid.addEventListener("keydown", (event) => {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by) return;
  event.preventDefault();
  const shown = [...grid.querySelectorAll("button")].filter((tile) => !tile.hidden);
  shown[shown.findIndex((tile) => tile === document.activeElement) + by]?.focus();
});
