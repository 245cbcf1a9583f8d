// The preview's maps and files are those that the command line makes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { battle, flags, generate, previewOf } from "./support.mjs";

const hashOf = (root, ...words) => generate(root, ...words, "--seed", "7", "--format", "hash");

test("every format downloads as generate writes it, with its sidecars", async (t) => {
  const { root, ask, run, download, save } = await previewOf(t, battle);
  const { map } = await run([{ set: "towers.count", to: 3 }]);
  const { formats } = await ask("catalogue", {});
  assert.ok(formats.length >= 4);
  for (const { name, extension } of formats) {
    const file = `level_7.${extension}`;
    const words = ["--seed", "7", "--set", "towers.count=3", "--format", name];
    generate(root, "level.yaml", ...words, "-o", `${name}/${file}`);
    const bytes = await download(map, name);
    if (fs.readdirSync(path.join(root, name)).length === 1) {
      assert.deepEqual(bytes, fs.readFileSync(path.join(root, name, file)), name);
      continue;
    }
    save(`${name}.zip`, bytes);
    execFileSync("unzip", ["-q", `${name}.zip`, "-d", `${name}-zip`], { cwd: root });
    execFileSync("diff", ["-r", name, `${name}-zip`], { cwd: root });
  }
});

test("the edited config is clean YAML that makes the same map", async (t) => {
  const files = {
    "base/base.yaml":
      "Seed: 12\nstages:\n- {use: parameters, Size: [30, '20']}\n- use: grass\n- use: border\n" +
      "- {id: Second, use: safe_area, radius: 3}\n- {use: flags, motto: motto.txt}\n",
    "base/motto.txt": "onward",
    "game/level.yaml": "extends: ../base/base.yaml\n",
  };
  const { root, run, download, save } = await previewOf(t, files, "game/level.yaml");
  const { map } = await run([
    { remove: "border" },
    { set: "Second.use", to: "border" },
    { move: "flags", before: "grass" },
    { set: "flags.weights", to: { "a: #b": 0.25, null: 1 } },
    { add: "more", use: "flags" },
    { set: "more.layers", to: { flags: "旗" } },
    { set: "more.flags", to: [{ colour: "blue", at: [2, 3] }] },
    { unset: "seed" },
  ]);
  const yaml = String(await download(map));
  const expected = `stages:
  - use: parameters
    size: [30, 20]
  - use: flags
    weights: {"a: #b": 0.25, "null": 1}
    motto: ../base/motto.txt
  - use: grass
  - id: Second
    use: border
  - id: more
    use: flags
    flags: [{at: [2, 3], colour: blue}]
    layers: {flags: 旗}
`;
  assert.equal(yaml, expected);
  save("game/edited.yaml", yaml);
  assert.deepEqual(hashOf(root, "game/edited.yaml"), await download(map, "hash"));
  for (const [name, text] of Object.entries(files))
    assert.equal(fs.readFileSync(path.join(root, name), "utf8"), text);
});

test("edits reach a group's members, and a download keeps within", async (t) => {
  const level = `stages:
  - use: parameters
  - use: grass
  - {id: a, use: group, within: x < 9, stages: [{use: paint, tile: sand, within: y > 3}]}
  - {id: b, use: group, stages: [{use: paint, where: x > 20}]}
`;
  const { run, download } = await previewOf(t, { "level.yaml": level });
  const { map } = await run([{ unset: "a.paint.tile" }, { remove: "b" }]);
  const expected = `stages:
  - use: parameters
  - use: grass
  - id: a
    use: group
    within: x < 9
  - id: a.paint
    use: paint
    within: y > 3
`;
  assert.equal(String(await download(map)), expected);
});

test("the map after a stage is the map of a pipeline that ends there", async (t) => {
  const { run, post } = await previewOf(t, battle);
  const { map } = await run();
  const layers = map.layers.map((layer) => layer.name);
  const pixels = async (request) =>
    Buffer.from(await (await post("picture", { side: 400, layers, ...request })).arrayBuffer());
  // Before the border, a shorter pipeline has other bounds.
  for (
    let step = map.steps.findIndex(({ id }) => id === "border");
    step < map.steps.length;
    step++
  ) {
    const shorter = await run(map.steps.slice(step + 1).map(({ id }) => ({ remove: id })));
    const expected = await pixels({ map: shorter.map.number });
    assert.ok(expected.equals(await pixels({ map: map.number, step })), map.steps[step].id);
  }
});

test("a run whose picture cannot be drawn still reports its map", async (t) => {
  const { run } = await previewOf(t, battle);
  const window = { x: 500, y: 0, width: 9, height: 9 };
  const { map, problems } = await run([], { picture: { side: 100, window } });
  assert.deepEqual([map.size, problems], [[45, 22], []]);
});

test("options, requirements and metrics are those of the command line", async (t) => {
  const words = ["--set", "towers.count=2", "--set", "require=route_length >= 90"];
  const { root, run, ask, download } = await previewOf(t, battle, "level.yaml", ...words);
  const { map } = await run();
  assert.deepEqual(await download(map, "hash"), hashOf(root, "level.yaml", ...words));
  const stored = generate(
    root,
    "level.yaml",
    ...words,
    "--seed=7",
    "--metrics=all",
    "--format=json",
  );
  const metrics = await ask("metrics", { map: map.number });
  assert.deepEqual(
    Object.fromEntries(metrics.map(({ name, value }) => [name, value])),
    JSON.parse(stored).metrics,
  );
});

