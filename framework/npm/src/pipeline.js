// Making maps from a config that has been read and checked.
/** @import {MapFactory} from "./factory.js" */
/** @import {Cell, Rect, Seed} from "./types.js" */
import { Handle, MapstageError, text } from "./library.js";
import { packRect } from "./map.js";

/** @param {Seed} [seed] */
function seedText(seed) {
  if (seed === undefined) return null;
  if (typeof seed !== "number") return typeof seed === "bigint" ? String(seed) : text(seed);
  // A larger one has lost digits already, and would give another map than the command line does.
  if (Number.isSafeInteger(seed)) return String(seed);
  throw new MapstageError("argument", `the seed ${seed} is no safe integer: give a BigInt or text`);
}

/** An endless world. Its windows agree wherever they overlap. */
export class World {
  #handle;
  #factory;

  /**
   * @param {Handle} handle
   * @param {MapFactory} factory
   */
  constructor(handle, factory) {
    this.#handle = handle;
    this.#factory = factory;
  }

  /**
   * Where the player starts.
   * @returns {Cell}
   */
  start() {
    const cell = new Int32Array(2);
    this.#handle.library.call("mapstage_world_start", this.#handle.address, cell);
    return [cell[0], cell[1]];
  }

  /** @param {Rect} rect */
  window(rect) {
    return this.#factory.make("mapstage_window", this.#handle, packRect(rect));
  }

  free() {
    this.#handle.release();
  }
}

export class Pipeline {
  #handle;
  #factory;

  /**
   * @param {Handle} handle
   * @param {MapFactory} factory
   */
  constructor(handle, factory) {
    this.#handle = handle;
    this.#factory = factory;
  }

  /**
   * The config, with every default written out.
   * @returns {Record<string, any>}
   */
  resolved() {
    return this.#handle.library.json("mapstage_resolved", this.#handle.address);
  }

  /**
   * Of an endless world, this makes the window round the player's start.
   * @param {Seed} [seed] The config's unless given, or else a fresh one.
   */
  generate(seed) {
    return this.#factory.make("mapstage_generate", this.#handle, seedText(seed));
  }

  /** @param {Seed} [seed] */
  world(seed) {
    const { library, address } = this.#handle;
    const world = library.int("mapstage_world_new", address, seedText(seed));
    return new World(new Handle(library, world), this.#factory);
  }

  free() {
    this.#handle.release();
  }
}
