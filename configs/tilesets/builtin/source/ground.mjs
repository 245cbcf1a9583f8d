// Open-air ground. A cell has one tile, so an edge tile also paints the ground that usually lies beside it.

import { SIZE } from "./canvas.mjs";
import { broadleaf, fir } from "./nature.mjs";
import {
  EARTH,
  GOLD,
  GRASS,
  LEAF,
  OCEAN,
  PINK,
  ROCK,
  SAND,
  TRACK,
  WATER,
  WHITE,
  WOODLAND,
} from "./palette.mjs";
import { ALL, coast, depth, hash, noise, offCentre, spots } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */
/** @typedef {(x: number, y: number) => number} Field */

/**
 * Two close tones in soft patches. Looks differ only away from the tile's edges.
 * @param {number[]} ramp @param {number} [look] @returns {Field}
 */
export function mottled(ramp, look = 0) {
  return (x, y) => {
    const own = Math.min(1, Math.min(x, y, SIZE - x, SIZE - y) / 6);
    const patch = own * noise(x, y, 4, 50 + look) + (1 - own) * 0.5 * noise(x, y, 8, 7);
    return ramp[patch + 0.5 * noise(x, y, 16, look) > 0 ? 3 : 2];
  };
}

export const TUFTS = [
  ["4   4", "1 4 1", " 111 "],
  ["4 4", "1 1"],
  [" 4 ", "41 ", "1 1"],
  ["4", "1"],
];
export const PEBBLES = [[" 54 ", "4441", " 11 "], ["54", "11"], ["1"], ["4"], ["11"]];
export const RIPPLES = [[" 444  ", "3   43"], ["34543"], ["343"]];

/**
 * Strews small details wherever the area is deep enough to hold them.
 * @param {Canvas} canvas @param {string[][]} glyphs @param {number[]} ramp @param {number} count @param {number} seed @param {Field} [inside]
 */
export function strew(canvas, glyphs, ramp, count, seed, inside = () => SIZE) {
  spots(count, seed).forEach(([x, y], index) => {
    if (inside(x + 2, y + 1) > 5) canvas.glyph(x, y, glyphs[(index + seed) % glyphs.length], ramp);
  });
}

/** @param {Canvas} canvas @param {number[]} ramp @param {number} look */
export function gravel(canvas, ramp, look) {
  strew(canvas.paint(mottled(ramp, look)), PEBBLES, ramp, 2 + (look % 3), look);
}

/** A ragged patch within the tile. @param {number} look @param {number} radius @returns {Field} */
export function patch(look, radius) {
  const [cx, cy] = [13 + 6 * hash(look, 0, 1), 11 + 10 * hash(look, 0, 2)];
  return (x, y) =>
    radius -
    Math.hypot(x - cx, 1.35 * (y - cy)) +
    3 * noise(x, y, 5, look) +
    1.5 * noise(x, y, 16, look);
}

/** @typedef {(canvas: Canvas, look: number) => void} Detail */

/** @param {number} petal @param {number} count @returns {Detail} */
const daisies = (petal, count) => (canvas, look) =>
  strew(
    canvas,
    [[" 0 ", "010", " 02"]],
    [petal, GOLD[2], GRASS[0]],
    count,
    look + 60,
    count > 3 ? (x, y) => patch(look, 19)(x, y) : undefined,
  );

/** @type {Detail} */
function longGrass(canvas, look) {
  const inside = patch(look, 9.5);
  canvas.fill((x, y) => inside(x, y) > 0, GRASS[1], 0.5);
  strew(
    canvas,
    [
      ["4   4", "1 4 1", "01110"],
      [" 4 4", "41 1", "1010"],
    ],
    GRASS,
    16,
    look,
    (x, y) => inside(x, y + 1) + 5,
  );
}

/** @type {Detail} */
function sunlit(canvas, look) {
  const inside = patch(look, 10);
  canvas.fill((x, y) => inside(x, y) > 0, GRASS[4], 0.45);
  strew(
    canvas,
    [
      ["5 5", "4 4"],
      ["5", "4"],
    ],
    GRASS,
    8,
    look,
    (x, y) => inside(x, y) + 4,
  );
}

/** @type {Detail} */
function worn(canvas, look) {
  const inside = patch(look, 6);
  canvas.paint((x, y) => inside(x, y) > 0 && (inside(x, y - 1) > 0 ? TRACK[2] : GRASS[0]), 0.6);
}

