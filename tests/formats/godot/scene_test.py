"""Our scenes, as the real Godot opens them, against our JSON."""

import json
import math
import shutil
import subprocess
import sys
import unittest

import drawings
from map_files import CONFIGS, ODD_CONFIG, ODD_LAYER, ODD_TILE, PROJECT, FolderCase, Map, png

SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
GAME_TILESET = """extends SceneTree
func _initialize() -> void:
\tResourceSaver.save(preload("res://tank_tileset.gd").build(), "res://tileset.tres")
\tquit()
"""


class Scenes(FolderCase):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "[physics]\ncommon/physics_ticks_per_second=240\n")
        shutil.copy(PROJECT / "tests/formats/godot/probe.gd", self.folder)

    def godot(self, *arguments):
        printed = self.call(GODOT, "--headless", "--path", ".", *arguments)
        self.assertNotRegex(printed, "(?i)warning|error")

    def open(self, *scenes):
        self.godot("--script", "probe.gd", "--", *(f"res://{scene}" for scene in scenes))
        return [json.loads((self.folder / f"{scene}.seen").read_bytes()) for scene in scenes]

    @staticmethod
    def cells(seen, name):
        return {tuple(each["cell"]): each for each in seen["layers"][name]}

    def compare_places(self, seen, ours):
        self.assertEqual(seen["seed"], "7")
        kept = [name for name, each in ours.layers.items() if each["kind"] not in ("mask", "field")]
        main_planes = [name for name in seen["layers"] if not name.startswith("ground_under")]
        self.assertEqual(main_planes, [name for name in kept if name != "drawn"])
        for name in ours.of_kind("tiles"):
            self.assertEqual(
                {cell: each["pixel"] for cell, each in self.cells(seen, name).items()},
                {cell: ours.pixel(cell) for cell in ours.cells(name)},
            )
        for name, layer in ours.of_kind("points").items():
            expected = [[each["pixel"], each.get("properties", {})] for each in layer["items"]]
            for _, properties in expected:
                properties.pop("tiled", None)
            self.assertEqual(seen["layers"][name], expected)
        for name, layer in ours.of_kind("paths").items():
            expected = [[ours.pixel(cell) for cell in path] for path in layer["items"]]
            self.assertEqual(seen["layers"][name], expected)
        for name in set(ours.of_kind("records")) - {"drawn"}:
            self.assertEqual(seen["layers"][name], ours.layers[name]["items"])

    def check_way(self, seen, ours):
        """It goes from spawn to spawn, and through no cell that is blocked."""
        way, size, walkable = seen["way"], ours.json["cell_size"], ours.cells("walkable")
        own = [[name] * 2 for name in ("players", "towns", "keys") if name in ours.layers]
        names = own[0] if own else ["enemy_start", "player_start"]
        for end in (0, -1):
            self.assertLess(math.dist(way[end], ours.pixel(ours.points(names[end])[end])), 1)
        for start, end in zip(way, way[1:]):
            steps = 1 + int(math.dist(start, end) / size * 8)
            for step in range(steps):
                x, y = ((a + (b - a) * step / steps) / size for a, b in zip(start, end))
                # The shortest way grazes the edges of blocked cells.
                near = {((x + dx / 1000) // 1, (y + dy / 1000) // 1) for dx, dy in CORNERS}
                self.assertTrue(near & walkable.keys(), (x, y))

    def compare(self, seen, ours):
        self.compare_places(seen, ours)
        self.check_way(seen, ours)
        solid, covered = set(), set()
        for name in ours.of_kind("tiles"):
            cells = self.cells(seen, name)
            # The plain tile for a meaning with no art has no meaning of its own.
            expected = {cell: each.replace(ODD_TILE, "") for cell, each in ours.cells(name).items()}
            self.assertEqual({cell: each["meaning"] for cell, each in cells.items()}, expected)
            solid |= {cell for cell, each in cells.items() if each["solid"]}
            covered |= set(cells)
        self.assertEqual(solid, covered - set(ours.cells("walkable")))

    def test_every_config_from_any_folder(self):
        configs = [*(each for each in CONFIGS if each != "endless"), ODD_CONFIG]
        scenes = [f"{'levels/第 1 章/' * (i % 3)}{i}.tscn" for i in range(len(configs))]
        for config, scene in zip(configs, scenes):
            self.generate(config, "made.tscn", scene + ".json")
            (self.folder / "made.tscn").rename(self.folder / scene)
        all_seen = self.open(*scenes)
        for config, scene, seen in zip(configs, scenes, all_seen):
            with self.subTest(config):
                self.compare(seen, Map(self.folder / f"{scene}.json"))
        self.assertIn(ODD_LAYER, all_seen[-1]["layers"])
        road = self.cells(all_seen[-1], "road")
        for (x, y), each in road.items():
            self.assertEqual(each["joined"], [(x + dx, y + dy) in road for dx, dy in SIDES])

    def test_a_far_window_counts_from_its_origin(self):
        window = self.lively_window(999_999_900, -1_000_000_000, 150, 100)
        self.generate("endless", "far.tscn", "far.json", options=window)
        (seen,), ours = self.open("far.tscn"), Map(self.folder / "far.json")
        x, y = ours.json["bounds"][:2]
        self.assertEqual(seen["origin"], [x, y])

        def pixel(cell):
            return ours.pixel([cell[0] - x, cell[1] - y])

        for name in ours.of_kind("tiles"):
            tiles = self.cells(seen, name)
            self.assertEqual(
                {
                    (x + dx, y + dy): (each["pixel"], each["meaning"])
                    for (dx, dy), each in tiles.items()
                },
                {cell: (pixel(cell), meaning) for cell, meaning in ours.cells(name).items()},
            )
        for name, layer in ours.of_kind("points").items():
            expected = [[pixel(each["cell"]), each["properties"]] for each in layer["items"]]
            self.assertEqual(seen["layers"][name], expected)
        for name, layer in ours.of_kind("paths").items():
            self.assertEqual(
                seen["layers"][name], [list(map(pixel, path)) for path in layer["items"]]
            )

    def test_no_way_slips_between_stones_that_touch_at_a_corner(self):
        rows = ["E.o...", "..o...", "...o.P", "...o..", "......"]
        config = self.write("gap.yaml", json.dumps({"stages": [{"use": "load", "rows": rows}]}))
        self.generate(config, "gap.tscn", "gap.json")
        (seen,) = self.open("gap.tscn")
        self.check_way(seen, Map(self.folder / "gap.json"))
        self.assertGreaterEqual(max(y for _, y in seen["way"]), 4 * 64 - 1)

    def test_the_games_own_tileset(self):
        shutil.copy(PROJECT / "tests/benchmarks/baseline/tank_tileset.gd", self.folder)
        self.godot("--script", self.write("save.gd", GAME_TILESET))
        options = ["--tileset", "builtin://tilesets/battle_tank.yaml"]
        self.generate("battle_tank", "levels/one.tscn", "one.json", options=options)
        (seen,), ours = self.open("levels/one.tscn"), Map(self.folder / "one.json")
        self.compare_places(seen, ours)
        self.check_way(seen, ours)
        walkable = ours.cells("walkable")
        for cell, each in self.cells(seen, "grass").items():
            self.assertEqual(each["tile"], [0, 0, 0 if cell in walkable else 1])
        for name, source in (("road", 0), ("border", 5), ("tree", 6), ("items", 10)):
            self.assertEqual({each["tile"][0] for each in seen["layers"][name]}, {source})

    def test_a_drawing_has_collision_and_navigation_without_our_ground(self):
        drawings.write_art(self)
        for name, settings in (("grass", {}), ("Ground", {"ground": "none"})):
            content = drawings.tmx().replace('"Ground"', f'"{name}"')
            ours = self.load(self.write("map.tmx", content), "map.tscn", **settings)
            (seen,) = self.open("map.tscn")
            self.check_way(seen, ours)
            solid = {cell for cell, each in self.cells(seen, "walkable").items() if each["solid"]}
            self.assertEqual(solid, {(3, 1), (4, 1)})

    def test_an_isometric_scene(self):
        self.generate("battle_tank", "map.tscn", "map.json", options=["--tileset", "isometric"])
        (seen,), ours = self.open("map.tscn"), Map(self.folder / "map.json")
        pixels = {cell: each["pixel"] for cell, each in self.cells(seen, "grass").items()}
        self.assertEqual(pixels[2, 1], [64, 64])
        for name in ours.of_kind("points"):
            places = [place for place, _ in seen["layers"][name]]
            self.assertEqual(places, [pixels[cell] for cell in ours.points(name)])
        self.assertEqual(
            seen["layers"]["route"][0],
            [pixels[tuple(each)] for each in ours.layers["route"]["items"][0]],
        )
        # Back on square cells, the way is checked as any other.
        seen["way"] = [[x + 2 * y - 32, 2 * y - x + 32] for x, y in seen["way"]]
        self.check_way(seen, ours)

    def test_the_animations_of_a_given_tileset_play(self):
        self.write("art.png", png(64, 16, lambda x, y: (x * 4, 0, 0)))
        frames = "".join(f'<frame tileid="{i}" duration="90"/>' for i in (3, 1, 2))
        self.write(
            "art.tsx",
            '<tileset name="art" tilewidth="16" tileheight="16"><image source="art.png"/>'
            f'<tile id="0" type="grass"/><tile id="1" type="water"><animation>{frames}</animation>'
            "</tile></tileset>",
        )
        config = {"stages": [{"use": "load", "rows": ["E~P", "..."]}]}
        self.generate(config, "map.tscn", "map.json", options=["--tileset", "art.tsx"])
        (seen,) = self.open("map.tscn")
        self.check_way(seen, Map(self.folder / "map.json"))
        shown = {(each["meaning"], each["frames"]) for each in seen["layers"]["grass"]}
        self.assertEqual(shown, {("grass", 1), ("water", 3)})

    def test_tiles_drawn_in_tiled(self):
        drawings.write_art(self)
        ours = self.load(self.write("map.tmx", drawings.tmx()), "map.tscn")
        (seen,) = self.open("map.tscn")
        self.compare_places(seen, ours)
        self.check_way(seen, ours)
        things = self.cells(seen, "Things")
        for cell, gid in drawings.THINGS.items():
            row, column = divmod(gid % drawings.D - 1, 4)
            self.assertEqual(things[cell]["region"], [2 + 9 * column, 2 + 9 * row])
            flips = [gid & flag != 0 for flag in (drawings.H, drawings.V, drawings.D)]
            self.assertEqual([things[cell]["flips"] >> bit & 1 == 1 for bit in range(3)], flips)


if __name__ == "__main__":
    found = subprocess.run(
        [PROJECT / "framework/godot/scripts/find_godot.sh"], stdout=subprocess.PIPE, text=True
    )
    if found.returncode != 0:
        sys.exit(found.returncode)
    GODOT = found.stdout.strip()
    unittest.main()
