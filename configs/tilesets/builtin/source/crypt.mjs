// What a crypt is built of: its floors, locked doors, stairs and traps.

import { box, HALF, oval, SIZE } from "./canvas.mjs";
import { FLAGSTONE, GOLD, INK, MASONRY, ROCK, WHITE } from "./palette.mjs";
import { ALL, brick, cobble, depth, E, hash, N, noise, S, W } from "./patterns.mjs";
import * as underground from "./underground.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

const ABYSS = 0x07060d;
const PADLOCK = [
  "332",
  "3221",
  "32  ",
  "32  ",
  "32  ",
  "333333",
  "322222",
  "322220",
  "322200",
  "322200",
  "322220",
  "322220",
  "222222",
  "111111",
];

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function carpet(canvas, look, links) {
  underground.floor(canvas, 0, ALL);
  underground.carpet(canvas, look, links, 1);
}

/** A shaft whose north side shows, down into the dark. @param {Canvas} canvas @param {number} _look @param {number} links */
export function pit(canvas, _look, links) {
  const side = 14;
  /** @param {number} x @param {number} y */
  const inside = (x, y) =>
    depth(links, x, y, 4) - 2.2 + 0.9 * noise(x, 0, 8, 5) * noise(0, y, 8, 6);
  underground.floor(canvas, 0, ALL);
  canvas.paint((x, y) => {
    if (inside(x, y) < 0) return inside(x, y) > -1 && FLAGSTONE[5];
    let down = 1;
    while (down < side && inside(x, y - down) >= 0) down++;
    if (inside(x, y) < 1 && down > 1) return MASONRY[0];
    if (down === side) return ABYSS;
    const { tone, u, v } = brick(x, y + 1, 8, 4);
    const shades = [FLAGSTONE[1], FLAGSTONE[0], ROCK[0], MASONRY[1], ABYSS, ABYSS];
    return shades[Math.floor((down + 2 * tone) / 4.2) + (u === 0 || v === 0 ? 1 : 0)];
  });
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function crackedFloor(canvas, look, links) {
  underground.floor(canvas, look % 3, links);
  const seed = 40 + 3 * look + (links === ALL ? 0 : links);
  /** @param {number} x @param {number} y */
  const broken = (x, y) => Math.hypot(x - HALF, y - HALF) < 13 + 4 * noise(x, y, 4, seed);
  /** @param {number} x @param {number} y */
  const crack = (x, y) => broken(x, y) && cobble(x, y, 3, seed).gap < 0.95;
  canvas.fill((x, y) => broken(x, y) && cobble(x, y, 3, seed).tone < 0.3, FLAGSTONE[1], 0.45);
  canvas.fill((x, y) => crack(x, y - 1), FLAGSTONE[5], 0.6).fill(crack, FLAGSTONE[0]);
  canvas.glyph(
    6 + 16 * hash(0, 0, seed),
    8 + 14 * hash(0, 1, seed),
    [" 55", "5441", " 00"],
    FLAGSTONE,
  );
}

/** A door in a key's colour, with a padlock. It hides a plain door below it. @param {number[]} ramp */
export function lockedDoor(ramp) {
  /** @param {Canvas} canvas @param {number} _look @param {number} links */
  return (canvas, _look, links) => {
    const sideways = underground.isSideways(links);
    if (sideways) {
      canvas.shadow(box(6, 0, 24, SIZE));
      canvas.sprite(ramp[0], (thing) => {
        thing.paint((x, y) => box(6, 0, 20, SIZE)(x, y) && ramp[[3, 2, 4, 3][Math.floor(x) % 4]]);
        for (const y of [2, 27]) thing.rect(6, y, 20, 3, ramp[1]).rect(6, y, 20, 1, ramp[5]);
      });
    } else {
      underground.doorLeaves(canvas, links, ramp, [ramp[0], ...ramp]);
    }
    canvas.sprite(INK, (thing) =>
      thing.mirrored(sideways ? 9 : 13, PADLOCK, [INK, ramp[4], ramp[5], WHITE]),
    );
  };
}

/** Steps up to a lit arch. @param {Canvas} canvas */
export function stairsUp(canvas) {
  canvas.shadow(box(4, 8, 28, 24));
  canvas.sprite(MASONRY[0], (thing) => {
    thing.fill((x, y) => oval(16, 11, 12, 10)(x, y) || box(4, 11, 24, 10)(x, y), MASONRY[4]);
    thing.fill(oval(16, 11, 9, 8), MASONRY[1]).fill(oval(16, 11, 8, 7), GOLD[4]);
    thing.fill(oval(16, 12, 6, 6), GOLD[5]);
    for (let step = 0; step < 4; step++) {
      const [half, top] = [8 + 2 * step, 11 + 5 * step];
      thing
        .rect(16 - half, top, 2 * half, 5, ROCK[1])
        .rect(16 - half, top, 2 * half, 3, [WHITE, ROCK[5], ROCK[4], ROCK[4]][step]);
    }
  });
}

/** @param {Canvas} canvas */
export function spikes(canvas) {
  canvas.sprite(FLAGSTONE[0], (thing) => thing.rect(2, 4, 28, 26, FLAGSTONE[1]));
  const spike = ["5", "54", "553", "5432", "5432"];
  for (const [row, foot] of [11, 19, 27].entries()) {
    for (const x of row === 1 ? [11, 21] : [6, 16, 26]) {
      canvas.fill(oval(x, foot, 3.6, 1.8), MASONRY[1]);
      canvas.sprite(ROCK[0], (thing) => {
        for (let y = 0; y < 8; y++) {
          const row = spike[Math.floor((y * spike.length) / 8)];
          thing.glyph(x - Math.ceil(row.length / 2), foot - 8 + y, [row], ROCK);
        }
      });
    }
  }
}

/** It hangs in the corner that the walls beside it make. @param {Canvas} canvas @param {number} _look @param {number} links */
export function cobweb(canvas, _look, links) {
  const [east, south] = [links & E && !(links & W), links & S && !(links & N)];
  const spoke = Math.PI / 8;
  /** @param {number} x @param {number} y */
  const thread = (x, y) => {
    const [u, v] = [east ? SIZE - x : x, south ? SIZE - y : y];
    const [far, turn] = [Math.hypot(u, v), Math.atan2(v, u) / spoke];
    const sagged = far * (1 + 0.1 * Math.sin((turn % 1) * Math.PI));
    const onSpoke = Math.abs(turn - Math.round(turn)) * spoke * far < 0.52;
    return onSpoke ? far < 28 : sagged < 26 && sagged % 6 < 1.05;
  };
  canvas.shadow((x, y) => thread(x - 1, y - 1)).fill(thread, WHITE, 0.85);
}