/** What the rarer looks of grass add. All lies flat, since units drive over it. @type {Detail[]} */
const GRASS_DETAILS = [
  daisies(WHITE, 2),
  daisies(GOLD[4], 3),
  (canvas) =>
    strew(
      canvas,
      [
        [" 44 ", "4332", " 221"],
        ["43", "21"],
      ],
      ROCK,
      2,
      77,
    ),
  longGrass,
  longGrass,
  longGrass,
  longGrass,
  sunlit,
  sunlit,
  sunlit,
  daisies(WHITE, 9),
  daisies(PINK[4], 9),
  worn,
];

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function grass(canvas, look, links) {
  const inside = coast(links, 7, 1, look);
  const turf = mottled(GRASS, look);
  canvas.paint(mottled(SAND)).paint((x, y) => {
    const blades = inside(x, y) + 1.1 * noise(x, y, 16, 2);
    if (blades < 0) return inside(x, y - 1.5) > -0.5 && SAND[1];
    return blades < 1.2 ? GRASS[1] : turf(x, y);
  });
  strew(canvas, TUFTS, GRASS, 2 + (look % 4), look + links, inside);
  if (look >= 8) GRASS_DETAILS[look - 8](canvas, look);
}

/** @param {Canvas} canvas @param {number} look */
export function sand(canvas, look) {
  strew(
    canvas.paint(mottled(SAND, look)),
    [[" 444  ", "4111 4"], ["1"], ["5", "1"]],
    SAND,
    2 + (look % 3),
    look,
  );
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function water(canvas, look, links) {
  const inside = coast(links, 6.5, 3, look);
  canvas.paint(mottled(SAND)).paint((x, y) => {
    const out = inside(x, y);
    if (out < 0) return out > -2.2 && SAND[1];
    if (out < 1.3) return WATER[5];
    return WATER[out < 4 ? 4 : out < 8 + noise(x, y, 16, 1) ? 3 : 2];
  });
  strew(canvas, RIPPLES, WATER, look % 4, look + 9, (x, y) => inside(x, y) - 6);
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function deepWater(canvas, look, links) {
  const inside = coast(links, 7, 4, look);
  canvas.paint((x, y) => {
    const out = inside(x, y) + (Math.floor(x + y) % 2 ? 0.7 : -0.7);
    return out < -1 ? WATER[2] : out < 3 ? WATER[1] : out < 7 ? OCEAN[3] : OCEAN[2];
  });
  strew(canvas, RIPPLES, OCEAN, look % 4, look + 19, (x, y) => inside(x, y) - 5);
}

/** Grass with small trees, so its only edge is the one that grass has. @param {Canvas} canvas @param {number} look @param {number} links */
export function forest(canvas, look, links) {
  grass(canvas, look % 4, links);
  const inside = coast(links, 7, 1, look);
  const stands = [
    [
      [9, 19],
      [23, 23],
      [13, 31],
    ],
    [
      [23, 18],
      [9, 23],
      [20, 31],
    ],
    [
      [10, 21],
      [22, 30],
    ],
    [
      [16, 18],
      [8, 28],
      [24, 31],
    ],
  ];
  const seed = look + links;
  const trees =
    links === ALL
      ? stands[look % 4]
      : stands[seed % 4].filter(([x, foot]) => inside(x, foot - 3) > 0);
  if (trees.length === 0) trees.push([16, 22]);
  /** @type {Field} */
  const shade = (x, y) =>
    Math.max(...trees.map(([u, foot]) => 12 - Math.hypot(x - u, y - foot + 6)));
  canvas.paint((x, y) => {
    const ragged = 2.5 * noise(x, y, 16, look);
    return Math.min(shade(x, y), inside(x, y), depth(0, x, y, 9) + 1) + ragged > 0 && WOODLAND[3];
  });
  trees.forEach(([x, foot], index) => {
    if (hash(index, 0, seed) < 0.4) fir(canvas, x, foot, 18);
    else broadleaf(canvas, x, foot, 7.6, LEAF, seed + index);
  });
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function dirt(canvas, look, links) {
  const inside = coast(links, 5.5, 9, look);
  const soil = mottled(EARTH, look);
  canvas.paint(mottled(GRASS)).paint((x, y) => {
    const bare = inside(x, y) + noise(x, y, 16, 4);
    return bare < 0 ? bare > -1.2 && GRASS[1] : bare < 1.2 ? EARTH[1] : soil(x, y);
  });
  strew(canvas, PEBBLES, EARTH, 3, look + links, inside);
}

/** A dirt track with wheel ruts, clear at its sides. @param {Canvas} canvas @param {number} look @param {number} links */
export function road(canvas, look, links) {
  /** @type {Field} */
  const inside = (x, y) =>
    13.2 - offCentre(links, x, y) + 0.8 * noise(x, y, 5, 11) + 0.7 * noise(x, y, 16, 12);
  const surface = mottled(TRACK, look);
  canvas.fill((x, y) => inside(x, y) > -1.3, TRACK[0], 0.35);
  canvas.paint((x, y) => {
    if (inside(x, y) < 0) return false;
    if (inside(x, y) < 1.3) return TRACK[1];
    const middle = offCentre(links, x, y);
    const wear = noise(x, y, 8, 13 + look);
    if (Math.abs(middle - 5.5) < 0.7 && wear > 0) return TRACK[1];
    return Math.abs(middle - 5.5) < 1.8 ? TRACK[2] : middle < 2.2 + wear ? TRACK[4] : surface(x, y);
  });
  strew(canvas, PEBBLES, TRACK, 3 + look, look + links, inside);
}
