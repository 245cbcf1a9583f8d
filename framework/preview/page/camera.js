// Between cells and the pixels of a pane.
/** @import {Point, Rect, View} from "./types.js" */

const maxZoom = 256;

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

export class Camera {
  /**
   * @param {View | null} view Null shows the whole map. Any other is kept within reach of it.
   * @param {Rect} bounds The map's.
   * @param {{width: number, height: number}} pane In CSS pixels.
   */
  constructor(view, bounds, pane) {
    this.bounds = bounds;
    this.pane = pane;
    const fit = Math.min(0.96 * (pane.width / bounds.width), 0.96 * (pane.height / bounds.height));
    this.leastZoom = Math.min(fit, 64) / 2;
    this.zoom = clamp(view?.zoom ?? Math.min(fit, 64), this.leastZoom, maxZoom);
    this.x = view ? clamp(view.x, bounds.x, bounds.x + bounds.width) : bounds.x + bounds.width / 2;
    this.y = view
      ? clamp(view.y, bounds.y, bounds.y + bounds.height)
      : bounds.y + bounds.height / 2;
  }

  /** @param {Point} cell @returns {Point} */
  toPixel(cell) {
    return {
      x: (cell.x - this.x) * this.zoom + this.pane.width / 2,
      y: (cell.y - this.y) * this.zoom + this.pane.height / 2,
    };
  }

  /** @param {Point} pixel @returns {Point} With fractions. */
  toCell(pixel) {
    return {
      x: (pixel.x - this.pane.width / 2) / this.zoom + this.x,
      y: (pixel.y - this.pane.height / 2) / this.zoom + this.y,
    };
  }

  /**
   * The map's cells that are in the pane.
   * @param {number} [grain] Grows them outward to a multiple of this many.
   * @returns {Rect}
   */
  window(grain = 1) {
    const { bounds } = this;
    const low = this.toCell({ x: 0, y: 0 });
    const high = this.toCell({ x: this.pane.width, y: this.pane.height });
    const x = Math.max(bounds.x, Math.floor(low.x / grain) * grain);
    const y = Math.max(bounds.y, Math.floor(low.y / grain) * grain);
    const right = Math.min(bounds.x + bounds.width, Math.ceil(high.x / grain) * grain);
    const bottom = Math.min(bounds.y + bounds.height, Math.ceil(high.y / grain) * grain);
    return { x, y, width: right - x, height: bottom - y };
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   * @returns {View}
   */
  panned(right, down) {
    return { x: this.x + right / this.zoom, y: this.y + down / this.zoom, zoom: this.zoom };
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
