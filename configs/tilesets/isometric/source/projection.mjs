// A cell is a diamond twice as wide as it is high. A point (u, v) of the square tile keeps its range
// of 0 to SIZE: east, along u, runs down to the right, and south, along v, down to the left.

import { Canvas, SIZE } from "../../builtin/source/canvas.mjs";

/** @typedef {import("../../builtin/source/canvas.mjs").Shader} Shader */
/** @typedef {import("../../builtin/source/catalogue.mjs").Entry["draw"]} Draw */

export const WIDTH = 2 * SIZE;
/** The height of a canvas for what stands up. Its cell is the lower half. */
export const TALL = 2 * SIZE;
/** The middle of the cell on such a canvas. */
export const [MIDDLE, FOOT] = [WIDTH / 2, TALL - SIZE / 2];

/** The point of the square tile under a pixel of the diamond. @param {number} x @param {number} y */
const unproject = (x, y) => [y + (x - MIDDLE) / 2, y - (x - MIDDLE) / 2];

/** @param {number} value @param {number} from @param {number} to */
const within = (value, from, to) => value >= from && value < to;

/**
 * A diamond that is drawn on as if it were a square tile. Shaders are sampled afresh and glyphs stay
 * upright, so nothing is blurred or sheared.
 */
class Diamond extends Canvas {
  constructor() {
    super(WIDTH, SIZE);
  }

  /** @param {number} x @param {number} y @param {number} colour @param {number} [opacity] */
  dot(x, y, colour, opacity) {
    const point = unproject(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
    return point.every((part) => within(part, 0, SIZE)) ? super.dot(x, y, colour, opacity) : this;
  }

  /** @param {Shader} shader @param {number} [opacity] */
  paint(shader, opacity) {
    return super.paint((x, y) => {
      const [u, v] = unproject(x, y);
      return within(u, 0, SIZE) && within(v, 0, SIZE) && shader(u, v);
    }, opacity);
  }

  /** @param {number} left @param {number} top @param {string[]} rows @param {number[]} colours */
  glyph(left, top, rows, colours) {
    const [across, down] = [rows[0].length / 2, rows.length / 2];
    const [u, v] = [left + across, top + down];
    return super.glyph(MIDDLE + u - v - across, (u + v) / 2 - down, rows, colours);
  }
}

/** @param {Canvas} canvas @param {Canvas} piece @param {number} left @param {number} top */
function paste(canvas, piece, left, top) {
  for (let y = 0; y < piece.height; y++) {
    for (let x = 0; x < piece.width; x++)
      canvas.dot(left + x, top + y, piece.colour(x, y) || 0, piece.alpha(x, y));
  }
}

/** Square art, laid flat on the cell. @param {Draw} draw @returns {Draw} */
export const flat = (draw) => (canvas, look, links) => {
  const diamond = new Diamond();
  draw(diamond, look, links);
  paste(canvas, diamond, 0, canvas.height - SIZE);
};

/**
 * Square art, stood in the middle of the cell.
 * @param {Draw} draw @param {number} foot the row at which it meets the ground @returns {Draw}
 */
export const upright = (draw, foot) => (canvas, look, links) => {
  const square = new Canvas();
  draw(square, look, links);
  paste(canvas, square, MIDDLE - SIZE / 2, FOOT - foot);
};

/**
 * Draws the three faces of a box that show. Heights are in pixels above the ground.
 * @param {Canvas} canvas
 * @param {{u: number[], v: number[], z: number[]}} extent from and to, on each axis
 * @param {Shader} top of u and v
 * @param {(along: number, z: number, sunny: boolean) => number | false} side the south one is sunny, the east one not
 */
export function block(canvas, { u: [west, east], v: [north, south], z: [base, roof] }, top, side) {
  canvas.paint((x, row) => {
    const y = row - (canvas.height - SIZE);
    const [u, v] = unproject(x, y + roof);
    if (within(u, west, east) && within(v, north, south)) return top(u, v);
    const sunny = x - MIDDLE < east - south;
    const along = sunny ? south + x - MIDDLE : east - x + MIDDLE;
    const z = (along + (sunny ? south : east)) / 2 - y;
    return along >= (sunny ? west : north) && within(z, base, roof) && side(along, z, sunny);
  });
}
