// Caves and dungeons. Walls show their south face, and fade to dark away from the floor.

import { box, oval } from "./canvas.mjs";
import { gravel, patch } from "./ground.mjs";
import { plateau } from "./highlands.mjs";
import {
  CAVE_FLOOR,
  CAVE_ROCK,
  CYAN,
  FLAGSTONE,
  GOLD,
  lit,
  MASONRY,
  RED,
  ROCK,
  WOOD,
} from "./palette.mjs";
import {
  ALL,
  brick,
  coast,
  cobble,
  depth,
  E,
  hash,
  N,
  noise,
  NW,
  offCentre,
  S,
  spots,
  W,
} from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

const [MOSS, PUDDLE] = [0x6f8450, 0x5f7f93];
const BANNER = [
  "444444444",
  "132222210",
  "132222210",
  "132242210",
  "132444210",
  "132242210",
  "132222210",
  "132222210",
  "1322 2210",
  "132   210",
  "13     10",
];
/** @type {(number | false)[]} */
const SLEEPER = [false, false, WOOD[3], WOOD[2], WOOD[2], WOOD[0], false, false];
const CRACK = ["1     ", " 11   ", "   1 1", "   11 ", "  1   "];

/** Darker along the walls. @param {Canvas} canvas @param {number} look @param {number} links */
export function caveFloor(canvas, look, links) {
  gravel(canvas, CAVE_FLOOR, look);
  const open = coast(links, 5.5, 22);
  canvas
    .fill((x, y) => open(x, y) + noise(x, y, 16, 3) < 4, CAVE_FLOOR[1], 0.45)
    .paint((x, y) => open(x, y) < 0 && CAVE_FLOOR[1]);
  const inside = patch(look, 9);
  if (look === 5) canvas.glyph(12, 14, CRACK, CAVE_FLOOR).glyph(17, 10, CRACK, CAVE_FLOOR);
  if (look >= 6 && look <= 8) {
    canvas.paint((x, y) => {
      const slab = cobble(x, y, 5, look);
      return (
        inside(x, y) > 4 * slab.tone - 3 &&
        (slab.gap < 0.9 ? CAVE_FLOOR[1] : slab.faces > 0.05 && CAVE_FLOOR[4])
      );
    });
  }
  if (look === 9) canvas.fill((x, y) => inside(x, y) + 3 * noise(x, y, 16, 2) > 0, MOSS, 0.6);
  if (look === 10)
    canvas.paint(
      (x, y) =>
        inside(x, y) > 0 &&
        (inside(x, y - 2) < 0 ? CAVE_FLOOR[0] : inside(x, y + 1) < 0 ? CAVE_FLOOR[5] : PUDDLE),
    );
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function caveWall(canvas, look, links) {
  const inside = coast(links, 3.5, 21, look);
  const face = 12;
  plateau(
    canvas.paint(() => CAVE_FLOOR[1]),
    inside,
    face,
    CAVE_ROCK,
    CAVE_ROCK,
    (x, y) => {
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
    },
  );
}

/** Still water in a cave. @param {Canvas} canvas @param {number} look @param {number} links */
export function pool(canvas, look, links) {
  const inside = coast(links, 3.5, 23, look);
  canvas.paint((x, y) => {
    if (inside(x, y) < 0) return CAVE_FLOOR[1];
    const out = Math.min(inside(x, y), inside(x, y - 3));
    if (out < 0.8) return CAVE_FLOOR[0];
    return CYAN[out < 2 ? 3 : out < 7 + noise(x, y, 16, 1) ? 2 : 1];
  });
  for (const [x, y] of spots(look % 3, look))
    if (inside(x + 2, y) > 9) canvas.glyph(x, y, ["2332"], CYAN);
}

/** A mine's track. @param {Canvas} canvas @param {number} _look @param {number} links */
export function rails(canvas, _look, links) {
  // How far along the track a point is: an angle on a curve, where the nearest two sides meet.
  /** @param {number} x @param {number} y */
  const along = (x, y) => {
    if (!(links & (E | W)) || (links & N && links & S && Math.abs(x - 16) < 10)) return y;
    if (
      !(links & (N | S)) ||
      (links & E && links & W && Math.abs(y - 16) < 10) ||
      (links & N && links & S)
    )
      return x;
    return (Math.atan2(links & N ? y : 32 - y, links & W ? x : 32 - x) * 48) / Math.PI;
  };
  canvas.shadow((x, y) => offCentre(links, x, y) < 11.5);
  canvas.paint((x, y) => offCentre(links, x, y) < 10 && SLEEPER[Math.floor(along(x, y)) % 8]);
  canvas.sprite(MASONRY[2], (thing) =>
    thing.fill((x, y) => Math.abs(offCentre(links, x, y) - 6) < 1, ROCK[4]),
  );
}

/**
 * @param {Canvas} canvas @param {number} _look @param {number} links
 * @param {number} [inset] pixels between its trim and the tile's edge
 */
export function carpet(canvas, _look, links, inset = 6) {
  canvas.paint((x, y) => {
    const inside = depth(links, x, y, 3) - inset;
    if (inside < 0) return false;
    if (inside < 4) return [RED[0], RED[1], GOLD[2], RED[1]][Math.floor(inside)];
    return RED[Math.abs((x % 16) - 8) + Math.abs((y % 16) - 8) > 12.5 ? 2 : 1];
  });
}

/** Flagstones, in the shadow of any wall to the north or west. @param {Canvas} canvas @param {number} look @param {number} links */
export function floor(canvas, look, links) {
  canvas.paint((x, y) => {
    const size = look === 3 ? 32 : 16;
    const [u, v] = [Math.floor(x) % size, Math.floor(y) % size];
    if (u === size - 1 || v === size - 1 || (u % (size - 2) === 0 && v % (size - 2) === 0))
      return FLAGSTONE[1];
    if (u === 0 || v === 0) return FLAGSTONE[4];
    const tone = 2 + Math.floor(2 * hash(x / size, y / size, look));
    return FLAGSTONE[hash(x, y, look) < 0.04 ? tone + 1 : tone];
  });
  if (look === 4) canvas.glyph(4, 20, CRACK, FLAGSTONE).glyph(22, 2, CRACK, FLAGSTONE);
  if (look === 5) canvas.fill((x, y) => patch(look, 9)(x, y) > 14 * hash(x, y, 1) - 4, MOSS, 0.6);
  if (look === 6)
    canvas
      .rect(16, 0, 15, 15, FLAGSTONE[0])
      .fill((x, y) => box(17, 1, 13, 13)(x, y) && Math.floor(x) % 3 === 2, FLAGSTONE[2]);
  canvas.shadow(
    (x, y) =>
      (!(links & N) && y < 8) || (!(links & W) && x < 5) || (!(links & NW) && x < 5 && y < 8),
  );
  canvas.shadow((x, y) => depth(links, x, y, 0) < 2);
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function wall(canvas, look, links) {
  const face = 13;
  floor(canvas, 0, ALL);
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
  if (links & S) return;
  if (look === 4) canvas.glyph(12, 18, BANNER, [...RED.slice(0, 4), GOLD[3]]);
  if (look === 5)
    canvas
      .rect(11, 21, 10, 8, MASONRY[5])
      .fill((x, y) => box(12, 22, 8, 6)(x, y) && Math.floor(x) % 3 !== 2, MASONRY[0]);
}

/** Whether a door's wall runs from north to south. @param {number} links */
export const isSideways = (links) => (links & (N | S)) !== 0 && !(links & E && links & W);

/** A door across the gap between two walls. @param {Canvas} canvas @param {number} _look @param {number} links */
export function door(canvas, _look, links) {
  floor(canvas, 0, isSideways(links) ? E | W : ALL);
  doorLeaves(canvas, links, WOOD, MASONRY);
}

/**
 * A door without the floor below it.
 * @param {Canvas} canvas @param {number} links @param {number[]} ramp @param {number[]} frame
 */
export function doorLeaves(canvas, links, ramp, frame) {
  if (isSideways(links)) {
    canvas.shadow(box(12, 0, 12, 32));
    canvas.sprite(ramp[0], (thing) =>
      thing.rect(12, 0, 8, 32, ramp[3]).rect(12, 0, 2, 32, ramp[4]).rect(16, 0, 1, 32, ramp[2]),
    );
    for (const y of [5, 24]) canvas.rect(12, y, 8, 3, frame[3]);
    canvas.rect(9, 15, 2, 3, GOLD[3]).rect(21, 15, 2, 3, GOLD[3]);
    return;
  }
  canvas.shadow(box(0, 28, 32, 4));
  canvas.sprite(frame[0], (thing) =>
    thing.rect(0, 4, 32, 25, frame[3]).rect(0, 4, 32, 4, frame[4]).rect(0, 4, 32, 1, frame[5]),
  );
  canvas.sprite(ramp[0], (thing) => {
    thing.paint(
      (x, y) =>
        (box(5, 17, 22, 12)(x, y) || oval(16, 17, 11, 8)(x, y)) &&
        ramp[[2, 4, 3, 3][Math.floor(x) % 4]],
    );
    thing.rect(5, 16, 22, 2, frame[2]).rect(5, 25, 22, 2, frame[2]).rect(16, 9, 1, 20, ramp[0]);
    thing.rect(13, 20, 2, 2, GOLD[4]).rect(18, 20, 2, 2, GOLD[4]);
  });
}
