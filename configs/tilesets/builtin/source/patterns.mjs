// Textures and outlines. All of them repeat every SIZE pixels, so that any two tiles meet without a seam.

import { HALF, SIZE } from "./canvas.mjs";

/** The bit of each neighbour in a tile's links, as in mapstage/tileset.hpp. */
export const [N, NE, E, SE, S, SW, W, NW] = [1, 2, 4, 8, 16, 32, 64, 128];
export const ALL = 255;

/** @param {number} value @param {number} period */
export const wrap = (value, period) => ((value % period) + period) % period;

/** A number from 0 to 1 that depends on its arguments alone. @param {number} x @param {number} y @param {number} seed */
export function hash(x, y, seed) {
  let bits = Math.imul(Math.floor(x) + 31, 0x27d4eb2d) ^ Math.imul(Math.floor(y) + 17, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15) ^ Math.imul(seed + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Smooth noise from -1 to 1.
 * @param {number} x @param {number} y @param {number} waves across one tile @param {number} seed
 */
export function noise(x, y, waves, seed) {
  const [u, v] = [(x * waves) / SIZE, (y * waves) / SIZE];
  const [s, t] = [u, v].map((value) => wrap(value, 1)).map((part) => part * part * (3 - 2 * part));
  /** @param {number} dx @param {number} dy */
  const at = (dx, dy) => hash(wrap(u + dx, waves), wrap(v + dy, waves), seed);
  return (
    2 * ((at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t) -
    1
  );
}

/**
 * The cobble under a pixel: its own random `tone`, the `gap` in pixels to the next, and how much it `faces` the light.
 * @param {number} x @param {number} y @param {number} count across one tile @param {number} seed
 */
export function cobble(x, y, count, seed) {
  const step = SIZE / count;
  const near = [];
  for (let row = Math.floor(y / step) - 1; row <= y / step + 1; row++) {
    for (let column = Math.floor(x / step) - 1; column <= x / step + 1; column++) {
      const [u, v, tone] = [0, 1, 2].map((draw) =>
        hash(wrap(column, count), wrap(row, count), seed + draw),
      );
      const [dx, dy] = [x - (column + 0.2 + 0.6 * u) * step, y - (row + 0.2 + 0.6 * v) * step];
      near.push({ distance: Math.hypot(dx, dy), tone, faces: -(0.6 * dx + 0.8 * dy) / step });
    }
  }
  near.sort((a, b) => a.distance - b.distance);
  return { ...near[0], gap: near[1].distance - near[0].distance };
}

/**
 * The brick under a pixel, in courses that shift by half a brick: its random `tone`, and the pixel's place in it.
 * @param {number} x @param {number} y @param {number} width @param {number} height @param {number} [seed]
 */
export function brick(x, y, width, height, seed = 0) {
  const course = Math.floor(y / height);
  const along = wrap(x + (wrap(course, 2) * width) / 2, SIZE);
  return {
    tone: hash(along / width, course, seed),
    u: Math.floor(along % width),
    v: Math.floor(wrap(y, height)),
  };
}

/**
 * How far a point lies inside a blob tile's area, in pixels, up to HALF. Outer corners have the radius `round`.
 * @param {number} links @param {number} x @param {number} y @param {number} [round]
 */
export function depth(links, x, y, round = HALF) {
  const [u, v] = [Math.min(x, SIZE - x), Math.min(y, SIZE - y)];
  const across = links & (x < HALF ? W : E);
  const along = links & (y < HALF ? N : S);
  const corner = links & (y < HALF ? (x < HALF ? NW : NE) : x < HALF ? SW : SE);
  if (across && along)
    return corner ? HALF : Math.min(HALF, Math.hypot(Math.max(u, 0), Math.max(v, 0)));
  if (across || along) return across ? v : u;
  return u < round && v < round ? round - Math.hypot(round - u, round - v) : Math.min(u, v);
}

/**
 * The distance inside a natural, wavy edge that runs about `inset` pixels from the neighbours that are not joined.
 * @param {number} links @param {number} inset @param {number} seed
 * @param {number} [look] bends the edge, but not where it meets the next tile
 * @returns {(x: number, y: number) => number}
 */
export function coast(links, inset, seed, look = 0) {
  const bend = [0, 3, -2, 1.5][look % 4];
  // An outer corner with room behind it sweeps across the whole tile, so that steps read as a slope.
  const sweeps = { [E | S]: [1, 1], [W | S]: [0, 1], [E | N]: [1, 0], [W | N]: [0, 0] };
  const sweep = sweeps[links & (N | E | S | W)];
  return (x, y) => {
    let inside = depth(links, x, y);
    if (sweep) {
      const [u, v] = [sweep[0] ? SIZE - x : x, sweep[1] ? SIZE - y : y].map((part) =>
        Math.max(part, 0),
      );
      inside = Math.min(inside, SIZE - (u ** 1.8 + v ** 1.8) ** (1 / 1.8));
    }
    const along = links & E && links & W ? x : y;
    if (inside < HALF)
      inside = Math.min(HALF - 0.01, inside - bend * Math.sin((along * Math.PI) / SIZE) ** 2);
    return inside >= HALF
      ? HALF
      : inside - inset + 1.7 * noise(x, y, 3, seed) + 0.9 * noise(x, y, 8, seed);
  };
}

/** The distance to the middle of a road that curves between its linked sides. @param {number} links @param {number} x @param {number} y */
export function offCentre(links, x, y) {
  /** @param {number} sides */
  const has = (sides) => (links & sides) === sides;
  const [dx, dy] = [x - HALF, y - HALF];
  const lines = [];
  if (has(N | S)) lines.push(Math.abs(dx));
  if (has(E | W)) lines.push(Math.abs(dy));
  for (const [sides, cx, cy] of [
    [N | E, SIZE, 0],
    [S | E, SIZE, SIZE],
    [S | W, 0, SIZE],
    [N | W, 0, 0],
  ]) {
    if (has(sides)) lines.push(Math.abs(Math.hypot(x - cx, y - cy) - HALF));
  }
  if (lines.length > 0) return Math.min(...lines);
  const beside = has(dx < 0 ? W : E) ? 0 : dx;
  return Math.hypot(beside, has(dy < 0 ? N : S) ? 0 : dy);
}

/**
 * Places for `count` small details, clear of the tile's edges.
 * @param {number} count @param {number} seed @returns {number[][]}
 */
export function spots(count, seed) {
  return Array.from({ length: count }, (_, index) =>
    [0, 1].map((axis) => 1 + Math.floor(hash(index, axis, seed) * 25)),
  );
}
