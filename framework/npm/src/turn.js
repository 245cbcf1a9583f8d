// What a stage in JavaScript can do. It all ends when the stage returns.
/** @import {Handle} from "./library.js" */
/** @import {Cell, Item, Rect} from "./types.js" */
import { MapstageError, SeedFailure, text, toJson, whole, wholes } from "./library.js";
import { Layers, arrayFor, packRect, rectAt } from "./map.js";

/** @param {Cell[]} cells */
const packCells = (cells) => Int32Array.from(cells.flatMap((cell) => wholes(cell, "x", "y")));

/** Its layers are those that the stage declared, and a mask for each setting that is a selection. */
export class Turn extends Layers {
  #turn;

  /**
   * @param {Handle} turn
   * @param {Handle} map
   */
  constructor(turn, map) {
    super(map);
    this.#turn = turn;
    const members = new Int32Array(turn.library.bytesAt(turn.address, 40).buffer);
    /** @type {Record<string, any>} With the defaults. */
    this.settings = JSON.parse(turn.library.textAt(members[1]));
    /** The playing area. In an endless world, the part of it that must come out right. */
    this.wanted = rectAt(members, 2);
    /** @type {Cell} For a road generator, where the leg starts. */
    this.from = [members[6], members[7]];
    /** @type {Cell} */
    this.to = [members[8], members[9]];
  }

  /**
   * Both ends are included.
   * @param {number} low
   * @param {number} high
   */
  randomInt(low, high) {
    return this.#turn.library.int(
      "mapstage_random_int",
      this.#turn.address,
      whole(low),
      whole(high),
    );
  }

  /** From 0 up to 1. */
  random() {
    return this.#turn.library.double("mapstage_random_float", this.#turn.address);
  }

  /**
   * Draws from the stream of this cell from now on. An endless world insists on it.
   * @param {Cell} cell
   */
  drawAt(cell) {
    this.#turn.library.call("mapstage_draw_at", this.#turn.address, ...wholes(cell, "x", "y"));
  }

  /**
   * Puts the tile of a setting where the rules allow it, and returns on how many of the cells.
   * @param {string} setting
   * @param {Cell[]} cells
   */
  put(setting, cells) {
    const { library, address } = this.#turn;
    return library.int("mapstage_put", address, text(setting), packCells(cells), cells.length);
  }

  /**
   * Takes a free cell for a thing that the stage draws itself, if that cuts nothing off.
   * @param {Cell} cell
   */
  place(cell, blocks = true) {
    const { library, address } = this.#turn;
    return library.int("mapstage_place", address, ...wholes(cell, "x", "y"), Number(blocks)) !== 0;
  }

  /**
   * For a road generator: lays the leg through these cells, going round whatever is in the way.
   * @param {Cell[]} cells
   */
  follow(cells) {
    const { library, address } = this.#turn;
    return library.int("mapstage_follow", address, packCells(cells), cells.length) !== 0;
  }

  /**
   * The reverse of `cells`. It changes one layer, and keeps nothing else right.
   * @param {string} layer
   * @param {ArrayLike<number>} cells
   * @param {Rect} [rect]
   */
  writeCells(layer, cells, rect = this.bounds) {
    const { library, address } = this.#turn;
    const typed = new (arrayFor(this, layer))(cells.length);
    typed.set(cells);
    const lost = typed.findIndex((value, index) => value !== Number(cells[index]));
    if (lost >= 0)
      throw new MapstageError("argument", `a cell of ${layer} cannot hold ${cells[lost]}`);
    library.call(
      "mapstage_write_cells",
      address,
      text(layer),
      packRect(rect),
      typed,
      typed.byteLength,
    );
  }

  /**
   * The id of a meaning in a tile layer, for `writeCells`.
   * @param {string} layer
   * @param {string} meaning
   */
  tileId(layer, meaning, variant = 0) {
    return this.#turn.library.int(
      "mapstage_tile_id",
      this.#turn.address,
      text(layer),
      text(meaning),
      whole(variant),
    );
  }

  /**
   * @param {string} layer
   * @param {Item[]} items
   */
  addItems(layer, items) {
    this.#turn.library.call("mapstage_add_items", this.#turn.address, text(layer), toJson(items));
  }

  /**
   * Ends the stage: it cannot do its work with this seed.
   * @param {string} cause
   * @returns {never}
   */
  fail(cause) {
    throw new SeedFailure(cause);
  }
}
