// The npm package, packed and installed, in Node and in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { folderWith, launchChromium } from "../preview/support.mjs";
import { configs, installed, native, serve } from "./support.mjs";

const root = installed({ "index.html": "<!doctype html><title>A game</title>" });
const { load, MapstageError } = await import(pathToFileURL(path.join(root, "entry.mjs")));
const mapstage = await load();

const fails = (action, kind, message) =>
  assert.throws(action, (error) => {
    assert.ok(error instanceof MapstageError, error);
    assert.match(error.message, message);
    assert.equal(error.kind, kind);
    return true;
  });

const far = [999_999_900, -999_999_000, 90, 70];
const expected = [
  ...configs.map((config) => native(config, "--seeds", "1..20", "--format", "hash")),
  ...["18446744073709551615", "橡树"].map((seed) => native("--seed", seed, "--format", "hash")),
  native("endless", "--seed", "7", `--window=${far}`, "--format", "hash"),
].join("");

// Runs in Node and in the browser.
function hashes(mapstage, configs, window) {
  const maps = configs.flatMap((config) => {
    const pipeline = mapstage.pipeline(config);
    return Array.from({ length: 20 }, (_, index) => pipeline.generate(index + 1));
  });
  for (const seed of [2n ** 64n - 1n, "橡树"])
    maps.push(mapstage.generate("battle_tank", { seed }));
  maps.push(mapstage.generate("endless", { seed: 7, window }));
  return maps.map((map) => `${map.seed} ${map.hash}\n`).join("");
}

await test("every config gives the native hashes in Node", () => {
  assert.deepEqual(mapstage.describe().configs.toSorted(), configs.toSorted());
  assert.equal(hashes(mapstage, configs, far), expected);
});

