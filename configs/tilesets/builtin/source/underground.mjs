// Caves and dungeons. Walls show their south face, and fade to dark away from the floor.

import { box, oval } from "./canvas.mjs";
import { gravel, mottled, plateau } from "./ground.mjs";
import {
  CAVE_FLOOR,
  CAVE_ROCK,
  FLAGSTONE,
  GOLD,
  lit,
  MASONRY,
  WOOD,
  WOODLAND,
} from "./palette.mjs";
import { brick, coast, cobble, depth, E, hash, N, noise, S, W } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

const CRACK = ["1     ", " 11   ", "   1 1", "   11 ", "  1   "];

/** @param {Canvas} canvas @param {number} look */
export function caveFloor(canvas, look) {
  gravel(canvas, CAVE_FLOOR, look);
  if (look === 5) canvas.glyph(12, 14, CRACK, CAVE_FLOOR);
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function caveWall(canvas, look, links) {
  const inside = coast(links, 3.5, 21, look);
  const face = 9;
  plateau(canvas.paint(mottled(CAVE_FLOOR)), inside, face, CAVE_ROCK, CAVE_ROCK, (x, y) => {
    const rock = cobble(x, y, 4, 30);
    const level = Math.min(inside(x, y), inside(x, y + face)) + 4 * rock.tone;
    if (level > 12)
      return CAVE_ROCK[
        rock.gap > 1.5 &&
        hash(rock.tone * 999, 0, rock.tone < 0.5 ? 0 : look) < 0.5 &&
        rock.faces > -0.1
          ? 2
          : 1
      ];
    return CAVE_ROCK[(level < 7.5 ? 4 : 3) - (rock.gap < 1 ? 1 : 0)];
  });
}

/** @param {Canvas} canvas @param {number} look */
export function floor(canvas, look) {
  canvas.paint((x, y) => {
    const [u, v] = [Math.floor(x) % 16, Math.floor(y) % 16];
    if (u === 15 || v === 15 || (u % 14 === 0 && v % 14 === 0)) return FLAGSTONE[1];
    if (u === 0 || v === 0) return FLAGSTONE[4];
    const tone = hash(x / 16, y / 16, look) < 0.5 ? 2 : 3;
    return FLAGSTONE[hash(x, y, look) < 0.04 ? tone + 1 : tone];
  });
  if (look === 4) canvas.glyph(4, 20, CRACK, FLAGSTONE).glyph(22, 2, CRACK, FLAGSTONE);
  if (look === 5)
    canvas.fill(
      (x, y) => noise(x, y, 12, 1) + 0.8 > Math.hypot(x - 14, y - 18) / 8,
      WOODLAND[2],
      0.45,
    );
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function wall(canvas, look, links) {
  const face = 13;
  floor(canvas, 0);
  canvas
    .shadow(() => true)
    .paint((x, y) => {
      const foot = depth(links, x, y, 3);
      if (foot < 0) return false;
      if (foot < 1) return MASONRY[0];
      const level = Math.min(foot, depth(links, x, y + face, 3));
      if (level < 1 && !(links & S)) {
        const { tone, u, v } = brick(x, y + 1, 8, 4, look);
        return u === 0 || v === 0
          ? MASONRY[1]
          : lit(MASONRY, (y > 27 ? 0.25 : 0.36) + 0.2 * tone + (v === 1 ? 0.1 : 0));
      }
      if (level < 2) return MASONRY[5];
      if (level < 7) return MASONRY[Math.floor(x) % 8 === 7 || Math.floor(y) % 8 === 7 ? 3 : 4];
      return MASONRY[level < 8 ? 2 : level < 10 ? 0 : 1];
    });
}

/** A door across the gap between two walls. @param {Canvas} canvas @param {number} _look @param {number} links */
export function door(canvas, _look, links) {
  floor(canvas, 0);
  if (links & (N | S) && !(links & E && links & W)) {
    canvas.shadow(box(12, 0, 12, 32));
    canvas.sprite(WOOD[0], (thing) =>
      thing.rect(12, 0, 8, 32, WOOD[3]).rect(12, 0, 2, 32, WOOD[4]).rect(16, 0, 1, 32, WOOD[2]),
    );
    for (const y of [5, 24]) canvas.rect(12, y, 8, 3, MASONRY[3]);
    canvas.rect(9, 15, 2, 3, GOLD[3]).rect(21, 15, 2, 3, GOLD[3]);
    return;
  }
  canvas.shadow(box(0, 28, 32, 4));
  canvas.sprite(MASONRY[0], (thing) =>
    thing
      .rect(0, 4, 32, 25, MASONRY[3])
      .rect(0, 4, 32, 4, MASONRY[4])
      .rect(0, 4, 32, 1, MASONRY[5]),
  );
  canvas.sprite(WOOD[0], (thing) => {
    thing.paint(
      (x, y) =>
        (box(5, 17, 22, 12)(x, y) || oval(16, 17, 11, 8)(x, y)) &&
        WOOD[[2, 4, 3, 3][Math.floor(x) % 4]],
    );
    thing.rect(5, 16, 22, 2, MASONRY[2]).rect(5, 25, 22, 2, MASONRY[2]).rect(16, 9, 1, 20, WOOD[0]);
    thing.rect(13, 20, 2, 2, GOLD[4]).rect(18, 20, 2, 2, GOLD[4]);
  });
}
