// What stands in a crypt's rooms, and blocks the way.

import { box, HALF, oval, SIZE } from "./canvas.mjs";
import { skull } from "./loot.mjs";
import {
  AUTUMN,
  BLUE,
  GOLD,
  INK,
  LEAF,
  lit,
  MASONRY,
  PLASTER,
  RED,
  ROCK,
  VIOLET,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { depth, hash, S } from "./patterns.mjs";
import { flame } from "./props.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

/** The second look lies open. @param {Canvas} canvas @param {number} look */
export function coffin(canvas, look) {
  /** How far a point lies inside the lid. @param {number} x @param {number} y */
  const lid = (x, y) =>
    Math.min(y - 1, 27 - y, Math.min(4.5 + 0.65 * y, 11.6 - 0.21 * y) - Math.abs(x - HALF));
  canvas.shadow((x, y) => lid(x - 3, y - 4) > 0 || lid(x - 3, y - 1) > 0);
  canvas.sprite(INK, (thing) => {
    thing.fill((x, y) => lid(x, y - 3) > 0, WOOD[1]);
    thing.paint((x, y) => {
      const inside = lid(x, y);
      if (inside < 0) return false;
      if (inside < 1.5) return WOOD[x < HALF || y < 3 ? 4 : 3];
      return look ? RED[inside < 3 ? 0 : 1] : WOOD[inside < 2.5 ? 1 : 2];
    });
  });
  if (look) {
    skull(canvas, 12, 5);
    canvas.mirrored(15, ["3333", "2", "333", "2", "33", "", "3 ", "3 ", "3 "], PLASTER);
  } else {
    canvas.sprite(WOOD[1], (thing) => thing.rect(15, 6, 2, 14, GOLD[4]).rect(12, 9, 8, 2, GOLD[4]));
  }
}

/** @param {Canvas} canvas */
export function altar(canvas) {
  canvas.shadow(box(3, 16, 29, 15));
  canvas.sprite(ROCK[0], (thing) => {
    thing.rect(2, 25, 28, 4, ROCK[2]).rect(2, 25, 28, 2, ROCK[4]).rect(4, 18, 24, 8, ROCK[2]);
    thing.rect(4, 20, 24, 1, ROCK[1]).rect(2, 10, 28, 10, ROCK[3]).rect(2, 10, 28, 8, ROCK[5]);
    thing.rect(10, 10, 12, 16, GOLD[3]).rect(11, 10, 10, 15, RED[1]).rect(11, 10, 10, 8, RED[2]);
    thing.rect(15, 19, 2, 5, GOLD[3]).rect(14, 20, 4, 2, GOLD[3]);
  });
  canvas.sprite(GOLD[0], (thing) =>
    thing.mirrored(6, ["4555", "3444", "3344", "233", "3", "3", "4", "344"], GOLD),
  );
  for (const x of [5, 25]) {
    canvas.fill(oval(x + 1, 5, 5), GOLD[4], 0.25);
    canvas.sprite(ROCK[1], (thing) => thing.rect(x, 8, 2, 6, WHITE));
    canvas.glyph(x - 1, 2, [" 3  ", " 33 ", "3443", "3553", " 44 "], AUTUMN);
  }
}

/** A knight who leans on a sword. @param {Canvas} canvas */
export function statue(canvas) {
  const rows = [
    "45",
    "455",
    "3445",
    "3445",
    "3000",
    "3440",
    "2340",
    "4541233",
    "44554211",
    "34443345",
    "23213455",
    "3344334",
    "221334",
    "255555",
    "221115",
    "23315",
    "23315",
    "23315",
    "22215",
    "23315",
    "23315",
    "344314",
  ];
  canvas.shadow(oval(18, 28, 13, 3.5));
  canvas.sprite(ROCK[0], (thing) =>
    thing.rect(6, 20, 20, 10, ROCK[1]).rect(6, 20, 20, 6, ROCK[3]).rect(6, 25, 20, 1, ROCK[4]),
  );
  canvas.rect(13, 27, 6, 2, GOLD[1]);
  canvas.sprite(ROCK[0], (thing) => thing.mirrored(1, rows, ROCK));
}

/** @param {Canvas} canvas */
export function brazier(canvas) {
  for (const radius of [16, 13, 10]) canvas.fill(oval(16, 15, radius), AUTUMN[4], 0.15);
  canvas.shadow(oval(17, 28, 11, 3));
  canvas.sprite(INK, (thing) => {
    thing.mirrored(23, ["33  33", "33   33", "33    22", "33      ", "443      "], MASONRY);
    thing.paint(
      (x, y) => y > 16 && oval(16, 16, 11, 8)(x, y) && lit(GOLD, 0.4 - Math.abs(x - 12) / 30),
    );
    thing.fill(oval(16, 16, 11.5, 4), GOLD[3]).fill(oval(16, 16, 9.5, 2.8), RED[1]);
  });
  for (const [x, y] of [
    [8, 7],
    [16, 7],
    [12, 2],
    [12, 8],
  ])
    flame(canvas, x, y);
}

/** It is as wide as a tile, so that a row of them is one case. @param {Canvas} canvas @param {number} look */
export function bookshelf(canvas, look) {
  const covers = [RED, BLUE, LEAF, GOLD, VIOLET, PLASTER];
  canvas.shadow(box(0, 28, SIZE, 4));
  canvas.sprite(WOOD[0], (thing) =>
    thing.rect(1, 1, 30, 28, WOOD[2]).rect(1, 1, 30, 4, WOOD[3]).rect(1, 4, 30, 1, WOOD[4]),
  );
  for (const top of [7, 18]) {
    canvas.rect(3, top, 26, 9, WOOD[0]).rect(3, top + 9, 26, 1, WOOD[4]);
    for (let x = 4; x < 28; x += 3) {
      const [cover, size] = [0, 1].map((draw) => hash(x, top + draw, look));
      if (size < 0.12) continue;
      const [ramp, gap] = [covers[Math.floor(cover * covers.length)], 1 + Math.floor(3 * size)];
      canvas.rect(x, top + gap, 3, 9 - gap, ramp[1]).rect(x, top + gap, 2, 9 - gap, ramp[2]);
      canvas.rect(x, top + gap + 1, 2, 1, ramp[4]);
    }
  }
}

/** @param {Canvas} canvas @param {number} _look @param {number} links */
export function counter(canvas, _look, links) {
  const face = 9;
  /** @param {number} x @param {number} y */
  const foot = (x, y) => depth(links, x, y, 2) - 3;
  canvas.shadow((x, y) => foot(x - 2, y - 2) > 0);
  canvas.paint((x, y) => {
    if (foot(x, y) < 0) return false;
    if (foot(x, y) < 1) return WOOD[0];
    const level = Math.min(foot(x, y), y < HALF ? HALF : foot(x, Math.min(y + face, SIZE - 0.5)));
    if (level < 1) return WOOD[Math.floor(x) % 8 === 0 || (!(links & S) && y < 21) ? 1 : 2];
    if (level < 2.2) return WOOD[5];
    return WOOD[Math.floor(y) % 4 === 0 && hash(x / 8, y, 3) < 0.7 ? 3 : 4];
  });
}
