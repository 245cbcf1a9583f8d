// A tile being drawn. The art is pixel art on a grid of SIZE; the atlas doubles every pixel.

export const SIZE = 32;
export const HALF = SIZE / 2;

/** @typedef {number} Colour 0xRRGGBB */
/** @typedef {(x: number, y: number) => Colour | false} Shader The colour at a pixel's centre, or false for none. */
/** @typedef {(x: number, y: number) => boolean} Shape */

const SHADOW = 0x141c30;

export class Canvas {
  constructor(width = SIZE, height = SIZE) {
    this.width = width;
    this.height = height;
    /** RGBA, not premultiplied. */
    this.pixels = new Uint8ClampedArray(width * height * 4);
  }

  /** @param {number} x @param {number} y */
  alpha(x, y) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? this.pixels[(Math.floor(y) * this.width + Math.floor(x)) * 4 + 3] / 255 : 0;
  }

  /** @param {number} x @param {number} y @returns {Colour | false} */
  colour(x, y) {
    const at = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    const [red, green, blue, alpha] = this.pixels.subarray(at, at + 4);
    return alpha > 0 && (red << 16) | (green << 8) | blue;
  }

  /** @param {number} x @param {number} y @param {Colour} colour @param {number} [opacity] */
  dot(x, y, colour, opacity = 1) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height || opacity === 0) return this;
    const at = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    const below = this.alpha(x, y) * (1 - opacity);
    for (let channel = 0; channel < 3; channel++) {
      const above = (colour >> (16 - 8 * channel)) & 255;
      this.pixels[at + channel] =
        (above * opacity + this.pixels[at + channel] * below) / (opacity + below);
    }
    this.pixels[at + 3] = (opacity + below) * 255;
    return this;
  }

  /** @param {Shader} shader @param {number} [opacity] */
  paint(shader, opacity = 1) {
    for (let y = 0.5; y < this.height; y++) {
      for (let x = 0.5; x < this.width; x++) {
        const colour = shader(x, y);
        if (colour !== false) this.dot(x, y, colour, opacity);
      }
    }
    return this;
  }

  /** @param {Shape} shape @param {Colour} colour @param {number} [opacity] */
  fill(shape, colour, opacity = 1) {
    return this.paint((x, y) => shape(x, y) && colour, opacity);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {Colour} colour */
  rect(x, y, width, height, colour) {
    return this.fill(box(x, y, width, height), colour);
  }

  /** @param {Shape} shape */
  shadow(shape) {
    return this.fill(shape, SHADOW, 0.28);
  }

  /**
   * Draws a small picture given as text: a digit is an index into `colours`, and a space is clear.
   * @param {number} left @param {number} top @param {string[]} rows @param {Colour[]} colours
   */
  glyph(left, top, rows, colours) {
    rows.forEach((row, y) => {
      [...row].forEach(
        (digit, x) => digit !== " " && this.dot(left + x, top + y, colours[Number(digit)]),
      );
    });
    return this;
  }

  /**
   * Draws a glyph that is the same on both sides of the tile's middle, from its left half.
   * @param {number} top @param {string[]} rows each ends at the middle @param {Colour[]} colours
   */
  mirrored(top, rows, colours) {
    const halves = rows.map((row) => row.padStart(this.width / 2));
    return this.glyph(
      0,
      top,
      halves.map((row) => row + [...row].reverse().join("")),
      colours,
    );
  }

  /**
   * Draws a thing with a line of one pixel round it.
   * @param {Colour} outline @param {(thing: Canvas) => unknown} draw
   */
  sprite(outline, draw) {
    const thing = new Canvas(this.width, this.height);
    draw(thing);
    return this.paint((x, y) => {
      if (thing.alpha(x, y) > 0) return thing.colour(x, y);
      return (
        thing.alpha(x - 1, y) +
          thing.alpha(x + 1, y) +
          thing.alpha(x, y - 1) +
          thing.alpha(x, y + 1) >
          0 && outline
      );
    });
  }
}

/** @param {number} left @param {number} top @param {number} width @param {number} height @returns {Shape} */
export function box(left, top, width, height) {
  return (x, y) => x >= left && x < left + width && y >= top && y < top + height;
}

/** @param {number} cx @param {number} cy @param {number} rx @param {number} [ry] @returns {Shape} */
export function oval(cx, cy, rx, ry = rx) {
  return (x, y) => Math.hypot((x - cx) / rx, (y - cy) / ry) <= 1;
}
