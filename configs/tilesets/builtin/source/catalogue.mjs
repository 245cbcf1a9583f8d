// What each atlas holds. There are several, so that a map loads only the art that it uses.
// Saved maps refer to tiles by their places, so new art goes at the end of an atlas, or in a new one.

import * as creatures from "./creatures.mjs";
import * as crypt from "./crypt.mjs";
import * as furniture from "./furniture.mjs";
import * as ground from "./ground.mjs";
import * as highlands from "./highlands.mjs";
import * as landmarks from "./landmarks.mjs";
import * as loot from "./loot.mjs";
import * as nature from "./nature.mjs";
import { BLUE, EMERALD, GOLD, RED } from "./palette.mjs";
import * as props from "./props.mjs";
import * as town from "./town.mjs";
import * as underground from "./underground.mjs";
import * as wetlands from "./wetlands.mjs";
import * as wide from "./wide_roads.mjs";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {(canvas: import("./canvas.mjs").Canvas, look: number, links: number) => unknown} draw
 * @property {"tiles" | "markers" | "fallback"} [section] of the description; "tiles" if left out
 * @property {"sides" | "blob"} [autotile]
 * @property {Entry["draw"]} [wide] draws a "sides" road where it fills a corner; these tiles end the atlas
 * @property {number[]} [weights] one for each look of the tile that is joined all round
 * @property {number} [sheets] the number of looks that have a complete set
 * @property {number} [edges] the number of looks of each straight edge, or straight piece
 * @property {number} [variants] the number of looks, when the map chooses among them
 * @property {Record<string, string | number | boolean | string[]>} [keys] copied into the description
 */

/** @param {number} count */
const even = (count) => Array.from({ length: count }, () => 1);
const GROUND = { blocked_alternative: 1 };
const BARRIER = { ...GROUND, solid: true };
const TURF = { ...GROUND, joins_all_but: ["sand", "water", "deep_water", "river"] };
const INDOORS = { ...GROUND, joins_all_but: ["wall", "cave_wall", "pool", "lava"] };
const AS_ROAD = { shows: "road" };
const SOLID = { solid: true };
const LOCKS = Object.entries({ red: RED, blue: BLUE, green: EMERALD, gold: GOLD });

