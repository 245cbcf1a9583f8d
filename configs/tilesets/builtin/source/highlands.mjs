// Hills, mountains and snow. Snow is drawn on rock. The others are clear around their edges, since they
// border many kinds of ground.

import { mottled, strew, TUFTS } from "./ground.mjs";
import { CRAG, EARTH, lit, SNOW, UPLAND } from "./palette.mjs";
import { ALL, coast, cobble, E, hash, N, noise, S, W } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */
/** @typedef {import("./ground.mjs").Field} Field */

/**
 * Lays a raised area over what is there, with a cliff of `height` pixels on its south side.
 * @param {Canvas} canvas @param {Field} inside @param {number} height @param {number[]} cliff @param {number[]} ramp @param {Field} top
 */
export function plateau(canvas, inside, height, cliff, ramp, top) {
  canvas.shadow((x, y) => inside(x, y) > -1 || inside(x - 1, y - 2) > 0);
  canvas.paint((x, y) => {
    if (inside(x, y) < 0) return false;
    if (inside(x, y) < 1) return cliff[0];
    const level = Math.min(inside(x, y), inside(x, y + height));
    if (level >= 1) return level < 2.2 ? ramp[5] : top(x, y);
    const rock = cobble(x, y / 2, 6, 9);
    return rock.gap < 0.7
      ? cliff[1]
      : lit(cliff, (inside(x, y + height / 2) < 1 ? 0.25 : 0.5) + 0.4 * rock.faces);
  });
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function hill(canvas, look, links) {
  const inside = coast(links, 4, 6, look);
  plateau(canvas, inside, 6, EARTH, UPLAND, mottled(UPLAND, look));
  strew(canvas, TUFTS, UPLAND, 3, look + links, (x, y) => Math.min(inside(x, y), inside(x, y + 6)));
  if (links !== ALL || look % 2 === 0) return;
  const [cx, cy] = [13 + (look % 7), 15 + 11 * hash(look, 0, 1)];
  canvas.paint((x, y) => {
    const rise = cy - 11 * Math.cos((x - cx) / 8.5) ** 2;
    if (Math.abs(x - cx) > 12 || y < rise || y > cy + 1.5 * noise(x, y, 12, look)) return false;
    if (y < rise + 1) return UPLAND[x < cx - 2 ? 1 : 0];
    return x + noise(x, y, 16, look) < cx + (y - rise) / 3 - 1
      ? UPLAND[y < rise + 3 ? 5 : 4]
      : UPLAND[1];
  });
}

/**
 * A peak whose tip is at (cx, top).
 * @param {Canvas} canvas @param {number} cx @param {number} top @param {number} height @param {number[]} cap @param {number} seed
 */
function peak(canvas, cx, top, height, cap, seed) {
  canvas.paint((x, y) => {
    const down = y - top;
    const slack = down * 0.66 + 0.8 + 1.1 * noise(0, y, 8, seed) - Math.abs(x - cx);
    if (
      down < 0 ||
      slack < 0 ||
      down > height - 0.22 * Math.abs(x - cx) + 1.5 * noise(x, 0, 10, seed)
    )
      return false;
    const sunny = x < cx + 0.16 * down * noise(0, y, 7, seed + 1);
    const ramp = down < height * 0.55 + 3 * noise(x, 0, 12, seed) ? cap : CRAG;
    if (slack < 1) return sunny ? CRAG[1] : CRAG[0];
    const gully = noise(x + (sunny ? 0.5 : -0.5) * y, y / 4, 12, seed) > 0.45;
    return ramp[sunny ? (gully ? 4 : 5) : gully ? 0 : 1];
  });
}

/** @param {Canvas} canvas @param {number} look @param {number} links @param {number[]} cap */
function peaks(canvas, look, links, cap) {
  const ranges = [
    [[16, 1, 23]],
    [
      [19, 0, 18],
      [12, 14, 16],
    ],
    [
      [13, 0, 18],
      [20, 14, 16],
    ],
    [[16, 8, 23]],
    [
      [11, 2, 15],
      [22, 9, 14],
      [12, 19, 11],
    ],
    [[20, 13, 17]],
    [[12, 3, 17]],
  ];
  const range =
    links === ALL
      ? ranges[look % ranges.length]
      : [[16 + (links & E ? 2 : 0) - (links & W ? 2 : 0), links & N ? 1 : 7, links & S ? 21 : 15]];
  range.forEach(([x, top, height], index) =>
    peak(canvas, x, top, height, cap, look + links + index),
  );
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function mountain(canvas, look, links) {
  plateau(canvas, coast(links, 3.5, 7, look), 7, CRAG, CRAG, mottled(CRAG, look));
  peaks(canvas, look, links, CRAG);
}

/** @param {Canvas} canvas @param {number} look @param {number} links */
export function snow(canvas, look, links) {
  const inside = coast(links, 7, 8);
  const drift = mottled(SNOW, look);
  canvas.paint(mottled(CRAG)).paint((x, y) => {
    if (inside(x, y) + noise(x, y, 12, 3) < 0) return false;
    return inside(x, y + 2) < 0.5 ? SNOW[1] : drift(x, y);
  });
  strew(canvas, [[" 555  ", "51111 "], ["5"], ["55", "11"]], SNOW, 3, look + links, inside);
  if (links !== ALL || look > 1) peaks(canvas, look, links, SNOW);
}
