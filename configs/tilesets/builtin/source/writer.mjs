// Draws atlases and writes their description. Needs ImageMagick's `convert`.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { Canvas } from "./canvas.mjs";
import { ALL, E, N, NE, NW, S, SE, SW, W } from "./patterns.mjs";

/** @typedef {import("./catalogue.mjs").Entry} Entry */

/**
 * @typedef {object} Atlas
 * @property {string} image relative to the description
 * @property {Entry[]} entries
 * @property {[number, number]} [size] of each canvas; square if left out
 * @property {string[]} [keys] more of its description, each as "key: value"
 */

/** @typedef {{size?: [number, number], drawn: Canvas[]}} Tiles */

const COLUMNS = 16;
export const ZOOM = 2;

const EVERY = Array.from({ length: 256 }, (_, links) => links);
const CORNERS = [
  [NE, N | E],
  [SE, S | E],
  [SW, S | W],
  [NW, N | W],
];
/** The links of a whole sheet, in the order that a description's `sheet` expects. */
const SHEETS = {
  sides: EVERY.filter((links) => !(links & (NE | SE | SW | NW))),
  blob: EVERY.filter((links) =>
    CORNERS.every(([corner, sides]) => !(links & corner) || (links & sides) === sides),
  ),
};

const STRAIGHT = {
  sides: [N | S, E | W],
  blob: [NW | N | NE, NE | E | SE, SE | S | SW, SW | W | NW].map((open) => ALL & ~open),
};
const COMPASS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/**
 * Draws a tile onto the end of `tiles`, and returns its place.
 * @param {Tiles} tiles @param {Entry["draw"]} art @param {number} look @param {number} links
 */
function append(tiles, art, look, links) {
  const canvas = new Canvas(...(tiles.size ?? []));
  art(canvas, look, links);
  const index = tiles.drawn.push(canvas) - 1;
  return `[${index % COLUMNS}, ${Math.floor(index / COLUMNS)}]`;
}

/** @param {string} at @param {number} links */
const linked = (at, links) =>
  `{at: ${at}, links: [${COMPASS.filter((_, bit) => links & (1 << bit)).join(", ")}]}`;

/**
 * Draws the tiles that make a road's 16 a blob set, and returns the lines that end its description.
 * @param {Entry} entry @param {Tiles} tiles
 */
function addWide({ wide }, tiles) {
  if (!wide) return [];
  return SHEETS.blob
    .filter((links) => !SHEETS.sides.includes(links))
    .map((links) => `  - ${linked(append(tiles, wide, 0, links), links)}`);
}

/**
 * Draws an entry's tiles onto the end of `tiles`, and returns the lines that describe them.
 * @param {Entry} entry @param {number} source @param {Tiles} tiles
 */
function add(entry, source, tiles) {
  /** @param {number} look @param {number} links */
  const draw = (look, links) => append(tiles, entry.draw, look, links);
  const lines = [`source: ${source}`];
  if (entry.section === "markers") return [...lines, `at: ${draw(0, ALL)}`];
  for (const [key, value] of Object.entries(entry.keys ?? {})) {
    lines.push(`${key}: ${Array.isArray(value) ? `[${value.join(", ")}]` : value}`);
  }
  if (entry.variants) {
    return [
      ...lines,
      `variants: [${Array.from({ length: entry.variants }, (_, look) => draw(look, ALL)).join(", ")}]`,
    ];
  }
  const narrow = entry.wide ? SHEETS.sides.map((links) => linked(draw(0, links), links)) : [];
  if (entry.wide) {
    lines.push("autotile: blob");
  } else if (entry.autotile) {
    const sheet = SHEETS[entry.autotile];
    const firsts = Array.from(
      { length: entry.sheets ?? 1 },
      (_, look) => sheet.map((links) => draw(look, links))[0],
    );
    lines.push(`autotile: ${entry.autotile}`, `sheet: [${firsts.join(", ")}]`);
  }
  // A sheet already holds the first look, with a weight of 1.
  const weights = entry.weights ?? [1];
  const looks = weights.flatMap((weight, look) => {
    if (entry.autotile && look === 0) return [];
    const share = Number((weight / weights[0]).toFixed(2));
    return [share === 1 ? draw(look, ALL) : `{at: ${draw(look, ALL)}, weight: ${share}}`];
  });
  for (const links of entry.autotile ? STRAIGHT[entry.autotile] : []) {
    for (let look = 1; look < (entry.edges ?? 1); look++)
      looks.push(linked(draw(look, links), links));
  }
  looks.unshift(...narrow);
  return looks.length > 0 ? [...lines, "tiles:", ...looks.map((look) => `  - ${look}`)] : lines;
}

/** @param {URL} file @param {Canvas[]} tiles */
function writeAtlas(file, tiles) {
  const [across, down] = [tiles[0].width, tiles[0].height];
  const [width, height] = [COLUMNS * across, Math.ceil(tiles.length / COLUMNS) * down];
  const input = new Uint8Array(width * height * 4);
  tiles.forEach((tile, index) => {
    for (let y = 0; y < down; y++) {
      const at = (Math.floor(index / COLUMNS) * down + y) * width + (index % COLUMNS) * across;
      input.set(tile.pixels.subarray(y * across * 4, (y + 1) * across * 4), at * 4);
    }
  });
  const read = ["-size", `${width}x${height}`, "-depth", "8", "rgba:-"];
  execFileSync(
    "convert",
    [...read, "-sample", `${ZOOM * 100}%`, "-strip", "-quality", "90", fileURLToPath(file)],
    { input },
  );
}

/** @param {URL} file the description @param {string[]} header its first lines @param {Atlas[]} atlases */
export function writeTileset(file, header, atlases) {
  /** @type {Record<string, string[]>} */
  const sections = { atlases: [], tiles: [], markers: [], fallback: [] };
  atlases.forEach(({ image, entries, size, keys = [] }, source) => {
    /** @type {Tiles} */
    const tiles = { size, drawn: [] };
    const described = entries.map((entry) => add(entry, source, tiles));
    for (const [index, entry] of entries.entries()) {
      const lines = [...described[index], ...addWide(entry, tiles)];
      const section = entry.section ?? "tiles";
      sections[section].push(
        ...(section === "fallback"
          ? lines
          : [`${entry.name}:`, ...lines.map((line) => `  ${line}`)]),
      );
    }
    sections.atlases.push(`- {${[`source: ${source}`, `image: ${image}`, ...keys].join(", ")}}`);
    writeAtlas(new URL(image, file), tiles.drawn);
  });
  const body = Object.entries(sections).flatMap(([name, lines]) => [
    `${name}:`,
    ...lines.map((line) => `  ${line}`),
  ]);
  writeFileSync(file, `${[...header, ...body].join("\n")}\n`);
}