await test("and in Chromium, on a page that forbids eval", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  fs.writeFileSync(
    path.join(root, "game.js"),
    `import { load } from "./node_modules/mapstage/index.js";
     const mapstage = await load();
     export const lines = (${hashes})(mapstage, ${JSON.stringify(configs)}, [${far}]);
     const { json, images } = mapstage.generate("island", { seed: 1 }).tiled();
     const [set] = json.tilesets;
     export const widths = [set.imagewidth, (await createImageBitmap(new Blob([images[set.image]]))).width];`,
  );
  const page = await browser.newPage();
  await page.goto(
    await serve(root, { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" }),
  );
  const { lines, widths } = await page.evaluate(async () => ({ ...(await import("./game.js")) }));
  assert.equal(lines, expected);
  assert.ok(widths[0] > 0 && widths[0] === widths[1]);
});

await test("layers are those of the native JSON", () => {
  for (const config of ["battle_tank", "dungeon", "island"]) {
    const json = JSON.parse(native(config, "--seed", "3", "--format", "json"));
    const map = mapstage.generate(config, { seed: 3 });
    assert.deepEqual(
      [map.bounds, map.area.slice(2), map.cellSize],
      [json.bounds, json.size, json.cell_size],
    );
    for (const { name, kind, role, data, legend, items } of json.layers) {
      const layer = map.layers.find((each) => each.name === name);
      assert.deepEqual([layer.kind, layer.role], [kind, role]);
      if (data) assert.deepEqual([...map.cells(name)], data);
      if (legend)
        assert.deepEqual(
          map.legend(name).map(({ meaning }) => meaning),
          legend,
        );
      const places = (list) => list.map((item) => item.cell ?? item.rect ?? item);
      if (items) assert.deepEqual(places(map.items(name)), places(items));
    }
  }
});

await test("written files are the native ones", () => {
  const map = mapstage.generate("dungeon", { seed: 3 });
  const folder = folderWith({});
  native("dungeon", "--seed", "3", "-o", path.join(folder, "map.tmj"));
  const read = (name) => fs.readFileSync(path.join(folder, name));
  const { json, images } = map.tiled();
  assert.deepEqual(json, JSON.parse(read("map.tmj")));
  assert.ok(json.tilesets.length > 0);
  for (const { image } of json.tilesets) assert.ok(read(image).equals(images[image]), image);
  for (const format of ["json", "png"])
    assert.ok(
      native("dungeon", "--seed", "3", "--format", format).equals(map.write(format).bytes),
      format,
    );
});

await test("chosen tiles name the atlases", () => {
  const map = mapstage.generate("battle_tank", { seed: 1 });
  const { atlases, planes } = map.art();
  const [x, y, width, height] = planes[0].bounds;
  const tiles = map.tiles(0);
  assert.equal(tiles.length, 4 * width * height);
  const at = 4 * (3 * width + 2);
  assert.deepEqual(map.tiles(0, [x + 2, y + 3, 1, 1]), tiles.slice(at, at + 4));
  assert.ok(atlases.some(({ source }) => source === tiles[at]));
  assert.equal(Buffer.from(map.atlas(tiles[at])).toString("latin1", 1, 4), "PNG");
});

await test("configs and their files come as text or bytes, and never from the disk", async () => {
  const own = await load();
  own.addFile("maps/town.yaml", fs.readFileSync("configs/wfc_town.yaml", "utf8"));
  fails(() => own.pipeline("maps/town.yaml"), "config", /cannot read maps\/samples\/town.txt/);
  own.addFile("maps/samples/town.txt", fs.readFileSync("configs/samples/town.txt"));
  assert.equal(
    own.generate("maps/town.yaml", { seed: 2 }).hash,
    own.generate("wfc_town", { seed: 2 }).hash,
  );
  fails(() => own.pipeline(path.resolve("configs/caves.yaml")), "config", /cannot read/);
  fails(() => mapstage.pipeline("maps/town.yaml"), "config", /cannot read/);
  const changed = own.generate("battle_tank", { seed: 2, set: { "towers.count": 3 } });
  assert.equal(changed.items("towers").length, 3);
  const set = { "parameters.size": Int32Array.of(50, 30), "towers.count": 3n };
  const typed = own.generate("battle_tank", { seed: 2, set });
  assert.deepEqual([typed.area, typed.items("towers").length], [[0, 0, 50, 30], 3]);
  const collections = new Map([["parameters.size", new Set([50, 30])]]);
  assert.deepEqual(own.generate("battle_tank", { set: collections }).area, [0, 0, 50, 30]);
});

await test("mistakes are errors that name the cause", () => {
  const map = mapstage.generate("battle_tank", { seed: 1 });
  mapstage.addFile("wrong.yaml", "stages:\n  - use: grss\n");
  mapstage.addFile("deep.yaml", "[".repeat(100_000));
  mapstage.addFile("empty.yaml", "");
  fails(() => mapstage.pipeline("wrong.yaml"), "config", /wrong.yaml:2.*grass/s);
  fails(() => mapstage.pipeline("deep.yaml"), "config", /deep/);
  fails(() => mapstage.pipeline("empty.yaml"), "config", /empty.yaml/);
  fails(() => mapstage.pipeline(), "argument", /expected text/);
  fails(() => mapstage.generate("caves", 7), "argument", /options/);
  fails(() => mapstage.generate("caves", { sed: 7 }), "argument", /options/);
  fails(() => mapstage.generate("caves", { seed: 2 ** 60 }), "argument", /BigInt/);
  fails(() => mapstage.generate("caves", { window: [0, 0, 9, 9] }), "config", /endless/);
  fails(() => mapstage.pipeline("caves", "size=9"), "argument", /expected an object/);
  fails(
    () => mapstage.pipeline("battle_tank", { "towers.count": NaN }),
    "argument",
    /count is NaN/,
  );
  fails(() => map.cells("walkable", [1, 2]), "argument", /\[x, y, width, height\]/);
  fails(() => map.cells("walkabel"), "argument", /walkable/);
  fails(() => map.cells(3), "argument", /expected text/);
  fails(() => map.cells("towers"), "argument", /no cells/);
  fails(() => map.legend("walkable"), "argument", /no legend/);
  fails(() => map.cells("walkable", [0, 0, 1e9, 1e9]), "argument", /not within/);
  fails(() => map.cells("walkable", [0.5, 0, 1, 1]), "argument", /0.5 is no whole number/);
  fails(() => map.tiles(99), "argument", /no plane 99/);
  fails(() => map.write("bmp"), "config", /bmp/);
  map.free();
  map.free();
  fails(() => map.hash, "argument", /freed/);
});

await test("a stage and a metric in JavaScript", async () => {
  const own = await load();
  let kept;
  const layers = [
    { name: "level", kind: "field", access: "creates" },
    { name: "marks", kind: "tiles", access: "creates" },
    { name: "zones", kind: "regions", access: "creates" },
  ];
  const settings = [
    { name: "thing", type: "tile", default: "stone" },
    { name: "where", type: "selection" },
  ];
  own.addStage({ name: "furnish", settings, layers }, (turn) => {
    kept = turn;
    assert.deepEqual([...turn.cells("where", [2, 1, 2, 1])], [0, 1]);
    assert.deepEqual([turn.wanted, turn.settings.thing], [[0, 0, 9, 7], "stone"]);
    assert.equal(
      turn.put("thing", [
        [0, 0],
        [0, 0],
      ]),
      1,
    );
    assert.equal(turn.place([0, 0]), false);
    fails(() => turn.put("thing", [3, 4]), "argument", /expected \[x, y\], but got 3/);
    fails(() => turn.writeCells("level", [0.5], [0, 0, 1, 1]), "argument", /cannot hold 0.5/);
    fails(() => turn.writeCells("marks", [65_536], [0, 0, 1, 1]), "argument", /cannot hold/);
    turn.drawAt([1, 1]);
    turn.writeCells(
      "level",
      [turn.randomInt(-7, -7), 70_000 + Math.floor(turn.random())],
      [2, 1, 2, 1],
    );
    turn.writeCells("marks", [turn.tileId("marks", "rune", 2)], [4, 4, 1, 1]);
    turn.addItems("zones", [{ rect: [1, 1, 2, 2], gold: 5 }]);
  });
  own.addMetric(
    { name: "gold", layers: [{ name: "zones", kind: "regions" }] },
    (map) => map.items("zones")[0].gold / 2,
  );
  own.addMetric({ name: "forgetful" }, () => {});
  own.addFile(
    "room.yaml",
    "stages: [{use: parameters, size: [9, 7]}, {use: grass}, {use: free_cells}, {use: furnish, where: x > 2}]",
  );
  const map = own.generate("room.yaml", { seed: 1 });
  assert.deepEqual([...map.cells("level", [2, 1, 2, 1])], [-7, 70_000]);
  assert.deepEqual(map.legend("marks")[map.cells("marks", [4, 4, 1, 1])[0]], {
    meaning: "rune",
    variant: 2,
  });
  assert.equal(map.cells("walkable", [0, 0, 1, 1])[0], 0);
  assert.equal(map.metric("gold"), 2.5);
  fails(() => map.metric("forgetful"), "argument", /forgetful returned no number/);
  fails(() => kept.random(), "argument", /has returned/);

  own.addStage({ name: "road_corner", road: true }, (turn) =>
    turn.follow([[turn.to[0], turn.from[1]]]),
  );
  const cornered = own.generate("battle_tank", { seed: 1, set: { "road.use": "road_corner" } });
  assert.ok(cornered.items("route")[0].length > 10);
});

await test("a stage fails a seed, or its own error comes out as it was thrown", async () => {
  const own = await load();
  let body;
  own.addStage({ name: "moat" }, (turn) => body(turn));
  own.addFile("moat.yaml", "{extends: battle_tank, max_attempts: 3, stages: [{use: moat}]}");
  const pipeline = own.pipeline("moat.yaml");
  body = (turn) => turn.fail("no room for the moat");
  fails(() => pipeline.generate(1), "generation", /no room for the moat/);
  const mistake = new TypeError("mine");
  body = () => {
    throw mistake;
  };
  assert.throws(
    () => pipeline.generate(1),
    (error) => error === mistake,
  );
  body = (turn) => turn.cells("grass");
  fails(() => pipeline.generate(1), "config", /declaring/);
  body = async () => {};
  fails(() => pipeline.generate(1), "argument", /async/);
  body = () => {};
  const { hash } = pipeline.generate(1);
  body = () => {
    pipeline.free();
    own.generate("caves").free();
  };
  assert.equal(pipeline.generate(1).hash, hash);
});

await test("running out of memory is an error, and freeing maps mends it", async () => {
  const own = await load();
  own.addFile("wide.yaml", "stages: [{use: parameters, size: [8192, 8192]}, {use: noise}]");
  const maps = [];
  fails(
    () => {
      for (let seed = 0; seed < 20; seed++) maps.push(own.generate("wide.yaml", { seed }));
    },
    "memory",
    /memory/,
  );
  const { hash } = maps[0];
  for (const map of maps) map.free();
  assert.equal(own.generate("wide.yaml", { seed: 0 }).hash, hash);
});

await test("the manual's examples run, and its types accept them and refuse mistakes", () => {
  const examples = fs.readdirSync("tests/javascript/examples");
  fs.cpSync("tests/javascript/examples", root, { recursive: true });
  for (const name of examples) assert.ok(execFileSync("node", [name], { cwd: root }).length > 16);
  fs.writeFileSync(
    path.join(root, "typed.mts"),
    `import { load, type FinishedMap, type Point, type Rect } from "mapstage";
     const map: FinishedMap = (await load()).generate("caves");
     const area: Rect = map.area;
     const x: number = map.items<Point>("exit")[0].cell[0];
     // @ts-expect-error
     map.cells("ground", [1, 2]);`,
  );
  const options = "--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext";
  execFileSync("tsc", [...options.split(" "), "typed.mts", ...examples], {
    cwd: root,
    stdio: "inherit",
  });
});
