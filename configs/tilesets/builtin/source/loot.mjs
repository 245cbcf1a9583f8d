// Small things that lie on a floor.

import { oval } from "./canvas.mjs";
import { CYAN, GOLD, INK, lit, PINK, PLASTER, SNOW, VIOLET, WHITE, WOOD } from "./palette.mjs";
import { hash } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

/** @param {Canvas} canvas @param {number} x @param {number} y */
const glint = (canvas, x, y) =>
  canvas.glyph(x, y, ["  0  ", "  0  ", "00000", "  0  ", "  0  "], [WHITE]);

/** @param {number[]} ramp */
export function key(ramp) {
  /** @param {Canvas} canvas */
  return (canvas) => {
    for (const radius of [15.5, 12.5]) canvas.fill(oval(16, 16, radius), ramp[4], 0.2);
    canvas.shadow(oval(17, 26, 11, 2));
    canvas.sprite(ramp[0], (thing) => {
      thing.rect(13, 13, 16, 4, ramp[2]).rect(13, 13, 16, 3, ramp[3]).rect(13, 13, 16, 1, ramp[5]);
      for (const x of [21, 26]) thing.rect(x, 16, 3, 6, ramp[2]).rect(x, 16, 2, 5, ramp[3]);
      thing.paint((x, y) => {
        const out = Math.hypot(x - 9, y - 15);
        return out > 2.6 && out < 6.8 && lit(ramp, 0.52 - (x - 9 + 2 * (y - 15)) / 38);
      });
    });
    glint(canvas, 21, 5);
  };
}

/** @param {Canvas} canvas @param {number} left @param {number} top */
export function skull(canvas, left, top) {
  const rows = [
    " 444443 ",
    "45544443",
    "45444443",
    "40044003",
    "40044003",
    "34400432",
    " 344432 ",
    " 424242 ",
  ];
  canvas.sprite(WOOD[0], (thing) => thing.glyph(left, top, rows, [INK, ...PLASTER.slice(1)]));
}

/** @param {Canvas} canvas @param {number} cx @param {number} cy @param {number} angle */
function bone(canvas, cx, cy, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  canvas.sprite(WOOD[1], (thing) =>
    thing.fill((x, y) => {
      const along = Math.abs((x - cx) * cos + (y - cy) * sin);
      const across = Math.abs((y - cy) * cos - (x - cx) * sin);
      return (along < 6 && across < 1) || Math.hypot(along - 6, across - 1.2) < 1.5;
    }, PLASTER[3]),
  );
}

/** @param {Canvas} canvas @param {number} look */
export function bones(canvas, look) {
  const heaps = [
    [
      [19, 21, -0.5],
      [19, 21, 0.7],
    ],
    [[11, 22, 0.3]],
    [
      [12, 12, -0.7],
      [19, 22, 0.2],
    ],
  ];
  for (const [x, y, angle] of heaps[look]) bone(canvas, x, y, angle);
  if (look < 2) skull(canvas, [5, 18][look], [7, 10][look]);
}

/** @param {Canvas} canvas @param {number} look */
export function coins(canvas, look) {
  const coin = [" 5544 ", "544443", "244432", " 2221 "];
  canvas.shadow(oval(17, 24, 13, 4.5));
  const stacks = [
    [
      [12, 16, 5],
      [19, 19, 3],
      [6, 20, 2],
    ],
    [
      [9, 17, 3],
      [16, 18, 4],
      [4, 22, 1],
      [22, 22, 1],
    ],
  ][look];
  for (const [x, foot, count] of [...stacks, [13, 24, 1]]) {
    canvas.sprite(GOLD[0], (thing) => {
      for (let level = 0; level < count; level++)
        thing.glyph(x + (hash(x, level, look) < 0.25 ? 1 : 0), foot - 2 * level, coin, GOLD);
    });
  }
  glint(canvas, look ? 6 : 21, 6);
}

/** @param {Canvas} canvas @param {number} look */
export function potion(canvas, look) {
  const ramp = [PINK, CYAN, VIOLET][look];
  canvas.shadow(oval(17, 26, 8, 2.5));
  canvas.sprite(INK, (thing) => {
    thing.rect(14, 5, 4, 3, WOOD[3]).rect(13, 8, 6, 2, SNOW[3]).rect(14, 10, 4, 4, SNOW[1]);
    thing.paint(
      (x, y) =>
        oval(16, 19.5, 7)(x, y) &&
        (y < 16 ? SNOW[1] : y < 17 ? ramp[4] : lit(ramp, 0.45 - (x - 16 + y - 20) / 22)),
    );
    thing.rect(12, 16, 1, 4, WHITE).rect(13, 15, 1, 1, WHITE).rect(18, 20, 1, 1, ramp[5]);
  });
}
