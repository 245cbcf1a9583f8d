// What a level is about: where to build, what to hold and to mine, and where it leads.

import { box, oval } from "./canvas.mjs";
import { boulder } from "./nature.mjs";
import {
  BLUE,
  COBBLE,
  CYAN,
  EARTH,
  GOLD,
  INK,
  LEAF,
  lit,
  MASONRY,
  PLASTER,
  RED,
  ROCK,
  ROOF,
  SLATE,
  THATCH,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { brick } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

/**
 * A face of dressed stone.
 * @param {Canvas} canvas @param {import("./canvas.mjs").Shape} shape @param {number} light from 0 to 1
 */
function masonry(canvas, shape, light) {
  canvas.paint((x, y) => {
    const { tone, u, v } = brick(x, y, 4, 3);
    return shape(x, y) && lit(ROCK, light + (u === 0 || v === 0 ? -0.2 : 0.15 * tone));
  });
}

/** A paved pad to build on. @param {Canvas} canvas */
export function slot(canvas) {
  canvas.shadow(box(4, 6, 27, 25));
  canvas.sprite(ROCK[0], (thing) => {
    thing.rect(3, 4, 26, 25, COBBLE[0]).rect(3, 4, 26, 22, COBBLE[4]);
    thing.rect(6, 7, 20, 16, EARTH[1]).rect(7, 9, 19, 14, EARTH[2]);
    for (const x of [3, 24]) for (const y of [4, 21]) thing.rect(x, y, 5, 5, COBBLE[5]);
    thing.rect(15, 11, 3, 9, GOLD[5]).rect(12, 14, 9, 3, GOLD[5]);
  });
}

/** A keep between two turrets. @param {Canvas} canvas */
export function base(canvas) {
  canvas.shadow(oval(17, 28, 15, 4));
  canvas.sprite(INK, (thing) => {
    masonry(
      thing,
      (x, y) => box(9, 8, 14, 21)(x, y) && (y > 11 || Math.floor(x - 9) % 4 < 2),
      0.55,
    );
    thing.fill((x, y) => oval(16, 23, 3)(x, y) || box(13, 23, 6, 6)(x, y), WOOD[1]);
    thing.rect(15, 14, 2, 3, INK).rect(15, 1, 1, 10, WHITE).rect(16, 1, 6, 4, GOLD[3]);
  });
  for (const middle of [5, 27]) {
    canvas.sprite(INK, (thing) => {
      masonry(thing, box(middle - 3, 17, 6, 13), middle < 16 ? 0.65 : 0.4);
      thing.paint(
        (x, y) => y < 18 && Math.abs(x - middle) < (y - 7) * 0.42 && BLUE[x < middle ? 3 : 2],
      );
      thing.rect(middle - 1, 21, 2, 3, INK);
    });
  }
}

/** Rocks with lumps of a metal in them. @param {Canvas} canvas @param {number} look @param {number[]} metal */
function lode(canvas, look, metal) {
  const flipped = (/** @type {number} */ x) => (look ? 32 - x : x);
  boulder(canvas, flipped(14), 16, 12, 11, 3 + look);
  boulder(canvas, flipped(23), 23, 7, 6, 8 + look);
  for (const [x, y, size] of [
    [12, 10, 6],
    [20, 15, 5.5],
    [8, 20, 5.5],
    [24, 24, 4.5],
    [15, 25, 5],
  ]) {
    canvas.sprite(metal[0], (thing) =>
      thing.paint((u, v) => {
        const [dx, dy] = [u - flipped(x), v - y];
        return (
          Math.abs(dx) + Math.abs(dy) < size + 0.5 && lit(metal, 0.6 - (0.4 * (dx + dy)) / size)
        );
      }),
    );
  }
}

/** @param {Canvas} canvas @param {number} look */
export const gold = (canvas, look) => lode(canvas, look, GOLD);
/** @param {Canvas} canvas @param {number} look */
export const ore = (canvas, look) => lode(canvas, look, CYAN);

/** A broken wall. @param {Canvas} canvas @param {number} look */
export function ruins(canvas, look) {
  const tops = [
    [6, 6, 9, 15, 18, 18, 12],
    [18, 12, 6, 3, 3, 9, 15],
    [9, 6, 6, 6, 9, 18, 21],
  ][look];
  const arch = oval([-9, 18, 12][look], 24, 3.5, 10);
  canvas.shadow(oval(17, 26, 15, 4));
  canvas.sprite(ROCK[0], (thing) => {
    const top = (/** @type {number} */ x) => tops[Math.floor((x - 2) / 4)];
    masonry(thing, (x, y) => y > top(x) && y < 26 && !arch(x, y), 0.45);
    thing.fill((x, y) => y > top(x) && y < top(x) + 2, ROCK[5]);
    thing.glyph(3, 19, [" 3  ", "232 ", " 23 ", "3223", "2122", "1221"], LEAF);
  });
  for (const x of [9 + 3 * look, 24])
    canvas.sprite(ROCK[0], (thing) => thing.rect(x, 27, 4, 3, ROCK[2]).rect(x, 27, 4, 1, ROCK[4]));
}

/** Steps down into the dark. @param {Canvas} canvas */
export function stairs(canvas) {
  canvas.sprite(MASONRY[0], (thing) => {
    thing.rect(2, 2, 28, 28, ROCK[3]).rect(2, 2, 28, 1, ROCK[5]).rect(5, 5, 22, 25, MASONRY[0]);
    for (let step = 0; step < 5; step++)
      thing
        .rect(10 - step, 10 + 4 * step, 12 + 2 * step, 3, ROCK[step])
        .rect(10 - step, 10 + 4 * step, 12 + 2 * step, 1, ROCK[step + 1]);
  });
}

/** Three houses. @param {Canvas} canvas */
export function town(canvas) {
  canvas.shadow(oval(16, 26, 16, 5));
  [SLATE, THATCH, ROOF].forEach((roof, index) => {
    const [middle, eaves] = [
      [16, 11],
      [24, 20],
      [9, 22],
    ][index];
    canvas.sprite(INK, (thing) => {
      thing.rect(middle - 5, eaves, 10, 8, PLASTER[3]).rect(middle - 1, eaves + 3, 3, 5, WOOD[1]);
      thing.paint(
        (x, y) =>
          y < eaves + 1 &&
          Math.abs(x - middle) < (y - eaves + 10) * 0.7 &&
          roof[x < middle ? 4 : 2],
      );
    });
  });
}

/** A horned head. @param {Canvas} canvas */
export function enemy(canvas) {
  canvas.shadow(oval(17, 27, 10, 3));
  canvas.sprite(INK, (thing) => {
    thing.fill(
      (x, y) => oval(16, 8, 12, 8)(x, y) && !oval(16, 5, 9.5, 6.5)(x, y) && y > 3,
      PLASTER[4],
    );
    thing.paint((x, y) => oval(16, 19, 9.5, 9)(x, y) && lit(RED, 0.45 - (x + y - 35) / 45));
    thing.glyph(
      9,
      15,
      ["00          00", "1100      0011", " 1110    0111 ", "  11      11  "],
      [INK, GOLD[5]],
    );
    thing.glyph(12, 22, ["01000010", "01000010", " 000000 "], [INK, WHITE]);
  });
}
