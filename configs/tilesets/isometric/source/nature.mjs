// Trees and stones, at the size that suits a diamond.

import { oval } from "../../builtin/source/canvas.mjs";
import { grass } from "../../builtin/source/ground.mjs";
import { boulder, broadleaf, crown, fir } from "../../builtin/source/nature.mjs";
import { AUTUMN, LEAF, PINE, RED, WOOD } from "../../builtin/source/palette.mjs";
import { ALL, hash, NW } from "../../builtin/source/patterns.mjs";
import { flat, FOOT, MIDDLE } from "./projection.mjs";

/** @typedef {import("../../builtin/source/canvas.mjs").Canvas} Canvas */

/** @param {Canvas} canvas @param {number[]} ramp @param {number} seed */
function oak(canvas, ramp, seed) {
  canvas.shadow(oval(MIDDLE + 3, FOOT + 1, 18, 8));
  canvas.sprite(WOOD[0], (thing) =>
    thing.paint((x, y) => {
      const [across, up] = [x - MIDDLE, FOOT + 2 - y];
      const half = 2.6 + Math.max(0, 4 - up) * 0.7;
      const bark = across < -1 ? 3 : across < 1.5 ? 2 : 1;
      return up > 0 && up < 20 && Math.abs(across) < half && WOOD[up > 8 ? 1 : bark];
    }),
  );
  crown(canvas, MIDDLE - 9, FOOT - 21, 12, ramp, seed + 10);
  crown(canvas, MIDDLE + 9, FOOT - 21, 12, ramp, seed + 20);
  crown(canvas, MIDDLE, FOOT - 30, 16, ramp, seed);
}

/** @param {Canvas} canvas @param {number} look */
export function tree(canvas, look) {
  oak(canvas, look === 3 ? AUTUMN : LEAF, look);
  for (let apple = 0; look === 2 && apple < 7; apple++) {
    const x = 16 + 5 * apple;
    canvas.glyph(x, 26 - (15 - Math.abs(x - 31)) * hash(apple, 0, 4), ["43", "32"], RED);
  }
}

/**
 * Dark trees that fill the cell, so that a row of them has no gap. With open ground behind them they
 * are low, or they would hide a road that runs there.
 * @param {Canvas} canvas @param {number} look @param {number} links
 */
export function borderTree(canvas, look, links) {
  /** Each fir's place from the middle of the cell, and its height, from back to front. */
  const stands = [
    [
      [0, -6, 38],
      [-14, 2, 32],
      [14, 3, 35],
      [0, 10, 28],
    ],
    [
      [-13, 0, 36],
      [15, 1, 28],
      [2, 7, 48],
    ],
    [
      [9, -2, 42],
      [-12, 3, 38],
      [5, 10, 30],
    ],
    [
      [-16, 1, 27],
      [16, 1, 30],
    ],
  ];
  canvas.fill(oval(MIDDLE, FOOT, 26, 13), PINE[0], 0.45);
  if (!(links & NW)) {
    [
      [0, 2],
      [-15, 4],
      [15, 4],
      [-7, 9],
      [7, 10],
    ].forEach(([x, y], index) =>
      fir(canvas, MIDDLE + x, FOOT + y, 16 + y / 2 + Math.floor(5 * hash(index, look, 2))),
    );
    return;
  }
  for (const [x, y, height] of stands[look]) fir(canvas, MIDDLE + x, FOOT + y, height);
  if (look === 3) oak(canvas, PINE, 5);
}

/** @param {Canvas} canvas @param {number} look */
export function stone(canvas, look) {
  const groups = [
    [
      [0, -6, 17, 15],
      [-16, 3, 5, 4],
    ],
    [
      [-5, -7, 14, 14],
      [11, 1, 9, 7.5],
    ],
    [
      [3, -9, 12, 11],
      [-12, -1, 10, 8.5],
      [9, 3, 8.5, 6.5],
    ],
  ];
  groups[look].forEach(([x, y, rx, ry], index) =>
    boulder(canvas, MIDDLE + x, FOOT + y, rx, ry, look * 5 + index),
  );
}

/** Grass with trees that are small, since a road on a higher layer would cut off what overhangs. @param {Canvas} canvas @param {number} look */
export function forest(canvas, look) {
  flat(grass)(canvas, look, ALL);
  [
    [2, 1],
    [-11, 6],
    [7, 10],
  ].forEach(([across, down], index) => {
    const x = MIDDLE + (look % 2 ? -across : across);
    if (hash(index, look, 3) < 0.4) fir(canvas, x, FOOT + down, 18);
    else broadleaf(canvas, x, FOOT + down, 7.4, LEAF, look + index);
  });
}
