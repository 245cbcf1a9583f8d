// Made things, the marks for points, and plain tiles for meanings that have no art.

import { box, oval } from "./canvas.mjs";
import {
  AUTUMN,
  BLUE,
  CYAN,
  EARTH,
  GOLD,
  INK,
  LEAF,
  lit,
  MASONRY,
  PINK,
  PLASTER,
  RED,
  ROCK,
  VIOLET,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { brick } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

/**
 * An upright cylinder in the middle of the tile, from the centre of its top down to that of its foot.
 * @param {Canvas} canvas @param {number} top @param {number} foot @param {number} radius @param {number[]} ramp
 * @param {(x: number, y: number) => boolean} [groove]
 */
export function cylinder(canvas, top, foot, radius, ramp, groove = () => false) {
  const side = box(16 - radius, top, 2 * radius, foot - top);
  canvas.paint((x, y) => {
    if (!side(x, y) && !oval(16, foot, radius, radius / 2)(x, y)) return false;
    const across = (x - 16) / radius;
    const level = y - (radius / 2) * Math.sqrt(1 - across * across);
    return lit(ramp, 0.68 - 0.45 * Math.abs(across + 0.4) - (groove(x, level) ? 0.25 : 0));
  });
  canvas.fill(oval(16, top, radius, radius / 2), ramp[5]);
}

/** A stone tower with a gun on top. @param {Canvas} canvas */
export function tower(canvas) {
  canvas.shadow(oval(17, 26, 15, 6));
  canvas.sprite(INK, (thing) => {
    cylinder(
      thing,
      14,
      25,
      11,
      ROCK,
      (x, y) => brick(x, y, 8, 4).u === 0 || brick(x, y, 8, 4).v === 0,
    );
    thing
      .rect(13, 22, 6, 7, RED[2])
      .rect(13, 22, 2, 8, RED[3])
      .rect(17, 29, 2, 1, RED[2])
      .rect(15, 25, 2, 2, GOLD[4]);
  });
  canvas.sprite(INK, (thing) => {
    cylinder(thing, 13, 15, 13, ROCK);
    thing.paint((x, y) => {
      const gap = Math.sin(9 * Math.atan2(2 * (y - 13), x - 16)) > 0.45;
      return oval(16, 13, 9.6, 4.4)(x, y) ? WOOD[2] : gap && oval(16, 13, 13, 6.5)(x, y) && ROCK[1];
    });
  });
  canvas.sprite(INK, (thing) => {
    thing
      .rect(11, 7, 11, 8, RED[1])
      .rect(10, 9, 13, 4, RED[1])
      .rect(11, 6, 11, 6, RED[3])
      .rect(12, 6, 9, 1, RED[4]);
    thing.rect(17, 8, 3, 2, RED[5]);
  });
  canvas.sprite(INK, (thing) =>
    thing.paint((x, y) => {
      const across = y - 9.5 + (13 - x) / 2;
      return (
        x > 1 &&
        x < 14 &&
        Math.abs(across) < (x < 4 ? 2.6 : 1.9) &&
        MASONRY[across < -0.6 ? 5 : across < 0.8 ? 4 : 2]
      );
    }),
  );
}

/** @param {Canvas} canvas */
export function chest(canvas) {
  canvas.shadow(oval(17, 25, 14, 4));
  canvas.sprite(WOOD[0], (thing) => {
    thing
      .rect(5, 9, 22, 17, WOOD[2])
      .rect(6, 8, 20, 7, WOOD[3])
      .rect(6, 10, 20, 2, WOOD[4])
      .rect(5, 21, 22, 1, WOOD[1]);
    for (const x of [7, 22]) thing.rect(x, 8, 3, 18, GOLD[2]).rect(x, 8, 2, 7, GOLD[4]);
    thing.rect(5, 16, 22, 1, WOOD[0]).rect(14, 14, 4, 6, GOLD[4]).rect(15, 16, 2, 2, WOOD[0]);
  });
}

/** @param {Canvas} canvas */
export function barrel(canvas) {
  canvas.shadow(oval(17, 26, 11, 4));
  canvas.sprite(WOOD[0], (thing) => {
    cylinder(thing, 9, 24, 8, WOOD, (x) => Math.floor(x) % 4 === 0);
    for (const y of [12, 21])
      thing.paint(
        (u, v) =>
          oval(16, y + 2, 8.6, 4)(u, v) &&
          v > y + 1 &&
          !oval(16, y, 9, 4)(u, v) &&
          ROCK[u < 17 ? 3 : 1],
      );
    thing.fill(oval(16, 9, 6.4, 2.8), WOOD[3]).rect(10, 9, 12, 1, WOOD[2]);
  });
}

/** 8 pixels wide and 10 high. @param {Canvas} canvas @param {number} left @param {number} top */
export function flame(canvas, left, top) {
  const rows = [
    "   0    ",
    "   00   ",
    "  010   ",
    "  0110 0",
    "0 01100 ",
    "0012110 ",
    "01122110",
    "01233210",
    "01233210",
    " 012210 ",
  ];
  canvas.glyph(left, top, rows, [RED[3], AUTUMN[3], GOLD[4], WHITE]);
}

/** @param {Canvas} canvas */
export function torch(canvas) {
  for (const radius of [15.5, 12, 8]) canvas.fill(oval(16, 16, radius), GOLD[3], 0.13);
  canvas.shadow(oval(17, 28, 6, 2));
  canvas.sprite(INK, (thing) =>
    thing
      .rect(15, 17, 2, 10, WOOD[3])
      .rect(13, 26, 6, 2, MASONRY[4])
      .rect(12, 15, 8, 3, MASONRY[4]),
  );
  flame(canvas, 12, 5);
}

/** @param {Canvas} canvas */
export function pillar(canvas) {
  canvas.shadow(oval(18, 27, 13, 4.5));
  canvas.sprite(ROCK[0], (thing) => thing.rect(6, 22, 20, 8, ROCK[2]).rect(6, 22, 20, 5, ROCK[4]));
  canvas.sprite(ROCK[0], (thing) =>
    cylinder(thing, 8, 22, 6, ROCK, (x) => Math.floor(x) % 3 === 0),
  );
  canvas.sprite(ROCK[0], (thing) =>
    thing.rect(7, 1, 18, 9, ROCK[2]).rect(7, 1, 18, 7, ROCK[5]).rect(9, 3, 14, 3, ROCK[4]),
  );
}

/** A pad with a flag in a side's colours. @param {Canvas} canvas @param {number[]} ramp */
function spawn(canvas, ramp) {
  canvas.sprite(ramp[0], (thing) => {
    thing.fill(oval(16, 22, 14.5, 9), ramp[1]).fill(oval(16, 20.5, 14.5, 8.5), ramp[3]);
    thing.fill(oval(16, 20.5, 11, 6), WHITE).fill(oval(16, 20.5, 8.5, 4.4), ramp[2]);
  });
  canvas.sprite(INK, (thing) => {
    thing.paint((x, y) => {
      const wave = Math.sin((x - 15) / 2);
      return (
        box(16, 2.5, 12, 8)(x, y - wave) &&
        !(x > 25 && Math.abs(y - wave - 6.5) < x - 25) &&
        ramp[wave < 0 ? 2 : wave > 0.8 ? 4 : 3]
      );
    });
    thing.rect(14, 2, 2, 19, PLASTER[2]).rect(14, 2, 1, 19, WHITE).rect(14, 1, 2, 2, GOLD[4]);
  });
}

/** @param {Canvas} canvas */
export const enemyStart = (canvas) => spawn(canvas, RED);
/** @param {Canvas} canvas */
export const playerStart = (canvas) => spawn(canvas, BLUE);

/** @param {Canvas} canvas */
export function waypoint(canvas) {
  canvas.shadow(oval(17, 23, 6, 2.5));
  canvas.sprite(GOLD[0], (thing) =>
    thing.paint(
      (x, y) =>
        Math.abs(x - 16) / 6.5 + Math.abs(y - 14) / 8.5 < 1 &&
        GOLD[(x < 16 ? 4 : 3) + (y < 14 ? 1 : -1)],
    ),
  );
}

/** @param {Canvas} canvas */
export function patrol(canvas) {
  canvas.sprite(VIOLET[0], (thing) => {
    thing.paint(
      (x, y) => Math.abs(Math.hypot(x - 16, y - 16) - 7.5) < 1.3 && VIOLET[x + y < 32 ? 4 : 3],
    );
    thing
      .rect(15, 5, 2, 6, WHITE)
      .rect(15, 21, 2, 6, WHITE)
      .rect(5, 15, 6, 2, WHITE)
      .rect(21, 15, 6, 2, WHITE);
  });
}

export const PLAIN = [RED, BLUE, GOLD, VIOLET, CYAN, AUTUMN, PINK, LEAF, ROCK, EARTH];
/** @type {((x: number, y: number) => boolean)[]} Emblems about the origin, so that colour alone need not tell tiles apart. */
export const EMBLEMS = [
  (x, y) => Math.hypot(x, y) < 5.5,
  (x, y) => Math.abs(x) + Math.abs(y) < 7.5,
  (x, y) => Math.min(Math.abs(x), Math.abs(y)) < 2 && Math.max(Math.abs(x), Math.abs(y)) < 7,
];
export const PLAIN_LOOKS = PLAIN.length * EMBLEMS.length;

/** @param {Canvas} canvas @param {number} look */
export function plain(canvas, look) {
  const ramp = PLAIN[look % PLAIN.length];
  const emblem = EMBLEMS[look % EMBLEMS.length];
  canvas.sprite(ramp[0], (thing) =>
    thing.rect(1, 1, 30, 30, ramp[2]).rect(1, 1, 28, 28, ramp[4]).rect(3, 3, 26, 26, ramp[3]),
  );
  canvas
    .fill((x, y) => emblem(x - 17, y - 17), ramp[1])
    .fill((x, y) => emblem(x - 16, y - 16), ramp[5]);
}
