"""Windows of an endless world in every format, and Tiled worlds as the real Tiled draws them."""

import json
import os
import subprocess
import time
import unittest

from map_files import PROJECT, FolderCase, Map, Picture, found, png

SMALL = str(PROJECT / "tests/support/small_world.yaml")
# Round the origin, and at two corners of the world.
CORNERS = [(-23, -17), (999_999_950, -1_000_000_000), (-1_000_000_000, 999_999_960)]


def window(*numbers):
    return ["--window", ",".join(map(str, numbers))]


class Case(FolderCase):
    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def files_in(self, name):
        root = self.folder / name
        return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


class Windows(Case):
    def large_barns(self):
        """The options for art in which a barn is one tile, which a window's edge may cut off."""
        self.write("art.png", png(48, 32, lambda x, y: (x * 5, y * 7, x * y % 256)))
        atlases = [{"image": "art.png"}, {"source": 1, "image": "art.png", "tile_size": [24, 16]}]
        tiles = {"barn": {"source": 1, "tiles": [[1, 1]]}}
        art = {"tile_size": 8, "atlases": atlases, "tiles": tiles, "fallback": [[0, 0], [1, 0]]}
        return ["--tileset", self.write("art.yaml", art)]

    def test_json_and_text_are_parts_of_a_larger_window(self):
        for x, y in CORNERS:
            self.generate(
                "endless", "all.json", "all.txt", options=self.lively_window(x, y, 99, 80)
            )
            x = Map(self.folder / "all.json").json["bounds"][0]
            self.generate("endless", "part.json", "part.txt", options=window(x + 7, y + 9, 30, 20))
            whole, part = Map(self.folder / "all.json"), Map(self.folder / "part.json")
            self.assertEqual(part.json["bounds"], [x + 7, y + 9, 30, 20])
            self.assertEqual(len(part.cells("ground")), 600)
            for name in [*part.of_kind("tiles"), *part.of_kind("mask")]:
                self.assertLessEqual(part.cells(name).items(), whole.cells(name).items())
            points = [item for each in whole.of_kind("points").values() for item in each["items"]]
            self.assertGreater(len(points), 0)
            for item in points:
                self.assertEqual(item["pixel"], whole.pixel(item["cell"]))
            rows = self.bytes_of("all.txt").splitlines()[9:29]
            self.assertEqual(self.bytes_of("part.txt").splitlines(), [row[7:37] for row in rows])

    def test_a_picture_is_a_part_of_a_larger_one(self):
        for x, y in CORNERS:
            for options in ([], self.large_barns()):
                self.generate(SMALL, "all.png", options=[*options, *window(x, y, 30, 24)])
                self.generate(SMALL, "part.png", options=[*options, *window(x + 5, y + 4, 13, 11)])
                whole, part = Picture(self.folder / "all.png"), Picture(self.folder / "part.png")
                side = part.width // 13
                self.assertEqual(whole.width, 30 * side)
                self.assertGreater(len(set(part.rows)), 20)
                cut = [row[20 * side : 72 * side] for row in whole.rows[4 * side : 15 * side]]
                self.assertTrue(part.rows == cut, (x, y, options))

    def test_convert_gives_what_generate_does(self):
        names = [f"map.{each}" for each in ("json", "hash", "txt", "png", "tmx", "tmj", "tscn")]
        for config, (x, y) in zip([SMALL, "endless", "endless"], CORNERS):
            self.generate(
                config, *(f"a/{name}" for name in names), options=self.lively_window(x, y, 90, 70)
            )
            outputs = [word for name in names for word in ("-o", f"b/{name}")]
            self.call(os.environ["MAPSTAGE"], "convert", "a/map.json", *outputs)
            for name in names:
                self.assertTrue(self.bytes_of(f"a/{name}") == self.bytes_of(f"b/{name}"), name)

    def test_load_gives_a_finite_map(self):
        cut_paths = cut_barns = 0
        for config, (x, y) in zip(["endless", SMALL, "endless"], CORNERS):
            options = self.lively_window(x, y, 160, 120) + self.large_barns()
            self.generate(config, "a.json", "a.tmx", "a.tmj", options=options)
            ours = Map(self.folder / "a.json")
            x = ours.json["bounds"][0]

            def moved(cells):
                return [(cx - x, cy - y) for cx, cy in cells]

            for name in ("a.json", "a.tmx", "a.tmj"):
                loaded = self.load(name)
                self.assertEqual(loaded.json["bounds"], [0, 0, 160, 120])
                self.assertNotIn("endless", loaded.json)
                for layer in [*ours.of_kind("tiles"), "walkable"]:
                    cells = ours.cells(layer)
                    cells = dict(zip(moved(cells), cells.values()))
                    changes = loaded.cells(layer).items() ^ cells.items()
                    # Only the barns that the edge cuts are gone, and their ground is open.
                    for (cx, cy), what in changes:
                        self.assertEqual(what, 1 if layer == "walkable" else "barn")
                        self.assertFalse(2 <= cx < 158 and 1 <= cy < 119)
                    cut_barns += len(changes)
                self.call(os.environ["MAPSTAGE"], "check", "config.yaml", "--seeds", "1..1")
                for layer in ours.of_kind("points"):
                    self.assertEqual(loaded.points(layer), moved(ours.points(layer)))
                for layer, paths in ours.of_kind("paths").items():
                    cells = moved(cell for path in paths["items"] for cell in path)
                    inside = [[cx, cy] for cx, cy in cells if 0 <= cx < 160 and 0 <= cy < 120]
                    self.assertEqual(sum(loaded.layers[layer]["items"], []), inside)
                    cut_paths += len(inside) < len(cells)
        self.assertGreater(min(cut_paths, cut_barns), 0)

    def test_a_damaged_window_is_refused(self):
        self.generate(SMALL, "a.json", options=window(5, 5, 8, 8))
        strips = json.loads(self.bytes_of("a.json"))["surroundings"]
        for change, words in (
            ({"size": [8, 9]}, "those of a window have its size"),
            ({"bounds": [1_000_000_500, 0, 8, 8]}, "outside the world"),
            ({"surroundings": strips * 2}, "limit of 4"),
            ({"surroundings": [{**strips[0], "bounds": [0, 0, 9000, 9000]}]}, "not within 128"),
            ({"surroundings": [{**strips[0], "bounds": [0, 0, 3, 3]}]}, "a list of 9 numbers"),
        ):
            self.refused({**json.loads(self.bytes_of("a.json")), **change}, words, name="bad.json")

    def test_a_path_far_out_of_the_picture_is_drawn_quickly(self):
        self.generate(SMALL, "a.json", options=window(0, 0, 4, 4))
        stored = json.loads(self.bytes_of("a.json"))
        pictures = []
        for path in ([[-1, 2], [4, 2]], [[-30000, 2], [30000, 2]] * 500):
            layers = [*stored["layers"], {"name": "line", "kind": "paths", "items": [path]}]
            self.write("b.json", {**stored, "layers": layers})
            start = time.monotonic()
            self.call(os.environ["MAPSTAGE"], "convert", "b.json", "-o", "b.png")
            self.assertLess(time.monotonic() - start, 10)
            pictures.append(self.bytes_of("b.png"))
        self.assertEqual(pictures[0], pictures[1])

    def test_mistakes_are_named(self):
        world = ["-o", "a.world"]
        for config, options, words in (
            ("classic", window(0, 0, 9, 9), "--window: only an endless world has windows"),
            ("classic", world, "no endless world"),
            (SMALL, window(0, 0, 9), "X,Y,WIDTH,HEIGHT"),
            (SMALL, window(0, "up", 9, 9), "--window"),
            (SMALL, window(0, 0, 9, -9), "outside the limits"),
            (SMALL, window(0, 0, 20000, 9), "1 to 16384 a side"),
            (SMALL, window(1_000_000_001, 0, 9, 9), "outside the world"),
            (SMALL, ["--chunk", "32"], "add -o NAME.world"),
            (SMALL, [*world, "-o", "a.png"], "give one -o"),
            (SMALL, ["-o", ".world"], "needs a name"),
            (SMALL, [*world, "-f", "png"], "tmx or tmj"),
            (SMALL, [*world, "--part", "0/2"], "no part 0 of 2"),
            (SMALL, [*world, "--part", "3"], "as in 3/8"),
            (SMALL, [*world, *window(0, 0, 200000, 200000)], "make the chunks larger"),
            (SMALL, [*world, *window(1_000_000_000, 0, 50000, 9)], "world"),
            (SMALL, [*world, *window(0, 0, 150_000_000, 1), "--chunk=999"], "Tiled's limit"),
        ):
            with self.subTest(words):
                self.assertIn(words, self.generate(config, options=options, status=2))
        program = os.environ["MAPSTAGE"]
        self.assertIn(
            "--seed", self.call(program, "generate", SMALL, *world, "--part=1/2", status=2)
        )
        self.assertEqual(list(self.folder.iterdir()), [])
        self.refused("{}", "name one of those", name="bad.world")

    def test_other_commands_take_a_window(self):
        program, far = os.environ["MAPSTAGE"], window(-900_000_000, 5, 24, 16)
        self.assertIn("of an endless world", self.call(program, "check", SMALL))
        self.assertIn("24×16", self.call(program, "check", SMALL, "--seeds", "1..2", *far))
        self.call(program, "search", SMALL, "--seeds", "1..3", *far, "-o", "best.png")
        self.call(program, "bench", SMALL, "--seeds", "1..3", *far, "-o", "report.html")
        self.generate(SMALL, "plain.hash", options=far)
        self.generate(SMALL, "traced.hash", options=[*far, "--trace", "steps"])
        self.assertEqual(self.bytes_of("traced.hash"), self.bytes_of("plain.hash"))
        self.assertEqual(Picture(self.folder / "steps/04_biomes.png").width, 24 * 64)


