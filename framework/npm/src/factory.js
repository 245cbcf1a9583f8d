// Makes and writes the maps of one instance.
/** @import {Argument, Library} from "./library.js" */
import { Handle, text } from "./library.js";
import { FinishedMap } from "./map.js";

/** A freed map of no more cells than this is made into again, as allocating is much of its cost. */
const mostSpareCells = 512 * 512;

export class MapFactory {
  #library;
  #sink;
  /** @type {[string, Uint8Array][]} What the sink has been given. */
  #files = [];
  #spare = 0;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    this.#sink = library.pointerTo(4, (_, name, bytes, size) => {
      this.#files.push([library.textAt(name), library.bytesAt(bytes, size)]);
    });
  }

  /**
   * @param {string} name The function that makes it.
   * @param {Handle} maker
   * @param {Argument} which
   */
  make(name, { address }, which) {
    const library = this.#library;
    const map = new Handle(library, this.#spare || library.int("mapstage_map_new"));
    this.#spare = 0;
    try {
      library.call(name, address, which, map.address);
      return new FinishedMap(map, this);
    } catch (error) {
      map.release();
      throw error;
    }
  }

  /**
   * @param {Handle} map
   * @param {number} cells
   */
  discard(map, cells) {
    if (this.#spare || cells > mostSpareCells || this.#library.busy) map.release();
    else this.#spare = map.take();
  }

  /**
   * @param {Handle} map
   * @param {string} format
   */
  write({ address }, format) {
    try {
      this.#library.call("mapstage_write", address, text(format), this.#sink, null);
      return Object.fromEntries(this.#files);
    } finally {
      this.#files = [];
    }
  }
}
