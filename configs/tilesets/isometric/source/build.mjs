// Draws the isometric atlases and writes their description: `node build.mjs`. Needs ImageMagick's `convert`.
// Saved maps refer to tiles by their places, so new art goes at the end of an atlas, or in a new one.

import { SIZE } from "../../builtin/source/canvas.mjs";
import * as ground from "../../builtin/source/ground.mjs";
import * as landmarks from "../../builtin/source/landmarks.mjs";
import * as plants from "../../builtin/source/nature.mjs";
import { BLUE, RED } from "../../builtin/source/palette.mjs";
import * as props from "../../builtin/source/props.mjs";
import * as town from "../../builtin/source/town.mjs";
import * as underground from "../../builtin/source/underground.mjs";
import * as wide from "../../builtin/source/wide_roads.mjs";
import { writeTileset, ZOOM } from "../../builtin/source/writer.mjs";
import * as buildings from "./buildings.mjs";
import * as nature from "./nature.mjs";
import { flat, TALL, upright, WIDTH } from "./projection.mjs";

/** @typedef {import("../../builtin/source/catalogue.mjs").Entry} Entry */

const GROUND = { blocked_alternative: 1 };
const SOLID = { solid: true };

/** @type {Entry[]} */
const FLAT = [
  {
    name: "grass",
    draw: flat(ground.grass),
    autotile: "blob",
    weights: [1, 1, 1, 1, 1, 1, 1, 1, 0.25, 0.2, 0.1, 0.4, 0.4, 0.3, 0.3, 0.4, 0.4],
    keys: { ...GROUND, joins_all_but: ["sand", "water", "deep_water"] },
  },
  {
    name: "road",
    draw: flat(ground.road),
    wide: flat(wide.road),
    edges: 3,
    autotile: "sides",
    keys: {
      over: "{water: road_bridge, deep_water: road_bridge, floor: road_carpet, door: road_carpet}",
    },
  },
  {
    name: "road_bridge",
    draw: flat(town.bridge),
    wide: flat(wide.bridge),
    autotile: "sides",
    keys: { shows: "road" },
  },
  {
    name: "road_carpet",
    draw: flat(underground.carpet),
    wide: flat(underground.carpet),
    autotile: "sides",
    keys: { shows: "road" },
  },
  { name: "sand", draw: flat(ground.sand), weights: [1, 1, 1, 1], keys: GROUND },
  {
    name: "water",
    draw: flat(ground.water),
    autotile: "blob",
    weights: [2, 1, 1, 0.5],
    keys: { ...GROUND, ...SOLID, joins: ["deep_water"] },
  },
  {
    name: "deep_water",
    draw: flat(ground.deepWater),
    autotile: "blob",
    weights: [3, 1, 1, 0.5],
    keys: { ...GROUND, ...SOLID },
  },
  {
    name: "floor",
    draw: flat(underground.floor),
    weights: [1, 1, 1, 0.25, 0.35, 0.2, 0.05],
    keys: GROUND,
  },
  { name: "slot", draw: flat(landmarks.slot) },
  { name: "flower", draw: flat(plants.flower), weights: [1, 1, 1, 1] },
  { name: "fallback", draw: flat(props.plain), variants: props.PLAIN_LOOKS, section: "fallback" },
];

/** @type {Entry[]} */
const STANDING = [
  { name: "stone", draw: nature.stone, variants: 3, keys: SOLID },
  { name: "tree", draw: nature.tree, weights: [1, 1, 0.5, 0.5] },
  {
    name: "border_tree",
    draw: nature.borderTree,
    autotile: "blob",
    weights: [1, 1, 1, 0.4],
    edges: 4,
    keys: SOLID,
  },
  { name: "tower", draw: buildings.tower, keys: SOLID },
  { name: "enemy_start", draw: buildings.spawn(RED), section: "markers" },
  { name: "player_start", draw: buildings.spawn(BLUE), section: "markers" },
  { name: "waypoints", draw: upright(props.waypoint, 23), section: "markers" },
  { name: "patrol", draw: buildings.patrol, section: "markers" },
  { name: "wall", draw: buildings.wall, autotile: "blob", keys: { ...GROUND, ...SOLID } },
  { name: "door", draw: buildings.door, autotile: "sides", keys: { ...GROUND, joins: ["wall"] } },
  { name: "bush", draw: upright(plants.bush, 23), weights: [2, 1, 1] },
  { name: "chest", draw: upright(props.chest, 23) },
  { name: "barrel", draw: upright(props.barrel, 25) },
  { name: "torch", draw: upright(props.torch, 27) },
  { name: "pillar", draw: upright(props.pillar, 26), keys: SOLID },
  { name: "base", draw: upright(landmarks.base, 26) },
  { name: "forest", draw: nature.forest, weights: [1, 1, 1, 1], keys: GROUND },
];

writeTileset(
  new URL("../../isometric.yaml", import.meta.url),
  [
    "# The built-in isometric art. Written by isometric/source/build.mjs: change that, not this.",
    "name: isometric",
    "orientation: isometric",
    `tile_size: [${WIDTH * ZOOM}, ${SIZE * ZOOM}]`,
  ],
  [
    { image: "isometric/flat.png", entries: FLAT, size: [WIDTH, SIZE] },
    {
      image: "isometric/standing.png",
      entries: STANDING,
      size: [WIDTH, TALL],
      keys: [`tile_size: [${WIDTH * ZOOM}, ${TALL * ZOOM}]`],
    },
  ],
);
