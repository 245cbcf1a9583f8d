// The short config that extends the user's own gives exactly the map on screen.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { generate, previewOf } from "./support.mjs";

// The changes as they are downloaded. They must make the same map, and so must the whole config.
async function changesOf({ root, run, post, download, save }, edits) {
  const { map, problems, skipped } = await run(edits);
  assert.deepEqual([problems, skipped], [[], []]);
  const yaml = await (await post("download", { map: map.number, changes: true })).text();
  save("changes.yaml", yaml);
  save("whole.yaml", await download(map));
  const hash = String(await download(map, "hash"));
  assert.equal(String(generate(root, "changes.yaml", "--format=hash")), hash, yaml);
  assert.equal(String(generate(root, "whole.yaml", "--seed=7", "--format=hash")), hash);
  return yaml;
}

test("reordered, swapped, added and removed stages take a line each", async (t) => {
  const files = { "level.yaml": "extends: battle_tank\n" };
  const preview = await previewOf(t, files, "level.yaml", "--set", "towers.count=3");
  const edits = [
    { set: "road.use", to: "road_spline" },
    { move: "trees", before: "stones" },
    { remove: "patrol" },
    { add: "paint", use: "paint", before: "free_cells" },
    { set: "paint.where", to: "near(road, 1)" },
    { add: "waves", use: "waves" },
  ];
  const expected = `extends: level.yaml
seed: 7
stages:
  - {id: patrol, remove: true}
  - {id: road, use: road_spline}
  - {use: paint, where: "near(road, 1)", after: road}
  - {id: trees, after: free_cells}
  - {id: towers, count: 3}
  - {use: waves}
`;
  assert.equal(await changesOf(preview, edits), expected);
});

test("lists, groups and params", async (t) => {
  const preview = await previewOf(t, {}, "overworld");
  const biomes = "biomes.biomes";
  const yaml = await changesOf(preview, [
    { set: "params.danger", to: 2 },
    { shift: biomes, at: [{ row: 5, tile: "forest" }], row: 3 },
    { insert: biomes, at: [], row: 3, to: { tile: "snow", min: { height: 995 } } },
    { unset: biomes, at: [{ row: 6, tile: "hill" }] },
    { set: "stones.where", to: "sand" },
    { set: "sites.where", to: "grass or forest or sand" },
    { unset: "river.spacing" },
    { unset: "trees.where" },
    { set: "caves.cellular.fill", to: 0.3 },
    { remove: "town" },
    { add: "yard", use: "group", before: "level" },
    { set: "yard.each", to: "sites" },
    { add: "yard.inner", use: "group" },
    { add: "yard.inner.paint", use: "paint" },
    { add: "yard.scatter", use: "scatter" },
    { move: "yard.scatter", before: "yard.inner" },
    { add: "caves.paint", use: "paint", before: "caves.rock" },
  ]);
  assert.match(yaml, /^extends: overworld\n/);
  assert.doesNotMatch(yaml, /moisture\n|town\.|caves\.rock,|enemies/);
});

test("any order of stages and members", async (t) => {
  const paint = (id, at) => `{id: ${id}, use: paint, tile: ${id}, where: "(x + y) % 7 <= ${at}"}`;
  const [top, inner] = [
    ["sand", "dirt", "hill", "g"],
    ["g.snow", "g.field", "g.forest"],
  ];
  const members = inner.map((id, at) => paint(id.slice(2), at));
  const group = `{id: g, use: group, within: x > 9, stages: [${members}]}`;
  const stages = ["{use: parameters}", "{use: grass}", ...top.slice(0, 3).map(paint), group];
  const preview = await previewOf(t, { "level.yaml": `stages: [${stages}]` });
  let random = 1;
  const pick = (list) => list[(random = (random * 48271) % 2147483647) % list.length];
  for (let round = 0; round < 15; round++) {
    const edits = [top, inner, top, inner].map((ids) => {
      const move = pick(ids);
      return { move, before: pick([...ids.filter((id) => id !== move), undefined]) };
    });
    assert.match(await changesOf(preview, edits), /^extends: /);
  }
});

test("a swap keeps the names that later stages need", async (t) => {
  const yaml = await changesOf(await previewOf(t, {}, "caves"), [
    { set: "cellular.use", to: "bsp" },
  ]);
  assert.match(yaml, /^extends: caves\n[^]*cave_wall/);
});

test("a config in another folder keeps its files, and a seed its text", async (t) => {
  const files = {
    "game/my level #1.yaml": "extends: ../base/base.yaml\n",
    "base/base.yaml": "stages: [{use: parameters}, {use: flags, motto: motto.txt}]\n",
    "base/motto.txt": "onward",
  };
  const { root, run, post, download, save } = await previewOf(t, files, "game/my level #1.yaml");
  const edits = [
    { remove: "flags" },
    { add: "more", use: "flags" },
    { set: "more.motto", to: "../base/motto.txt" },
  ];
  for (const seed of ["null", "007", "a: #森"]) {
    const { map } = await run(edits, { seed });
    const yaml = await (await post("download", { map: map.number, changes: true })).text();
    assert.match(yaml, /^extends: /);
    save("game/changes.yaml", yaml);
    const hash = generate(root, "game/changes.yaml", "--format=hash");
    assert.equal(String(hash), String(await download(map, "hash")));
  }
});

test("what extends cannot say comes as a whole config", async (t) => {
  const files = { "level.yaml": "extends: battle_tank\nmeanings: {stone: {blocks: false}}\n" };
  const yaml = await changesOf(await previewOf(t, files), [{ unset: "meanings" }]);
  assert.match(yaml, /^# `extends` cannot/);
});

test("with no edits, every built-in config is two lines", async (t) => {
  for (const file of fs.readdirSync("configs").filter((name) => name.endsWith(".yaml"))) {
    const { name } = path.parse(file);
    assert.equal(await changesOf(await previewOf(t, {}, name), []), `extends: ${name}\nseed: 7\n`);
  }
});