test("edits of a stage, a setting or a row that is not there are skipped", async (t) => {
  const { run } = await previewOf(t, flags);
  const edits = [
    { set: "gone.count", to: 1 },
    { set: "towers.count", to: 1 },
    { add: "flags", use: "flags" },
    { move: "gone" },
    { move: "trees", before: "gone" },
    { add: "gone.paint", use: "paint" },
    { set: "towers.growth", to: 2 },
    { set: "params.gone", to: 2 },
    { unset: "flags.flags", at: [{ row: 0 }] },
  ];
  const { skipped, problems } = await run(edits);
  assert.deepEqual([skipped, problems], [[0, 2, 3, 4, 5, 6, 7, 8], []]);
});

test("a selection has the cells that its stage finds, also in a group and after retries", async (t) => {
  const where = "x < 4 and y % 3 == 0 and not sand";
  const level = `stages:
  - {use: parameters, size: [30, 12]}
  - {use: grass}
  - {id: sand, use: paint, tile: sand, where: chance(0.3)}
  - {id: g, use: group, each: x % 10 > 2, stages: [{use: mask, where: ${where}}]}
  - {id: road, use: road_astar}
`;
  const { run, ask, post } = await previewOf(t, { "level.yaml": level });
  const window = { x: 0, y: 0, width: 30, height: 12 };
  const levels = async (source) =>
    Buffer.from(await (await post("levels", { ...source, window, stride: 1 })).arrayBuffer());
  const seen = [];
  for (const edits of [[], [{ set: "require", to: "route_length >= 70" }]]) {
    const lit = await ask("select", { edits, seed: "7", stage: "g.mask", selection: where });
    const made = await levels({ map: (await run(edits)).map.number, layer: "mask" });
    assert.ok(made.includes(255));
    assert.deepEqual(await levels(lit), made);
    seen.push(made);
  }
  assert.notDeepEqual(...seen);
});

test("the maps on screen outlast any number of others", async (t) => {
  const { run, post } = await previewOf(t, battle);
  const [kept, dropped] = [(await run()).map.number, (await run()).map.number];
  for (let count = 0; count < 70; count++) await run([], { shown: [kept] });
  assert.equal((await post("metrics", { map: kept })).status, 200);
  assert.equal((await post("metrics", { map: dropped })).status, 410);
});

test("files that the config extends or names are watched, even before they exist", async (t) => {
  const files = { "level.yaml": "extends: base.yaml\n" };
  const { root, run, ask, save } = await previewOf(t, files);
  const after = async (change) => {
    const { revision } = await run();
    const waiting = ask("watch", { revision });
    change();
    assert.ok((await waiting).revision > revision);
    return run();
  };
  const base = "stages: [{use: parameters}, {use: flags, motto: motto.txt}]";
  assert.match((await after(() => save("base.yaml", base))).problems[0].message, /motto.txt/);
  assert.ok((await after(() => save("motto.txt", "onward"))).map);
  // Many editors save by renaming a new file over the old one.
  save("new", "stages: [{use: parameters, size: [9, 9]}]");
  const rename = () => fs.renameSync(path.join(root, "new"), path.join(root, "base.yaml"));
  assert.deepEqual((await after(rename)).map.size, [9, 9]);
});

test("the config's tileset is drawn wherever it lies, and again when its image changes", async (t) => {
  const image = (name) =>
    fs.readFileSync(new URL(`../../configs/tilesets/builtin/${name}.png`, import.meta.url));
  const files = {
    "game/level.yaml": "extends: battle_tank\ntileset: ../art/tiles.yaml\n",
    "art/tiles.yaml": "atlases: [{image: sheet.png}]\nfallback: [1, 0]\n",
    "art/sheet.png": image("meadow"),
  };
  const { run, post, save } = await previewOf(t, files, "game/level.yaml");
  const pixels = async () => {
    const response = await post("picture", { map: (await run()).map.number, side: 400 });
    assert.equal(response.status, 200);
    return Buffer.from(await response.arrayBuffer());
  };
  const before = await pixels();
  assert.ok(before.equals(await pixels()));
  save("art/sheet.png", image("town"));
  assert.ok(!before.equals(await pixels()));
});

await test("a view of an endless world starts at --window, and has a limit", async (t) => {
  const files = { "level.yaml": "extends: endless\n" };
  const { run, post } = await previewOf(t, files, "level.yaml", "--window", "-500,70,40,30");
  const { map } = await run();
  assert.deepEqual([map.endless, map.bounds], [true, { x: -500, y: 70, width: 40, height: 30 }]);
  for (const [window, words] of [
    [{ x: 0, y: 0, width: 5000, height: 9 }, /limit of 4096 a side/],
    [{ x: 1_000_000_100, y: 0, width: 9, height: 9 }, /outside the world/],
  ]) {
    for (const name of ["picture", "download"]) {
      const reply = await post(name, { map: map.number, side: 64, format: "hash", window });
      assert.equal(reply.status, 400);
      assert.match(await reply.text(), words);
    }
  }
});
