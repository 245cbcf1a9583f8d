// Trees, stones and plants, drawn onto a canvas. The light comes from the upper left.

import { oval } from "./canvas.mjs";
import {
  AUTUMN,
  BLUE,
  CYAN,
  GOLD,
  GRASS,
  LEAF,
  lit,
  PINE,
  PINK,
  PLASTER,
  RED,
  ROCK,
  VIOLET,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { coast, E, hash, N, NE, noise, NW, S, SE, spots, SW, W } from "./patterns.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

/**
 * A mass of leaves, as clumps round a centre.
 * @param {Canvas} canvas @param {number} cx @param {number} cy @param {number} radius @param {number[]} ramp @param {number} seed
 */
export function crown(canvas, cx, cy, radius, ramp, seed) {
  const clumps = [4.7, 3.8, 5.6, 2.9, 0.2, 2.0, 1.1].map((angle, index) => {
    const turn = angle + 0.4 * hash(index, 0, seed) - 0.2;
    return [
      cx + 0.56 * radius * Math.cos(turn),
      cy + 0.48 * radius * Math.sin(turn),
      0.46 * radius,
    ];
  });
  clumps.push([cx - 0.1 * radius, cy - 0.12 * radius, 0.52 * radius]);
  canvas.sprite(ramp[0], (thing) => {
    for (const [bx, by, size] of clumps) {
      thing.paint((x, y) => {
        if (Math.hypot(x - bx, y - by) > size + 0.7 * noise(x, y, 16, seed)) return false;
        const whole = -(0.5 * (x - cx) + 0.85 * (y - cy)) / radius;
        const own = -(0.5 * (x - bx) + 0.85 * (y - by)) / size;
        return lit(ramp, 0.46 + 0.28 * whole + 0.24 * own + 0.13 * noise(x, y, 16, seed + 1));
      });
    }
  });
}

/**
 * A broad-leaved tree that stands at (x, foot).
 * @param {Canvas} canvas @param {number} x @param {number} foot @param {number} radius @param {number[]} ramp @param {number} seed
 */
export function broadleaf(canvas, x, foot, radius, ramp, seed) {
  const half = radius > 10 ? 2 : 1;
  canvas.shadow(oval(x + 1, foot - 1, radius * 0.9, radius * 0.3));
  canvas.sprite(WOOD[0], (thing) =>
    thing.rect(x - half, foot - 8, 2 * half, 8, WOOD[1]).rect(x - half, foot - 4, half, 4, WOOD[3]),
  );
  crown(canvas, x, foot - radius * 1.28, radius, ramp, seed);
}

/** A fir that stands at (cx, foot). @param {Canvas} canvas @param {number} cx @param {number} foot @param {number} height */
export function fir(canvas, cx, foot, height) {
  canvas.shadow(oval(cx + 1, foot - 1, height * 0.36, height * 0.13));
  canvas.sprite(PINE[0], (thing) => {
    thing.rect(cx - 1, foot - 4, 2, 4, WOOD[1]);
    for (const [from, to, reach] of [
      [0.36, 0.9, 0.4],
      [0.16, 0.64, 0.31],
      [0, 0.38, 0.21],
    ]) {
      thing.paint((x, y) => {
        const side = (x - cx) / (reach * height);
        const hem = (Math.floor(x - cx) % 3 === 0 ? 1 : 0) + 2 * side * side;
        const down = ((y - foot) / height + 1 - from) / (to - from);
        if (Math.abs(side) > down + 0.08 || down + hem / (height * (to - from)) > 1) return false;
        return lit(
          PINE,
          (from > 0 ? 0.75 * down - 0.15 : 0.56) - 0.34 * side + 0.08 * noise(x, y, 16, height),
        );
      });
    }
  });
}

/**
 * A rock with flat facets.
 * @param {Canvas} canvas @param {number} cx @param {number} cy @param {number} rx @param {number} ry @param {number} seed
 */
export function boulder(canvas, cx, cy, rx, ry, seed) {
  const faces = Array.from(
    { length: 7 },
    (_, index) => ((index + 0.6 * hash(index, 1, seed)) * 2 * Math.PI) / 7,
  );
  /** The face that a point lies under, and how far out towards it. @param {number} u @param {number} v */
  const under = (u, v) =>
    faces
      .map((angle) => ({ angle, out: u * Math.cos(angle) + v * Math.sin(angle) }))
      .sort((a, b) => b.out - a.out)[0];
  canvas.shadow(oval(cx + 1.5, cy + ry * 0.6, rx + 1, ry * 0.6));
  canvas.sprite(ROCK[0], (thing) =>
    thing.paint((x, y) => {
      const [u, v] = [(x - cx) / rx, (y - cy) / ry];
      if (under(u, v).out > 0.92) return false;
      const { angle, out } = under(u + 0.12, v + 0.3);
      const grain = hash(x, y, seed) < 0.05 ? -0.2 : 0;
      if (out < 0.48) return lit(ROCK, out > 0.36 && Math.sin(angle) > 0 ? 0.9 : 0.7 + grain);
      return lit(ROCK, 0.42 - 0.3 * Math.cos(angle) - 0.2 * Math.sin(angle) + grain);
    }),
  );
}

/** @param {Canvas} canvas @param {number} look */
export function stone(canvas, look) {
  const groups = [
    [[15.5, 15.5, 13, 12]],
    [
      [13, 13, 11, 10.5],
      [23, 22, 6.5, 6],
    ],
    [
      [19, 11, 9.5, 8.5],
      [9, 19, 7.5, 7.5],
      [22, 23, 6.5, 5.5],
    ],
  ];
  groups[look].forEach(([x, y, rx, ry], index) => boulder(canvas, x, y, rx, ry, look * 5 + index));
}

/** @param {Canvas} canvas @param {number} look */
export function tree(canvas, look) {
  broadleaf(canvas, 16, 30, 13, look === 3 ? AUTUMN : LEAF, look);
  if (look !== 2) return;
  for (const [x, y] of [
    [9, 10],
    [18, 6],
    [22, 14],
    [13, 17],
  ])
    canvas.glyph(x, y, ["43", "32"], RED);
}

/**
 * A thicket of firs. Those that stand across the seam between joined tiles are drawn in each.
 * @param {Canvas} canvas @param {number} look @param {number} links
 */
export function borderTree(canvas, look, links) {
  const inside = coast(links, 3, 15);
  canvas.shadow((x, y) => inside(x, y) > -2).fill((x, y) => inside(x, y) > 2, PINE[0], 0.75);
  /** @param {number} foot @param {number} way @param {number} west @param {number} east */
  const seam = (foot, way, west, east) => {
    if (links & west) fir(canvas, 0, foot, 21);
    if (links & way) fir(canvas, 16, foot - 2, 21);
    if (links & east) fir(canvas, 32, foot, 21);
  };
  seam(13, N, NW, NE);
  if (!(links & N)) {
    if (links & W) fir(canvas, 0, 22, 20);
    if (links & E) fir(canvas, 32, 22, 20);
    fir(canvas, 15 + (look % 3), 20, 19);
  }
  const stands = [
    [
      [9, 27, 20],
      [23, 30, 21],
    ],
    [[16, 31, 30]],
    [
      [23, 26, 20],
      [10, 31, 23],
    ],
    [
      [8, 25, 18],
      [20, 31, 27],
    ],
  ];
  if (look === 4) broadleaf(canvas, 16, 31, 12, PINE, 5);
  else for (const [x, foot, height] of stands[look]) fir(canvas, x, foot, height);
  seam(45, S, SW, SE);
}

/** @param {Canvas} canvas @param {number} look */
export function bush(canvas, look) {
  canvas.shadow(oval(17, 24, 11, 4));
  crown(canvas, 16, 18, 9.5, LEAF, 20 + look);
  if (look === 0) return;
  for (const [x, y] of [
    [11, 15],
    [18, 13],
    [20, 19],
    [14, 20],
  ])
    canvas.glyph(x, y, ["53", "32"], look === 1 ? PINK : BLUE);
}

/** @param {Canvas} canvas @param {number} look */
export function flower(canvas, look) {
  const petals = [
    [WHITE, PLASTER[2]],
    [RED[4], RED[2]],
    [VIOLET[4], VIOLET[2]],
    [GOLD[4], GOLD[2]],
  ][look];
  for (const [x, y] of [
    [5, 5],
    [19, 3],
    [13, 13],
    [23, 17],
    [5, 20],
  ]) {
    const rows = [" 00 ", "0220", "1221", " 11 ", "3 3 ", " 333"];
    canvas.glyph(x + 3 * hash(x, y, look), y + 3 * hash(y, x, look), rows, [
      ...petals,
      GOLD[3],
      GRASS[0],
    ]);
  }
}

/** @param {Canvas} canvas @param {number} look */
export function mushroom(canvas, look) {
  const ramp = [RED, CYAN, AUTUMN][look];
  for (const [cx, foot, size] of [
    [13, 21, 8],
    [23, 27, 5],
  ]) {
    const brim = foot - size * 0.7;
    canvas.shadow(oval(cx + 1, foot, size, size * 0.35));
    canvas.sprite(ramp[0], (thing) => {
      thing
        .rect(cx - size / 4, brim, size / 2, foot - brim, PLASTER[3])
        .rect(cx - size / 4, brim, size / 2, 2, PLASTER[1]);
      thing.paint(
        (x, y) =>
          y < brim + 1 &&
          oval(cx, brim, size)(x, y) &&
          lit(ramp, 0.3 - (0.25 * (x - cx + 1.5 * (y - brim))) / size),
      );
      for (const [dx, dy] of [
        [-0.6, -0.4],
        [-0.1, -0.8],
        [0.35, -0.35],
      ])
        thing.rect(cx + dx * size, brim + dy * size, size / 4, size / 4, WHITE);
    });
  }
}

/** @param {Canvas} canvas @param {number} look */
export function crystal(canvas, look) {
  const ramp = [CYAN, VIOLET, PINK][look];
  for (const radius of [15, 11]) canvas.fill(oval(16, 19, radius, radius * 0.8), ramp[3], 0.14);
  for (const [cx, foot, height, half, lean] of [
    [16, 25, 22, 4, 0.05],
    [11, 27, 13, 3, -0.4],
    [21, 28, 14, 3, 0.4],
  ]) {
    canvas.sprite(ramp[0], (thing) =>
      thing.paint((x, y) => {
        const up = foot - y;
        const side = x - cx - lean * up;
        if (up < 0 || Math.abs(side) > Math.min(half, (height - up) * 0.8)) return false;
        return lit(ramp, (side < -1 ? 0.6 : side < 1 ? 0.42 : 0.1) + (0.35 * up) / height);
      }),
    );
  }
  for (const [x, y] of spots(2, look + 40)) canvas.glyph(x, y / 2, [" 4 ", "454", " 4 "], ramp);
}
