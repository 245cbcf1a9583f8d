// One config with its edits, and the last good map that it gave.
/** @import {Config, MapInfo, Metric, Pixels, Problem, Side} from "./types.js" */
import { ask, askPicture, askRun, isForgotten } from "./api.js";
import { Latest } from "./latest.js";
import { editsOf, notify, seedOf, state } from "./store.js";
import { messageOf } from "./text.js";

export class Variant {
  /** @type {Config | null} The last that could be loaded, even if it made no map. */
  config = null;
  /** @type {MapInfo | null} */
  map = null;
  /** @type {Metric[]} */
  metrics = [];
  /** @type {Problem[]} */
  problems = [];
  /** @type {number[]} The indices of the edits that no longer fit the file. */
  skipped = [];

  #asked = "";
  #answered = "";
  #revision = 0;
  /** @type {object | undefined} The next map will most likely be looked at in the same way. */
  #lastPicture;
  /** @type {{key: string, pixels: Pixels} | undefined} The picture that came with the map. */
  #early;
  /** @type {MapInfo | null} */
  #measured = null;
  #runs = new Latest(80, (error) => {
    this.#answered = this.#asked;
    this.fail(error);
  });
  #measuring = new Latest(0, (error) => this.fail(error));

  /** @param {Side} side */
  constructor(side) {
    this.side = side;
  }

  /** Whether what is known answers an older request than the latest. */
  get busy() {
    return this.#asked !== this.#answered;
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
    const request = { edits: editsOf(this.side), seed: seedOf(this.side) };
    const key = JSON.stringify([request, revision]);
    this.#revision = revision;
    if (key === this.#asked) return;
    this.#asked = key;
    this.#runs.run(async (signal) => {
      const picture = state.mode === "seeds" ? undefined : this.#lastPicture;
      const { report, pixels } = await askRun({ ...request, picture }, signal);
      this.#early = pixels && { key: JSON.stringify([report.map?.number, picture]), pixels };
      this.#answered = key;
      this.config = report.config ?? this.config;
      this.map = report.map ?? this.map;
      this.problems = report.problems;
      this.skipped = report.skipped ?? [];
      notify();
    });
  }

  /**
   * @param {MapInfo} map
   * @param {object} request What to draw of it.
   * @param {AbortSignal} signal
   */
  async picture(map, request, signal) {
    this.#lastPicture = request;
    if (this.#early?.key === JSON.stringify([map.number, request])) return this.#early.pixels;
    return askPicture("picture", { map: map.number, ...request }, signal);
  }

  /** Fetches the metrics of a new map, and its times if they did not come with it. */
  measure() {
    const { map } = this;
    if (!map || map === this.#measured || this.busy) return;
    this.#measured = map;
    this.#measuring.run(async (signal) => {
      // They can take as long as the map did, so drawing it and the next step of a drag go first.
      await new Promise((done) => setTimeout(done, 40));
      this.metrics = await ask("metrics", { map: map.number }, signal);
      notify();
      if (map.times) return;
      map.times = await ask("times", { map: map.number }, signal);
      notify();
    });
  }

  /** @param {unknown} error From any request about this variant's map. */
  fail(error) {
    if (!isForgotten(error)) {
      this.problems = [{ message: messageOf(error) }];
    } else if (this.problems.length === 0 && !this.busy) {
      this.#asked = "";
      this.refresh(this.#revision);
    }
    notify();
  }
}

export const variants = { a: new Variant("a"), b: new Variant("b") };

/** The variant that the panels show. */
export const active = () => variants[state.side];

/** Those on screen. */
export const visible = () => (state.mode === "compare" ? [variants.a, variants.b] : [active()]);
