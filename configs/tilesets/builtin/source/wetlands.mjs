// Rivers, swamp and lava. As with all ground, an edge tile also paints what usually lies beside it.

import { mottled, patch, RIPPLES, strew } from "./ground.mjs";
import { BOG, CAVE_FLOOR, CAVE_ROCK, EARTH, GRASS, LAVA, SAND, WATER } from "./palette.mjs";
import { coast, cobble, noise } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

const REEDS = [
  ["0   0", "0 0 0", "1 0 1", "1 1 1", " 111 "],
  ["0  ", "0 0", "1 1", "11 "],
  [" 11 ", "1121", " 11 "],
];

/** It has the sea's colours and sandy banks, so it runs into the sea and across a beach. @param {Canvas} canvas @param {number} look @param {number} links */
export function river(canvas, look, links) {
  const inside = coast(links, 3.5, 3);
  canvas.paint(mottled(SAND)).paint((x, y) => {
    const out = inside(x, y);
    if (out < 0) return out > -1.6 && SAND[1];
    if (out < 1) return WATER[5];
    return WATER[out < 3 ? 4 : out < 7 + noise(x, y, 16, 1) ? 3 : 2];
  });
  strew(canvas, RIPPLES, WATER, 2 + (look % 2), look + links, (x, y) => inside(x, y) - 3);
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function swamp(canvas, look, links) {
  const inside = coast(links, 4.5, 31, look);
  const mud = mottled(BOG, look);
  const tussock = patch(look + 20, look % 2 ? 0 : 6);
  canvas.paint(mottled(GRASS)).paint((x, y) => {
    const wet = Math.min(inside(x, y) + noise(x, y, 16, 4), look % 2 ? 9 : -tussock(x, y) + 1);
    if (wet < 0) return (wet > -2.5 || inside(x, y) > 3) && BOG[4];
    return wet < 1.3 ? BOG[1] : mud(x, y);
  });
  strew(canvas, REEDS, [EARTH[1], BOG[5], BOG[4]], 3, look + links, inside);
}

/** Plates of crust on a glow, in a rim of black rock. @param {Canvas} canvas @param {number} look @param {number} links */
export function lava(canvas, look, links) {
  const inside = coast(links, 2.5, 33, look);
  const vent = patch(look, 3 * (look % 3));
  canvas.paint((x, y) => {
    const out = inside(x, y);
    if (out < 0) return CAVE_FLOOR[1];
    if (out < 4) return out < 1.2 ? CAVE_ROCK[2] : out < 3 ? LAVA[0] : LAVA[1];
    if (look % 3 > 0 && vent(x, y) > 0) return LAVA[vent(x, y) > 2.5 ? 5 : 4];
    const plate = cobble(x, y, 3, 35);
    return LAVA[plate.gap < 0.9 ? 4 : plate.gap < 3 ? 3 : 2];
  });
}
