// What is built of boxes: towers, walls and doors. Also the marks for points.

import { box, HALF, oval, SIZE } from "../../builtin/source/canvas.mjs";
import {
  GOLD,
  INK,
  lit,
  MASONRY,
  PLASTER,
  RED,
  ROCK,
  VIOLET,
  WHITE,
  WOOD,
} from "../../builtin/source/palette.mjs";
import { ALL, brick, depth } from "../../builtin/source/patterns.mjs";
import { floor, isSideways } from "../../builtin/source/underground.mjs";
import { block, flat, FOOT, MIDDLE } from "./projection.mjs";

/** @typedef {import("../../builtin/source/canvas.mjs").Canvas} Canvas */

/** In pixels. It is low, so that a corridor one cell wide shows behind it. */
const WALL_HEIGHT = 12;

/** The sides of a box of bricks. @param {number[]} ramp @param {number} light on the sunny side, from 0 to 1 */
function bricks(ramp, light) {
  /** @param {number} along @param {number} z @param {boolean} sunny */
  return (along, z, sunny) => {
    const { tone, u, v } = brick(along, z, 8, 4);
    const shade = light - (sunny ? 0 : 0.2);
    return u === 0 || v === 0 ? ramp[Math.floor(shade * 5)] : lit(ramp, shade + 0.2 * tone);
  };
}

/** A box in one material. @param {Canvas} canvas @param {Parameters<typeof block>[1]} extent @param {number[]} shades top, south and east */
function plainBlock(canvas, extent, [top, south, east]) {
  block(
    canvas,
    extent,
    () => top,
    (_along, _z, sunny) => (sunny ? south : east),
  );
}

/** A square keep with a gun on top. @param {Canvas} canvas */
export function tower(canvas) {
  const [shaft, deck] = [
    [7, 25],
    [5, 27],
  ];
  const stone = [ROCK[5], ROCK[4], ROCK[2]];
  /** @param {number[][]} places */
  const merlons = (places) => {
    for (const [u, v] of places)
      canvas.sprite(ROCK[1], (thing) =>
        plainBlock(thing, { u: [u, u + 4], v: [v, v + 4], z: [23, 26] }, stone),
      );
  };
  flat((ground) => ground.shadow(box(6, 4, 26, 24)))(canvas, 0, ALL);
  canvas.sprite(INK, (thing) => {
    const wall = bricks(ROCK, 0.45);
    block(
      thing,
      { u: shaft, v: shaft, z: [0, 19] },
      () => false,
      (along, z, sunny) => {
        const off = Math.abs(along - HALF);
        if (!sunny) return off < 1 && z > 7 && z < 13 ? INK : wall(along, z, sunny);
        if (off > 4 || z < 7 - off) return wall(along, z, sunny);
        return off + Math.abs(z - 11) < 2.5 ? GOLD[4] : RED[along < 14 ? 3 : 2];
      },
    );
    block(
      thing,
      { u: deck, v: deck, z: [18, 23] },
      (u, v) => (box(8, 8, 16, 16)(u, v) ? WOOD[Math.floor(v) % 4 ? 3 : 2] : ROCK[4]),
      (_along, _z, sunny) => stone[sunny ? 1 : 2],
    );
  });
  merlons([
    [5, 5],
    [14, 5],
    [5, 14],
    [23, 5],
    [5, 23],
  ]);
  canvas.sprite(INK, (thing) =>
    plainBlock(thing, { u: [11, 21], v: [11, 21], z: [24, 33] }, [RED[4], RED[3], RED[1]]),
  );
  merlons([
    [23, 14],
    [14, 23],
    [23, 23],
  ]);
  canvas.sprite(INK, (thing) => {
    const steel = [MASONRY[5], MASONRY[1], MASONRY[3]];
    plainBlock(thing, { u: [15, 18], v: [21, 36], z: [29, 32] }, steel);
    plainBlock(thing, { u: [14, 19], v: [35, 38], z: [28, 33] }, steel);
  });
}

/** Its sides are always drawn: a wall in front hides them. @param {Canvas} canvas @param {number} _look @param {number} links */
export function wall(canvas, _look, links) {
  block(
    canvas,
    { u: [0, SIZE], v: [0, SIZE], z: [0, WALL_HEIGHT] },
    (u, v) => {
      const level = depth(links, u, v, 0);
      if (level < 1.5) return MASONRY[5];
      if (level < 7) return MASONRY[Math.floor(u) % 8 === 7 || Math.floor(v) % 8 === 7 ? 3 : 4];
      return MASONRY[level < 8.5 ? 2 : 1];
    },
    bricks(MASONRY, 0.42),
  );
}

/** An arch across the gap between two walls. @param {Canvas} canvas @param {number} _look @param {number} links */
export function door(canvas, _look, links) {
  const sideways = isSideways(links);
  const [long, thin] = [
    [0, SIZE],
    [12, 20],
  ];
  const frame = bricks(MASONRY, 0.62);
  flat(floor)(canvas, 0, ALL);
  block(
    canvas,
    { u: sideways ? thin : long, v: sideways ? long : thin, z: [0, 22] },
    () => MASONRY[5],
    (along, z, sunny) => {
      const off = Math.abs(along - HALF);
      const out = Math.hypot(off, Math.max(0, z - 9) * 1.1);
      if (sunny === sideways || out > 12) return frame(along, z, sunny);
      if (out > 11 || off < 0.6) return WOOD[0];
      if (off > 2 && off < 4 && z > 7 && z < 9) return GOLD[4];
      if (Math.abs(Math.abs(z - 8) - 4.5) < 0.8) return MASONRY[2];
      return WOOD[[2, 4, 3, 3][Math.floor(along) % 4] - (sunny ? 0 : 1)];
    },
  );
}

/** A pad with a flag in a side's colours. @param {number[]} ramp */
export function spawn(ramp) {
  /** @param {Canvas} canvas */
  return (canvas) => {
    canvas.sprite(ramp[0], (thing) => {
      thing.fill(oval(MIDDLE, FOOT + 1, 21, 10.5), ramp[1]);
      [ramp[3], WHITE, ramp[2]].forEach((colour, ring) =>
        thing.fill(oval(MIDDLE, FOOT - 2, 21 - 4.5 * ring, 10.5 - 2.25 * ring), colour),
      );
    });
    canvas.sprite(INK, (thing) => {
      thing.paint((x, y) => {
        const wave = 1.5 * Math.sin((x - MIDDLE) / 3);
        const [out, off] = [x - MIDDLE, Math.abs(y - wave - 18)];
        const cloth = out > 0 && off < 6.5 && out < 15 + off;
        return cloth && ramp[wave < 0 ? 2 : wave > 1.2 ? 4 : 3];
      });
      thing.rect(MIDDLE - 1, 11, 2, 36, PLASTER[2]).rect(MIDDLE - 1, 11, 1, 36, WHITE);
      thing.fill(oval(MIDDLE, 9, 2.2), GOLD[4]);
    });
  };
}

/** A sight that lies on the ground. @param {Canvas} canvas */
export function patrol(canvas) {
  const [outer, inner] = [oval(MIDDLE, FOOT, 13, 7), oval(MIDDLE, FOOT, 9.5, 4.6)];
  canvas.sprite(VIOLET[0], (thing) =>
    thing
      .paint((x, y) => outer(x, y) && !inner(x, y) && VIOLET[y < FOOT ? 4 : 3])
      .fill(oval(MIDDLE, FOOT, 3.5, 2), WHITE),
  );
}