/** @type {Record<string, Entry[]>} */
export const ATLASES = {
  meadow: [
    {
      name: "grass",
      draw: ground.grass,
      autotile: "blob",
      weights: [...even(8), 0.2, 0.15, 0.1, 0.4, 0.4, 0.4, 0.4, 0.3, 0.3, 0.3, 0.07, 0.07, 0.06],
      edges: 3,
      keys: TURF,
    },
    {
      name: "road",
      draw: ground.road,
      wide: wide.road,
      edges: 4,
      autotile: "sides",
      keys: {
        joins: ["bridge", "plaza"],
        over: "{water: road_bridge, deep_water: road_bridge, pool: road_bridge, river: road_bridge, swamp: road_bridge, lava: road_bridge, cave_floor: rails, floor: road_carpet, door: road_carpet, carpet: road_carpet, cracked_floor: road_carpet, pit: road_bridge}",
      },
    },
    { name: "stone", draw: nature.stone, variants: 3, keys: SOLID },
    { name: "tree", draw: nature.tree, weights: [1, 1, 0.5, 0.5] },
    {
      name: "border_tree",
      draw: nature.borderTree,
      autotile: "blob",
      weights: even(5),
      edges: 5,
      keys: SOLID,
    },
    { name: "bush", draw: nature.bush, weights: [2, 1, 1] },
    { name: "flower", draw: nature.flower, weights: even(4) },
    { name: "tower", draw: props.tower, keys: SOLID },
    { name: "enemy_start", draw: props.enemyStart, section: "markers" },
    { name: "player_start", draw: props.playerStart, section: "markers" },
    { name: "waypoints", draw: props.waypoint, section: "markers" },
    { name: "patrol", draw: props.patrol, section: "markers" },
  ],
  island: [
    {
      name: "deep_water",
      draw: ground.deepWater,
      edges: 3,
      autotile: "blob",
      weights: [3, 1, 1, 0.5, 1, 1],
      keys: BARRIER,
    },
    {
      name: "water",
      draw: ground.water,
      edges: 3,
      autotile: "blob",
      weights: [2, 1, 1, 0.5, 1, 1],
      keys: { ...BARRIER, joins: ["deep_water", "bridge", "river"] },
    },
    { name: "sand", draw: ground.sand, weights: even(6), keys: GROUND },
    {
      name: "forest",
      draw: ground.forest,
      edges: 4,
      autotile: "blob",
      weights: even(12),
      keys: TURF,
    },
    {
      name: "hill",
      draw: highlands.hill,
      edges: 3,
      autotile: "blob",
      weights: [2, 0.8, 2, 0.8, 2, 0.8],
      keys: { ...GROUND, joins: ["mountain", "snow"], lies_on: "grass" },
    },
    {
      name: "mountain",
      draw: highlands.mountain,
      edges: 3,
      autotile: "blob",
      weights: even(8),
      keys: { ...BARRIER, joins: ["snow"], see_through: true },
    },
    { name: "snow", draw: highlands.snow, autotile: "blob", weights: even(8), keys: GROUND },
  ],
  underground: [
    {
      name: "cave_floor",
      draw: underground.caveFloor,
      autotile: "blob",
      weights: [...even(5), 0.3, 0.3, 0.3, 0.3, 0.12, 0.06],
      keys: INDOORS,
    },
    {
      name: "cave_wall",
      draw: underground.caveWall,
      edges: 4,
      autotile: "blob",
      weights: even(5),
      keys: { ...BARRIER, joins: ["wall"] },
    },
    {
      name: "floor",
      draw: underground.floor,
      autotile: "blob",
      edges: 3,
      weights: [1, 1, 1, 0.25, 0.35, 0.2, 0.05],
      keys: INDOORS,
    },
    {
      name: "wall",
      draw: underground.wall,
      edges: 8,
      autotile: "blob",
      keys: { ...BARRIER, joins: ["cave_wall"] },
    },
    {
      name: "door",
      draw: underground.door,
      autotile: "sides",
      keys: { ...GROUND, joins: ["wall", "cave_wall"] },
    },
    {
      name: "pool",
      draw: underground.pool,
      autotile: "blob",
      edges: 3,
      weights: even(6),
      keys: BARRIER,
    },
    { name: "rails", draw: underground.rails, wide: wide.rails, autotile: "sides", keys: AS_ROAD },
    {
      name: "road_carpet",
      draw: underground.carpet,
      wide: underground.carpet,
      autotile: "sides",
      keys: AS_ROAD,
    },
    { name: "crystal", draw: nature.crystal, weights: [2, 1, 0.5] },
    { name: "mushroom", draw: nature.mushroom, weights: even(3) },
    { name: "chest", draw: props.chest },
    { name: "barrel", draw: props.barrel },
    { name: "torch", draw: props.torch },
    { name: "pillar", draw: props.pillar, keys: SOLID },
  ],
  town: [
    {
      name: "house",
      draw: town.house,
      autotile: "blob",
      sheets: 4,
      keys: { ...SOLID, one_look: true },
    },
    { name: "plaza", draw: town.plaza, autotile: "blob", keys: { ...GROUND, joins: ["well"] } },
    {
      name: "field",
      draw: town.field,
      autotile: "blob",
      sheets: 2,
      keys: { ...GROUND, one_look: true },
    },
    { name: "dirt", draw: ground.dirt, edges: 3, autotile: "blob", weights: even(5), keys: GROUND },
    { name: "fence", draw: town.fence, autotile: "sides", keys: SOLID },
    { name: "road_bridge", draw: town.bridge, wide: wide.bridge, autotile: "sides", keys: AS_ROAD },
    {
      name: "bridge",
      draw: town.bridge,
      wide: wide.bridge,
      autotile: "sides",
      keys: { joins: ["road"] },
    },
    { name: "well", draw: town.well, autotile: "blob", keys: { ...SOLID, joins: ["plaza"] } },
  ],
  plain: [
    { name: "fallback", draw: props.plain, variants: props.PLAIN_LOOKS, section: "fallback" },
  ],
  wetlands: [
    {
      name: "river",
      draw: wetlands.river,
      autotile: "blob",
      weights: even(4),
      keys: { ...BARRIER, joins: ["water", "deep_water", "pool", "bridge"] },
    },
    {
      name: "swamp",
      draw: wetlands.swamp,
      autotile: "blob",
      edges: 3,
      weights: even(6),
      keys: GROUND,
    },
    {
      name: "lava",
      draw: wetlands.lava,
      autotile: "blob",
      edges: 3,
      weights: even(4),
      keys: BARRIER,
    },
  ],
  landmarks: [
    { name: "slot", draw: landmarks.slot },
    { name: "base", draw: landmarks.base },
    { name: "gold", draw: landmarks.gold, weights: even(2) },
    { name: "ore", draw: landmarks.ore, weights: even(2) },
    { name: "ruins", draw: landmarks.ruins, weights: even(3) },
    { name: "stairs", draw: landmarks.stairs },
    { name: "towns", draw: landmarks.town, section: "markers" },
    { name: "players", draw: props.playerStart, section: "markers" },
    { name: "enemies", draw: landmarks.enemy, section: "markers" },
  ],
  crypt: [
    { name: "carpet", draw: crypt.carpet, autotile: "blob", keys: GROUND },
    { name: "pit", draw: crypt.pit, autotile: "blob", keys: BARRIER },
    {
      name: "cracked_floor",
      draw: crypt.crackedFloor,
      autotile: "blob",
      weights: even(5),
      keys: INDOORS,
    },
    ...LOCKS.map(([colour, ramp]) => ({
      name: `${colour}_door`,
      draw: crypt.lockedDoor(ramp),
      autotile: /** @type {const} */ ("sides"),
      keys: { joins: ["wall", "cave_wall"] },
    })),
    ...LOCKS.map(([colour, ramp]) => ({ name: `${colour}_key`, draw: loot.key(ramp) })),
    { name: "stairs_up", draw: crypt.stairsUp },
    { name: "stairs_down", draw: landmarks.stairs },
    { name: "spikes", draw: crypt.spikes },
    {
      name: "cobweb",
      draw: crypt.cobweb,
      autotile: "sides",
      keys: { joins: ["wall", "cave_wall"] },
    },
    { name: "bones", draw: loot.bones, weights: even(3) },
    { name: "coins", draw: loot.coins, weights: even(2) },
    { name: "potion", draw: loot.potion, weights: even(3) },
    { name: "bat", draw: creatures.bat },
    { name: "skeleton", draw: creatures.skeleton },
    { name: "ghost", draw: creatures.ghost },
    { name: "lich", draw: creatures.lich },
    { name: "merchant", draw: creatures.merchant },
    { name: "coffin", draw: furniture.coffin, weights: [2, 1], keys: SOLID },
    { name: "altar", draw: furniture.altar, keys: SOLID },
    { name: "statue", draw: furniture.statue, keys: SOLID },
    { name: "brazier", draw: furniture.brazier, keys: SOLID },
    { name: "bookshelf", draw: furniture.bookshelf, weights: even(3), keys: SOLID },
    { name: "counter", draw: furniture.counter, autotile: "blob", keys: SOLID },
  ],
};