class Worlds(Case):
    def test_tiled_draws_a_world_as_it_does_one_map(self):
        newest = found("tests/formats/tiled/newest_tiled.sh")
        for (x, y), tileset in zip(CORNERS, ["builtin", "builtin", "isometric"]):
            options = [*window(x, y, 21, 13), "--tileset", tileset]
            self.generate(SMALL, "one.tmx", options=options)
            self.generate(SMALL, "some/land 1.world", options=[*options, "--chunk", "8"])
            # Tiled draws map after map, so in a world the next map's ground hides tall art.
            shown = ["--show-layer", "ground"] if tileset == "isometric" else []
            for rasterizer in ("tmxrasterizer", newest):
                self.call(rasterizer, *shown, "one.tmx", "one.png")
                self.call(rasterizer, *shown, "some/land 1.world", "w.png")
                one, world = Picture(self.folder / "one.png"), Picture(self.folder / "w.png")
                self.assertTrue(one.rows == world.rows, (x, y, rasterizer))

    def test_each_map_is_the_window_of_its_chunk(self):
        for format in ("tmx", "tmj"):
            options = [*window(-40, 7, 70, 40), "--chunk", "32", "--format", format]
            self.generate("endless", "land.world", options=options)
            world = json.loads(self.bytes_of("land.world"))
            places = [
                [each[key] // 64 for key in ("x", "y", "width", "height")] for each in world["maps"]
            ]
            self.assertEqual(
                places[:4], [[0, 0, 32, 32], [32, 0, 32, 32], [64, 0, 6, 32], [0, 32, 32, 8]]
            )
            self.assertEqual(world["maps"][5]["fileName"], f"land/x24_y39.{format}")
            self.generate("endless", f"land/same.{format}", options=window(24, 39, 6, 8))
            self.assertEqual(
                self.bytes_of(f"land/same.{format}"), self.bytes_of(f"land/x24_y39.{format}")
            )

    def test_parts_that_run_at_once_give_the_same_files(self):
        # Two bands of chunks, the second lower than the first.
        options = [*window(-100, -700, 300, 1300), "--chunk", "100"]
        self.generate(SMALL, "whole/a.world", options=[*options, "--jobs", "1"])
        command = [os.environ["MAPSTAGE"], "generate", SMALL, "--seed", "7", *options]
        runs = [
            subprocess.Popen([*command, "-o", "parts/a.world", f"--part={i}/5"], cwd=self.folder)
            for i in (4, 2, 5, 1, 3)
        ]
        self.assertEqual([run.wait() for run in runs], [0] * 5)
        whole = self.files_in("whole")
        self.assertEqual(sum(path.suffix == ".tmx" for path in whole), 39)
        self.assertTrue(self.files_in("parts") == whole)
        self.generate(SMALL, "one/a.world", options=[*options, "--part", "2/5"])
        self.assertEqual(sum(path.suffix == ".tmx" for path in self.files_in("one")), 8)

    def test_a_world_may_be_longer_than_any_map(self):
        self.generate(SMALL, "a.world", options=[*window(0, 0, 40000, 4), "--chunk", "4000"])
        self.assertEqual(json.loads(self.bytes_of("a.world"))["maps"][-1]["x"], 36000 * 16)


if __name__ == "__main__":
    unittest.main()
