// Roads where they are two or more cells wide. Their edges lie where those of the narrow tiles do, so the two meet.

import { HALF } from "./canvas.mjs";
import { mottled, PEBBLES, strew } from "./ground.mjs";
import { CAVE_FLOOR, COBBLE, lit, TRACK, WOOD } from "./palette.mjs";
import { brick, cobble, depth, E, N, noise, S, W } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */
/** @typedef {import("./ground.mjs").Field} Field */

/** A dirt road with a rut along each side. @param {Canvas} canvas @param {number} look @param {number} links */
export function road(canvas, look, links) {
  /** @type {Field} */
  const inside = (x, y) =>
    depth(links, x, y) - 2.8 + 0.8 * noise(x, y, 5, 11) + 0.7 * noise(x, y, 16, 12);
  const surface = mottled(TRACK, links);
  canvas.fill((x, y) => inside(x, y) > -1.3, TRACK[0], 0.35);
  canvas.paint((x, y) => {
    if (inside(x, y) < 1.3) return inside(x, y) >= 0 && TRACK[1];
    const offRut = Math.abs(HALF - depth(links, x, y) - 5.5);
    if (offRut < 0.7 && noise(x, y, 8, 13 + look) > 0) return TRACK[1];
    return offRut < 1.8 ? TRACK[2] : surface(x, y);
  });
  strew(canvas, PEBBLES, TRACK, 2, links, inside);
}

/** Where a mine's track widens, it is a paved way. @param {Canvas} canvas @param {number} _look @param {number} links */
export function rails(canvas, _look, links) {
  canvas.shadow((x, y) => depth(links, x, y) > 3);
  canvas.paint((x, y) => {
    const inside = depth(links, x, y) - 4.5;
    if (inside < 1) return inside >= 0 && CAVE_FLOOR[0];
    const stone = cobble(x, y, 5, 41);
    return stone.gap < 0.9 ? COBBLE[0] : lit(COBBLE, 0.1 + 0.25 * stone.tone + 0.2 * stone.faces);
  });
}

/**
 * A deck with a rail along each side. A cell in its midst cannot tell which way the bridge runs, so all boards lie one way.
 * @param {Canvas} canvas @param {number} _look @param {number} links
 */
export function bridge(canvas, _look, links) {
  canvas.shadow((x, y) => depth(links, x - 1, y - 3, 2) > 3);
  canvas.paint((x, y) => {
    const inside = depth(links, x, y, 2) - 3;
    if (inside < 4) return inside >= 0 && WOOD[[0, 5, 3, 1][Math.floor(inside)]];
    const { u, v } = brick(y, x, 32, 4);
    return WOOD[u === 0 ? 2 : [2, 4, 4, 3][v]];
  });
  for (const [side, x, y] of [
    [N, 14, 2],
    [S, 14, 25],
    [W, 3, 14],
    [E, 25, 14],
  ]) {
    if (!(links & side))
      canvas.sprite(WOOD[0], (post) => post.rect(x, y, 4, 5, WOOD[2]).rect(x, y, 4, 3, WOOD[5]));
  }
}
