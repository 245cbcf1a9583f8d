// What the page downloads opens in the real Godot and Tiled.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pageTest } from "../pages.mjs";
import { folderWith, generate, island } from "../support.mjs";

const scripts = path.resolve("framework/godot/scripts");
const home = folderWith({});
const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
for (const kind of ["DATA", "CONFIG", "CACHE"]) env[`XDG_${kind}_HOME`] = home;

// What a program prints. It must succeed, and complain of nothing.
function output(cwd, program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /error/i);
  return stdout;
}

// Changes the map, and gives a folder with its download unpacked, and how many trees it has.
async function unpacked(ui, format, files = {}) {
  await ui.labelled("Stage trees").click();
  await ui.type("trees.chance", "1");
  const [name, bytes] = await ui.saved(format, { encoding: null });
  const folder = folderWith({ ...files, [name]: bytes });
  if (name.endsWith(".zip")) execFileSync("unzip", ["-q", name], { cwd: folder });
  const words = ["level.yaml", "--seed=7", "--set=trees.chance=1", "--format=json"];
  const { data } = JSON.parse(generate(ui.root, ...words)).layers.find((l) => l.name === "tree");
  const trees = data.filter((tile) => tile > 0).length;
  assert.ok(trees > 20);
  return { folder, trees };
}

await pageTest("Tiled opens a downloaded map, and finds its art", island, async (ui) => {
  const { folder, trees } = await unpacked(ui, "tmx");
  output(folder, "tiled", "--embed-tilesets", "--export-map", "json", "level_7.tmx", "read.json");
  const map = JSON.parse(fs.readFileSync(path.join(folder, "read.json"), "utf8"));
  assert.deepEqual([map.width, map.height], [72, 48]);
  for (const { image, tilecount } of map.tilesets)
    assert.ok(tilecount > 0 && fs.existsSync(path.resolve(folder, image)));
  output(folder, "tiled", "--export-map", "csv", "level_7.tmx", "read.csv");
  const cells = fs
    .readFileSync(path.join(folder, "read_tree.csv"), "utf8")
    .trim()
    .split(/[,\s]+/);
  assert.equal(cells.filter((cell) => cell !== "-1").length, trees);
});

const counter = `extends SceneTree

func _init() -> void:
	var scene: Node = load("res://level_7.tscn").instantiate()
	var layer: TileMapLayer = scene.find_child("tree")
	var cells := layer.get_used_cells()
	var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cells[0]))
	print("trees ", cells.size(), " art ", source.texture.get_width() > 0)
	scene.free()
	quit()
`;

// The status 77 means that there is no Godot, and that this system is not one to get it on.
const found = spawnSync(path.join(scripts, "find_godot.sh"), { encoding: "utf8" });
if (found.status === 77) {
  await test("Godot opens a downloaded scene", { skip: found.stderr.trim() });
} else {
  await pageTest("Godot opens a downloaded scene, and finds its art", island, async (ui) => {
    assert.equal(found.status, 0, found.stderr);
    const godot = found.stdout.trim();
    const files = { "project.godot": "config_version=5\n", "count.gd": counter };
    const { folder, trees } = await unpacked(ui, "tscn", files);
    output(folder, path.join(scripts, "import.sh"), godot, folder);
    const said = output(folder, godot, "--headless", "--quit-after", "2", "--script", "count.gd");
    assert.match(said, new RegExp(`trees ${trees} art true`));
  });
}
