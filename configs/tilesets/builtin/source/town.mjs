// Houses, squares, fields, fences and bridges.

import { box, Canvas, HALF, oval, SIZE } from "./canvas.mjs";
import { mottled } from "./ground.mjs";
import {
  BLUE,
  COBBLE,
  EARTH,
  GOLD,
  GRASS,
  LEAF,
  lit,
  PLASTER,
  ROCK,
  ROOF,
  SHINGLE,
  SLATE,
  THATCH,
  WATER,
  WOOD,
} from "./palette.mjs";
import { brick, cobble, depth, E, N, S, W } from "./patterns.mjs";

/** The front wall, with a door at the building's west end. @param {Canvas} canvas @param {number} links */
function front(canvas, links) {
  const [left, right] = [links & W ? 0 : 3, links & E ? SIZE : SIZE - 4];
  canvas.sprite(WOOD[0], (thing) => {
    thing.rect(left, 14, right - left, 16, PLASTER[3]).rect(left, 14, right - left, 4, PLASTER[1]);
    thing.rect(left, 28, right - left, 2, ROCK[2]).rect(left, 14, links & W ? 1 : 2, 14, WOOD[2]);
    thing.rect(links & E ? right - 1 : right - 2, 14, 2, 14, WOOD[2]);
  });
  if (links & W) {
    canvas
      .rect(11, 19, 10, 7, WOOD[1])
      .rect(12, 20, 8, 5, BLUE[3])
      .rect(12, 20, 8, 2, BLUE[4])
      .rect(16, 20, 1, 5, WOOD[1]);
    canvas.rect(8, 19, 3, 7, LEAF[2]).rect(21, 19, 3, 7, LEAF[2]).rect(10, 26, 12, 1, WOOD[4]);
  } else {
    canvas.rect(12, 19, 10, 11, WOOD[0]).rect(13, 20, 8, 10, WOOD[2]).rect(16, 20, 1, 10, WOOD[1]);
    canvas.rect(19, 25, 1, 1, GOLD[4]).rect(11, 30, 12, 2, COBBLE[4]);
  }
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function house(canvas, look, links) {
  const roof = [ROOF, SLATE, THATCH, SHINGLE][look];
  const ridge = links & N ? -1 : links & S ? 15 : 6;
  canvas.shadow((x, y) => depth(links, x - 2, y - 3, 3) > 2);
  if (!(links & S)) front(canvas, links);
  canvas.paint((x, y) => {
    const inside = Math.min(depth(links, x, y, 2) - 1, links & S ? HALF : 16 - y);
    if (inside < 0) return false;
    if (inside < 1) return roof[0];
    if (inside < 2.2 || Math.floor(y) === ridge) return roof[5];
    if (Math.floor(y) === ridge + 1 && ridge > 0) return roof[1];
    const { tone, u, v } = brick(x, y, roof === THATCH ? 2 : 4, 4);
    const base = y < ridge ? 4 : 3;
    return roof[v === 3 ? base - (u === 0 ? 1 : 2) : u === 0 || tone < 0.15 ? base - 1 : base];
  });
  if (links & (N | E) || !(links & S)) return;
  canvas.shadow(box(18, 16, 8, 11));
  canvas.sprite(ROCK[0], (thing) =>
    thing.rect(16, 13, 6, 10, ROCK[2]).rect(15, 11, 8, 5, ROCK[4]).rect(17, 12, 4, 2, ROCK[0]),
  );
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function plaza(canvas, look, links) {
  canvas.paint(mottled(GRASS)).paint((x, y) => {
    const inside = depth(links, x, y, 8);
    if (inside < 1) return inside > 0 && COBBLE[0];
    if (inside < 4)
      return COBBLE[
        inside > 3 || Math.floor(x + 3) % 8 === 0 || Math.floor(y + 3) % 8 === 0 ? 1 : 5
      ];
    const stone = cobble(x, y, 5, 14);
    return stone.gap < 0.9
      ? COBBLE[1]
      : lit(COBBLE, 0.3 + 0.25 * ((stone.tone + look * 0.05) % 1) + 0.35 * stone.faces + 0.1);
  });
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function field(canvas, look, links) {
  canvas.paint(mottled(GRASS)).paint((x, y) => {
    const inside = depth(links, x, y, 6) - 1;
    return inside > 0 && EARTH[inside < 1 ? 0 : [1, 1, 2, 2, 1, 1, 1, 0][Math.floor(y) % 8]];
  });
  const wheat = [
    " 5  5  5",
    "54 54 54",
    "43543543",
    "43443443",
    "32332332",
    " 2 12 1 ",
    " 1  1  1",
  ];
  const cabbage = ["  3443  ", " 345542 ", " 345432 ", " 233321 ", "  0110  "];
  const crop = new Canvas();
  for (let y = 1; y < SIZE; y += 8) {
    for (let x = 0; x < SIZE; x += 8) {
      crop.glyph(x, y, look === 0 ? wheat : cabbage, look === 0 ? GOLD : LEAF);
    }
  }
  canvas.paint((x, y) => depth(links, x, y + 0.5, 6) > 2 && crop.colour(x, y));
}

/** @param {Canvas} canvas @param {number} _look @param {number} links */
export function fence(canvas, _look, links) {
  const [left, right] = [links & W ? 0 : HALF, links & E ? SIZE : HALF];
  const [top, bottom] = [links & N ? 0 : HALF, links & S ? SIZE : HALF];
  canvas.shadow(
    (x, y) =>
      box(left, 22, right - left, 3)(x, y) ||
      box(18, top, 3, bottom - top)(x, y) ||
      oval(17, 23, 5, 2.5)(x, y),
  );
  canvas.sprite(WOOD[0], (thing) => {
    for (const y of [12, 18])
      thing.rect(left, y, right - left, 2, WOOD[3]).rect(left, y, right - left, 1, WOOD[5]);
    thing.rect(15, top, 2, bottom - top, WOOD[3]).rect(15, top, 1, bottom - top, WOOD[5]);
  });
  canvas.sprite(WOOD[0], (thing) =>
    thing.rect(14, 9, 4, 14, WOOD[3]).rect(17, 9, 1, 14, WOOD[2]).rect(14, 9, 4, 3, WOOD[5]),
  );
}

/** @param {Canvas} canvas @param {number} _look @param {number} links */
export function bridge(canvas, _look, links) {
  const upright = (links & (N | S)) !== 0 && (links & (E | W)) !== (E | W);
  canvas.shadow((x, y) => depth(links, x - 1, y - 3, 2) > 3);
  canvas.paint((x, y) => {
    const inside = depth(links, x, y, 2) - 3;
    if (inside < 0) return false;
    if (inside < 4) return WOOD[[0, 5, 3, 1][Math.floor(inside)]];
    return WOOD[[2, 4, 4, 3][Math.floor(upright ? y : x) % 4]];
  });
}

/** It is paved round where it stands in a square. @param {Canvas} canvas @param {number} look @param {number} links */
export function well(canvas, look, links) {
  if (links !== 0) plaza(canvas, look, links);
  canvas.shadow(oval(17, 26, 13, 5));
  canvas.sprite(ROCK[0], (thing) => {
    thing.paint((x, y) => {
      const { u, v } = brick(x, y, 4, 3);
      return oval(16, 23, 10.5, 7)(x, y) && ROCK[u === 0 || v === 0 ? 1 : x < 19 ? 3 : 2];
    });
    thing
      .fill(oval(16, 19, 10.5, 6), ROCK[4])
      .fill(oval(16, 19, 7, 3.6), ROCK[0])
      .fill(oval(16, 20.5, 5.5, 2), WATER[1]);
  });
  canvas.sprite(WOOD[0], (thing) => thing.rect(6, 9, 2, 11, WOOD[3]).rect(24, 9, 2, 11, WOOD[2]));
  canvas.rect(15, 10, 1, 7, PLASTER[2]);
  canvas.sprite(ROOF[0], (thing) =>
    thing.paint(
      (x, y) =>
        y > 2 &&
        y < 10 &&
        Math.abs(x - HALF) < 8 + y / 2 &&
        ROOF[y < 3 ? 5 : Math.floor(y) % 3 === 0 ? 2 : 3],
    ),
  );
}
