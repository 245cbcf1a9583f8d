// Those who live in a crypt. Each faces south, and is drawn from its left half.

import { oval } from "./canvas.mjs";
import {
  AUTUMN,
  CYAN,
  EMERALD,
  GOLD,
  INK,
  MASONRY,
  PINE,
  PLASTER,
  RED,
  ROCK,
  SNOW,
  VIOLET,
  WHITE,
  WOOD,
} from "./palette.mjs";

/** @typedef {import("./canvas.mjs").Canvas} Canvas */

const SKIN = 0xf2b98c;

/** @param {Canvas} canvas */
export function bat(canvas) {
  const rows = [
    "       33      ",
    "     33213 3   ",
    "   3321213 33  ",
    "  322112113 333",
    " 32211121133333",
    "322111211113443",
    "321111211112333",
    "321111211112353",
    "31 11121 112222",
    "3   112    1222",
    "     12    1222",
    "      2     122",
    "            2  ",
  ];
  canvas.shadow(oval(16, 27, 8, 2));
  canvas.sprite(INK, (thing) =>
    thing.mirrored(7, rows, [INK, MASONRY[2], VIOLET[1], VIOLET[2], GOLD[4], WHITE]),
  );
}

/** @param {Canvas} canvas */
export function skeleton(canvas) {
  const rows = [
    "3333",
    "33333",
    "333333",
    "333333",
    "300033",
    "304033",
    "200033",
    "23330",
    "2333",
    "3030",
    "222",
    "01",
    "333333",
    "3200002",
    "3 033333",
    "3 000002",
    "2  03333",
    "33   0002",
    "33   2333",
    "3302",
    "3   ",
    "3   ",
    "22   ",
    "3   ",
    "3   ",
    "333   ",
  ];
  canvas.shadow(oval(17, 28, 10, 3));
  canvas.sprite(INK, (thing) =>
    thing.mirrored(3, rows, [INK, PLASTER[0], PLASTER[2], PLASTER[5], RED[3]]),
  );
  canvas.sprite(INK, (thing) => {
    thing.rect(5, 5, 2, 13, ROCK[3]).rect(5, 4, 1, 14, WHITE);
    thing.rect(3, 18, 6, 1, GOLD[3]).rect(5, 19, 2, 4, WOOD[2]);
  });
  canvas.sprite(INK, (thing) =>
    thing
      .fill(oval(25, 20, 4.6), ROCK[3])
      .fill(oval(25, 20, 3.4), RED[1])
      .rect(24, 19, 2, 2, ROCK[5]),
  );
}

/** @param {Canvas} canvas */
export function ghost(canvas) {
  const rows = [
    "333",
    "33333",
    "233333",
    "2333333",
    "2333333",
    "23300333",
    "23000333",
    "23000333",
    "23300333",
    "33  23333333",
    "233 23333330",
    "233233333300",
    "23333333300",
    "2233333330",
    "123333333",
    "12333333",
    "12333233",
    "122332233",
    "122322123",
    "112221122",
    "111 111 12",
    "11   1   1",
  ];
  for (const radius of [15.5, 12.5]) canvas.fill(oval(16, 15, radius), CYAN[4], 0.16);
  canvas.shadow(oval(16, 29, 7, 1.6));
  canvas.sprite(CYAN[1], (thing) => thing.mirrored(3, rows, [CYAN[0], CYAN[3], CYAN[4], SNOW[5]]));
}

/** A crowned skull in a robe, as large as a tile allows. @param {Canvas} canvas */
export function lich(canvas) {
  const rows = [
    "6  6  6",
    "66 66 6",
    "3   5666668",
    "33  5555555",
    "313 1444444",
    "3131 9004444",
    "31119000044",
    "31119070004",
    "3114007704",
    "3114400044",
    "6    311194440",
    "66 22231104444",
    "5663333310404",
    "55566333331999",
    "2555523333566",
    "23222123333567",
    "233221223333356",
    "233221222333335",
    "233221122233335",
    "23322 122233356",
    "4422  122233356",
    "44 2 1222333356",
    "12222333356",
    "122223333356",
    "122123333356",
    "1221223333356",
    "1221223233356",
    "12212232233356",
    "55 555 5555556",
  ];
  for (const radius of [16, 14, 11]) canvas.fill(oval(16, 16, radius), EMERALD[3], 0.16);
  canvas.shadow(oval(16, 29, 15, 3));
  const robe = [INK, MASONRY[1], VIOLET[0], VIOLET[1]];
  canvas.sprite(INK, (thing) =>
    thing.mirrored(1, rows, [
      ...robe,
      PLASTER[5],
      GOLD[2],
      GOLD[4],
      EMERALD[4],
      RED[3],
      PLASTER[1],
    ]),
  );
  canvas.sprite(INK, (thing) => thing.rect(28, 8, 1, 22, WOOD[3]).rect(27, 21, 3, 2, PLASTER[5]));
  canvas.sprite(EMERALD[0], (thing) =>
    thing.fill(oval(28, 5, 3.2), EMERALD[3]).rect(26, 3, 3, 3, EMERALD[5]),
  );
}

/** @param {Canvas} canvas */
export function merchant(canvas) {
  const rows = [
    "222",
    "22222",
    "122222",
    "666666",
    "111222222",
    "11111111",
    "533333",
    "533033",
    "533033",
    "553333",
    "55553",
    "88555550",
    "8887755555",
    "88877775555",
    "88877777555",
    "88877777455",
    "33 77777445",
    "33 77777444",
    "99999996",
    "99999996",
    "77777444",
    "77777444",
    "777777 7",
    "999  ",
    "9999  ",
  ];
  canvas.shadow(oval(17, 28, 11, 3));
  const colours = [
    INK,
    RED[1],
    RED[3],
    SKIN,
    PLASTER[2],
    WHITE,
    GOLD[3],
    PINE[3],
    PINE[4],
    WOOD[1],
  ];
  canvas.sprite(INK, (thing) => thing.mirrored(4, rows, colours));
  canvas.glyph(19, 1, ["   55", "  554", " 554 ", " 44  ", "43   "], AUTUMN);
  canvas.sprite(WOOD[0], (thing) =>
    thing
      .fill(oval(26, 25, 4, 3.6), WOOD[4])
      .rect(24, 20, 4, 2, WOOD[3])
      .rect(25, 24, 2, 3, GOLD[5]),
  );
}
