// One config with its edits, and the last good map that it gave. What is known may answer an older
// request than the latest: whatever must not mistake the two asks `busy` or `outdated`, or goes
// through `useMap`.
/** @import {Config, Edit, JsonTable, MapInfo, PipelineInfo, Pixels, Problem, Side} from "./types.js" */
import { ask, askPicture, askRun, isForgotten } from "./api.js";
import { Latest } from "./latest.js";
import { editsOf, notify, seedOf, state } from "./store.js";
import { messageOf } from "./text.js";

export class Variant {
  /** @type {Config | null} The last that could be loaded, even if it made no map. */
  config = null;
  /** @type {JsonTable} Its params without the edits. */
  savedParams = {};
  /** @type {PipelineInfo | null} Null while the config has a mistake. */
  pipeline = null;
  /** @type {MapInfo | null} */
  map = null;
  /** @type {Problem[]} Why the config and the seed made no map. */
  problems = [];
  /** @type {Problem | null} Why a map could not be drawn or measured. */
  mishap = null;
  /** @type {Edit[]} Those that no longer fit the file. */
  skipped = [];

  #asked = "";
  #answered = "";
  /** @type {((value?: unknown) => void)[]} Called at the next answer. */
  #waiting = [];
  #revision = 0;
  /** @type {object | undefined} The next map will most likely be looked at in the same way. */
  #lastPicture;
  /** @type {{key: string, pixels: Pixels} | undefined} The picture that came with the map. */
  #early;
  /** @type {MapInfo | null} */
  #measured = null;
  #runs = new Latest(80, (error) => this.fail(error));
  #measuring = new Latest(0, (error) => this.fail(error));

  /** @param {Side} side */
  constructor(side) {
    this.side = side;
  }

  /** Whether what is known answers an older request than the latest. */
  get busy() {
    return this.#asked !== this.#answered;
  }

  /** Whether `map` is left from before a problem. */
  get outdated() {
    return this.problems.length > 0;
  }

  /** What the program makes the map from. */
  get request() {
    return { edits: editsOf(this.side), seed: seedOf(this.side) };
  }

  /** Changes whenever the map may. */
  get key() {
    return JSON.stringify([this.request, this.#revision]);
  }

  /** The index of the step that the timeline is at, or undefined for the finished map. */
  get step() {
    const index = this.map?.steps.findIndex((step) => step.id === state.step) ?? -1;
    return index < 0 ? undefined : index;
  }

  /**
   * Makes the map again if anything that it depends on has changed.
   * @param {number} revision Of the config on disk.
   */
  refresh(revision) {
    this.#revision = revision;
    const { request, key } = this;
    if (key === this.#asked) return;
    this.#asked = key;
    // Going back to what was answered must still wait for the runs in between.
    this.#answered = "";
    this.#runs.run(async (signal) => {
      const picture = state.mode === "seeds" ? undefined : this.#lastPicture;
      const { report, pixels } = await askRun({ ...request, picture, shown: shownMaps() }, signal);
      this.#early = pixels && { key: JSON.stringify([report.map?.number, picture]), pixels };
      this.#answered = key;
      this.config = report.config ?? this.config;
      this.savedParams = report.saved_params ?? this.savedParams;
      this.pipeline = report.pipeline ?? null;
      this.map = report.map ?? this.map;
      this.problems = report.problems;
      this.mishap = null;
      this.skipped = request.edits.filter((_, index) => report.skipped?.includes(index));
      for (const done of this.#waiting.splice(0)) done();
      notify();
    });
  }

  /**
   * Waits for the map of the edits and the seed that are on screen, and calls `use` with it. Throws
   * if they make none.
   * @template T
   * @param {(map: MapInfo) => Promise<T>} use
   * @returns {Promise<T>}
   */
  async useMap(use, attempts = 3) {
    while (this.busy) await new Promise((done) => this.#waiting.push(done));
    if (this.outdated || !this.map) throw new Error("There is no map until the problem is mended.");
    try {
      return await use(this.map);
    } catch (error) {
      if (!isForgotten(error) || attempts === 1) throw error;
      this.fail(error);
      return this.useMap(use, attempts - 1);
    }
  }

  /**
   * @param {MapInfo} map
   * @param {object} request What to draw of it.
   * @param {AbortSignal} signal
   */
  async picture(map, request, signal) {
    this.#lastPicture = request;
    if (this.#early?.key === JSON.stringify([map.number, request])) return this.#early.pixels;
    const pixels = await askPicture({ map: map.number, ...request }, signal);
    this.mishap = null;
    return pixels;
  }

  /** Fetches the metrics of a new map, and its times if they did not come with it. */
  measure() {
    const { map } = this;
    if (!map || map === this.#measured || this.busy) return;
    this.#measured = map;
    this.#measuring.run(async (signal) => {
      // They can take as long as the map did, so drawing it and the next step of a drag go first.
      await new Promise((done) => setTimeout(done, 40));
      map.metrics = await ask("metrics", { map: map.number }, signal);
      notify();
      if (map.times) return;
      map.times = await ask("times", { map: map.number }, signal);
      notify();
    });
  }

  /** @param {unknown} error From any request about this variant's map. */
  fail(error) {
    if (!isForgotten(error)) {
      this.mishap = { message: messageOf(error) };
    } else if (!this.busy) {
      this.#asked = "";
      this.refresh(this.#revision);
    }
    notify();
  }
}

export const variants = { a: new Variant("a"), b: new Variant("b") };

/** The numbers of the maps that the program should go on keeping. */
export const shownMaps = () => Object.values(variants).flatMap(({ map }) => map?.number ?? []);

/** The variant that the panels show. */
export const active = () => variants[state.side];

/** Those on screen. */
export const visible = () => (state.mode === "compare" ? [variants.a, variants.b] : [active()]);
