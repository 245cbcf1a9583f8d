// Between cells and the pixels of a pane.
/** @import {MapInfo, Point, Rect, Shape, View} from "./types.js" */
import { homeOf } from "./home.js";

const maxZoom = 256;
/** The cells of an endless world, and how many of them a view may show along a side. */
const world = { x: -1e9, y: -1e9, width: 2e9 + 1, height: 2e9 + 1 };
const mostInView = 2048;
/** For each side that a rectangle may lose: what x and y gain, and what width and height lose. */
const trims = [
  [1, 0, 1, 0],
  [0, 1, 0, 1],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
];

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
export const covers = (outer, inner) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/**
 * Where a step over some cells leads on screen, in widths of a cell.
 * @param {Shape} shape
 * @param {Point} cells
 * @returns {Point}
 */
export const project = ({ isometric, aspect }, { x, y }) =>
  isometric ? { x: (x - y) / 2, y: ((x + y) / 2) * aspect } : { x, y: y * aspect };

/**
 * The reverse.
 * @param {Shape} shape
 * @param {Point} widths
 * @returns {Point}
 */
const unproject = ({ isometric, aspect }, { x, y }) =>
  isometric ? { x: y / aspect + x, y: y / aspect - x } : { x, y: y / aspect };

/**
 * The rectangle round another's corners, once those are moved.
 * @param {Rect} rect
 * @param {(corner: Point) => Point} move
 * @returns {Rect}
 */
function around({ x, y, width, height }, move) {
  const corners = [x, x + width].flatMap((x) => [y, y + height].map((y) => move({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const low = { x: Math.min(...xs), y: Math.min(...ys) };
  return { ...low, width: Math.max(...xs) - low.x, height: Math.max(...ys) - low.y };
}

/**
 * What a picture of some cells covers, in widths of a cell.
 * @param {Shape} shape
 * @param {Rect} cells
 */
export const boxOf = (shape, cells) => around(cells, (corner) => project(shape, corner));

export class Camera {
  /**
   * @param {View | null} view Null shows the map's home. Any other is kept within reach of the map.
   * @param {MapInfo} map
   * @param {{width: number, height: number}} pane In CSS pixels.
   */
  constructor(view, map, pane) {
    const { endless, shape } = map;
    const [home, bounds] = [homeOf(map), endless ? world : map.bounds];
    this.endless = endless;
    this.bounds = bounds;
    this.shape = shape;
    this.pane = pane;
    const box = boxOf(shape, home);
    const fit = Math.min(0.96 * (pane.width / box.width), 0.96 * (pane.height / box.height), 64);
    // An isometric picture takes twice as many cells along a side.
    const across = Math.max(pane.width, pane.height / shape.aspect) * (shape.isometric ? 2 : 1);
    this.leastZoom = endless ? across / mostInView : fit / 2;
    this.zoom = clamp(view?.zoom ?? fit, this.leastZoom, maxZoom);
    this.x = view ? clamp(view.x, bounds.x, bounds.x + bounds.width) : home.x + home.width / 2;
    this.y = view ? clamp(view.y, bounds.y, bounds.y + bounds.height) : home.y + home.height / 2;
  }

  /** @param {Point} cell @returns {Point} */
  toPixel(cell) {
    const { x, y } = project(this.shape, { x: cell.x - this.x, y: cell.y - this.y });
    return { x: x * this.zoom + this.pane.width / 2, y: y * this.zoom + this.pane.height / 2 };
  }

  /** @param {Point} pixel @returns {Point} With fractions. */
  toCell(pixel) {
    return this.panned(pixel.x - this.pane.width / 2, pixel.y - this.pane.height / 2);
  }

  /**
   * The rectangle round the cells of the map that are in the pane.
   * @param {number} grain Their edges are multiples of this many, or the map's.
   * @returns {Rect}
   */
  seen(grain) {
    const { bounds } = this;
    const seen = around({ x: 0, y: 0, ...this.pane }, (pixel) => this.toCell(pixel));
    const x = Math.max(bounds.x, Math.floor(seen.x / grain) * grain);
    const y = Math.max(bounds.y, Math.floor(seen.y / grain) * grain);
    const right = Math.ceil((seen.x + seen.width) / grain) * grain;
    const bottom = Math.ceil((seen.y + seen.height) / grain) * grain;
    const width = Math.min(bounds.x + bounds.width, right) - x;
    const height = Math.min(bounds.y + bounds.height, bottom) - y;
    return { x, y, width, height };
  }

  /**
   * The cells whose picture shows all of those.
   * @param {number} grain
   */
  window(grain) {
    let cells = this.seen(grain);
    // The picture of a diamond has other cells in its corners, so a quarter as many may do.
    for (let last; this.shape.isometric && last !== cells; ) {
      last = cells;
      for (const [dx, dy, dWidth, dHeight] of trims) {
        const less = {
          x: cells.x + dx * grain,
          y: cells.y + dy * grain,
          width: cells.width - dWidth * grain,
          height: cells.height - dHeight * grain,
        };
        if (less.width > 0 && less.height > 0 && this.isFilledBy(less, grain / 2)) cells = less;
      }
    }
    return cells;
  }

  /**
   * Whether the picture of some cells shows all of the map that is in the pane.
   * @param {Rect} cells
   * @param {number} [spare] With so many widths of a cell round the pane.
   */
  isFilledBy(cells, spare = 0) {
    const [all, own] = [this.bounds, cells].map((rect) => boxOf(this.shape, rect));
    const middle = project(this.shape, this);
    /** @param {"x" | "y"} axis @param {"width" | "height"} length */
    const fills = (axis, length) => {
      const reach = this.pane[length] / this.zoom / 2 + spare;
      const low = Math.max(all[axis], middle[axis] - reach);
      const high = Math.min(all[axis] + all[length], middle[axis] + reach);
      return own[axis] <= low + 1e-6 && own[axis] + own[length] >= high - 1e-6;
    };
    return fills("x", "width") && fills("y", "height");
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   * @returns {View}
   */
  panned(right, down) {
    const { x, y } = unproject(this.shape, { x: right / this.zoom, y: down / this.zoom });
    return { x: this.x + x, y: this.y + y, zoom: this.zoom };
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] Stays on its cell. The default is the centre.
   * @returns {View}
   */
  zoomed(factor, pixel) {
    const zoom = clamp(this.zoom * factor, this.leastZoom, maxZoom);
    const cell = pixel ? this.toCell(pixel) : this;
    const ratio = this.zoom / zoom;
    return { x: cell.x + (this.x - cell.x) * ratio, y: cell.y + (this.y - cell.y) * ratio, zoom };
  }
}
