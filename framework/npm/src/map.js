// Reading a map. All that is returned is a copy, and outlives it.
/** @import {Handle} from "./library.js" */
/** @import {Art, Item, Kind, LayerInfo, Rect} from "./types.js" */
/** @import {MapFactory} from "./factory.js" */
import { text, whole, wholes } from "./library.js";

/** @type {Kind[]} In the C interface's order. */
const kinds = ["tiles", "mask", "field", "points", "paths", "regions", "records"];

// Every map passes through these, which spares it two new buffers.
const info = new Int32Array(11);
const hash = new BigUint64Array(1);

/**
 * @param {Int32Array} numbers
 * @param {number} at
 */
export const rectAt = (numbers, at) =>
  /** @type {Rect} */ ([numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]]);

/** @param {Rect} rect */
export const packRect = (rect) => Int32Array.from(wholes(rect, "x", "y", "width", "height"));

/**
 * The library refuses a rectangle that is not within the bounds, so that gets no room.
 * @param {Rect} rect
 * @param {Rect} bounds
 */
const roomFor = ([, , width, height], [, , most, highest]) =>
  width > 0 && height > 0 && width <= most && height <= highest ? width * height : 0;

/** The layers of a map, which may be one that a stage is working on. */
export class Layers {
  #handle;

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
    handle.library.call("mapstage_get_map", handle.address, info);
    this.seed = handle.library.textAt(info[0]);
    /** The playing area. */
    this.area = rectAt(info, 1);
    /** The playing area with its border. */
    this.bounds = rectAt(info, 5);
    /** In pixels. */
    this.cellSize = info[9];
  }

  /** @returns {LayerInfo[]} */
  get layers() {
    const { library, address } = this.#handle;
    library.call("mapstage_get_map", address, info);
    return Array.from({ length: info[10] }, (_, index) => {
      library.call("mapstage_get_layer", address, index, info);
      const [name, role, kind, count] = info;
      return { name: library.textAt(name), role: library.textAt(role), kind: kinds[kind], count };
    });
  }

  /**
   * Row by row: ids of the legend for tiles, 0 or 1 for a mask, and numbers for a field.
   * @param {string} layer
   * @param {Rect} [rect] All of the bounds unless given.
   * @returns {Uint16Array | Uint8Array | Int32Array}
   */
  cells(layer, rect = this.bounds) {
    const { library, address } = this.#handle;
    const part = packRect(rect);
    const cells = new (arrayFor(this, layer))(roomFor(rect, this.bounds));
    library.call("mapstage_read_cells", address, text(layer), part, cells, cells.byteLength);
    return cells;
  }

  /**
   * What each id of a tile layer stands for. Id 0 is no tile, and has the empty meaning.
   * @param {string} layer
   */
  legend(layer) {
    const { library, address } = this.#handle;
    // Asking for id 0 of a layer that has no legend makes the library say why.
    const length = this.layers.find(({ name }) => name === layer)?.count || 1;
    return Array.from({ length }, (_, id) => {
      const meaning = new Int32Array(1);
      const variant = library.int("mapstage_get_tile", address, text(layer), id, meaning);
      return { meaning: library.textAt(meaning[0]), variant };
    });
  }

  /**
   * Points, paths, regions or records.
   * @template {Item} [T=Item]
   * @param {string} layer
   * @returns {T[]}
   */
  items(layer) {
    return this.#handle.library.json("mapstage_read_items", this.#handle.address, text(layer));
  }
}

/**
 * The type of array that holds a layer's cells.
 * @param {Layers} map
 * @param {string} layer
 */
export function arrayFor(map, layer) {
  const kind = map.layers.find(({ name }) => name === layer)?.kind;
  return kind === "tiles" ? Uint16Array : kind === "field" ? Int32Array : Uint8Array;
}

export class FinishedMap extends Layers {
  #handle;
  #factory;

  /**
   * @param {Handle} handle
   * @param {MapFactory} factory
   */
  constructor(handle, factory) {
    super(handle);
    this.#handle = handle;
    this.#factory = factory;
  }

  /** Sixteen hex digits, the same on every platform. */
  get hash() {
    this.#handle.library.call("mapstage_hash", this.#handle.address, hash);
    return hash[0].toString(16).padStart(16, "0");
  }

  /**
   * NaN if this map has no such value.
   * @param {string} name
   */
  metric(name) {
    return this.#handle.library.double("mapstage_metric", this.#handle.address, text(name));
  }

  /**
   * The map in a format such as "png" or "tmx", and the files that it needs beside it, by name.
   * @param {string} format
   */
  write(format) {
    const { "": bytes, ...files } = this.#factory.write(this.#handle, format);
    return { bytes, files };
  }

  /** The map as Tiled's JSON, with its tilesets embedded, and the PNG files that those name. */
  tiled() {
    const { bytes, files } = this.write("tmj");
    /** @type {Record<string, any>} */
    const json = JSON.parse(new TextDecoder().decode(bytes));
    return { json, images: files };
  }

  /**
   * The atlases of the config's tileset, and the planes of tiles that it chooses.
   * @returns {Art}
   */
  art() {
    return this.#handle.library.json("mapstage_describe_art", this.#handle.address);
  }

  /**
   * Four numbers a cell of a plane, row by row: the atlas's source (65535 for no tile), the column,
   * the row, and the flips.
   * @param {number} plane An index into the planes of `art`.
   * @param {Rect} [rect] All of the plane's bounds unless given.
   */
  tiles(plane, rect) {
    const { library, address } = this.#handle;
    const bounds = this.art().planes[plane]?.bounds ?? this.bounds;
    const part = packRect(rect ?? bounds);
    const tiles = new Uint16Array(4 * roomFor(rect ?? bounds, bounds));
    library.call("mapstage_read_tiles", address, whole(plane), part, tiles, tiles.byteLength);
    return tiles;
  }

  /**
   * An atlas as a PNG file.
   * @param {number} source
   * @returns {Uint8Array}
   */
  atlas(source) {
    const { library, address } = this.#handle;
    const png = new Int32Array(1);
    const size = library.int("mapstage_read_atlas", address, whole(source), png);
    const bytes = library.bytesAt(png[0], size);
    library.freeText(png[0]);
    return bytes;
  }

  /** Gives its memory back now. The garbage collector does so too, but never within a loop. */
  free() {
    this.#factory.discard(this.#handle, this.bounds[2] * this.bounds[3]);
  }
}
