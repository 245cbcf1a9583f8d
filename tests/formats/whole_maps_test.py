"""Every format shows what the map holds, and those that can be loaded give all of it back."""

import json
import os
import re
import shutil
import unittest

from map_files import FolderCase, Map

MEANINGS = {
    "lava": {"blocks": True, "glyph": "%"},
    "swamp": {"cost": 6, "glyph": "s"},
    "barn": {"role": "thing", "blocks": True, "size": [3, 2], "glyph": "B"},
}
MARSH = {
    "meanings": MEANINGS,
    "stages": [
        {"use": "parameters", "size": [30, 16], "cell_size": 8},
        {"use": "noise", "scale": 6},
        {
            "use": "biomes",
            "by": "rank",
            "biomes": [
                {"tile": "lava", "max": {"height": 100}},
                {"tile": "swamp", "max": {"height": 400}},
                {"tile": "grass"},
            ],
        },
        {"use": "connect"},
        {"use": "safe_area"},
        {"use": "free_cells"},
        {"use": "scatter", "tile": "barn", "count": 1},
    ],
}
BATTLE = {
    "extends": "battle_tank",
    "stages": [{"id": "parameters", "cell_size": 8}, {"id": "towers", "min_player_distance": 50}],
}


def sanded(*rows, then=()):
    """A drawing, and ground that is laid after it."""
    sand = {"use": "biomes", "biomes": [{"tile": "sand"}]}
    return {
        "stages": [{"use": "load", "rows": rows, "cell_size": 8}, {"use": "noise"}, sand, *then]
    }


class GroundLiesLowest(FolderCase):
    ROAD = {"use": "road_astar", "waypoints": 0}

    def test_in_text(self):
        config = sanded("..o...^.", "E......P", "........", then=[self.ROAD])
        self.assertEqual(self.generate(config, "-"), "::o:::^:\nE======P\n::::::::\n")

    def test_in_the_formats_with_layers(self):
        config = sanded("..o...^.", "E======P", "........")
        self.generate(config, "m.tmx", "m.tmj", "m.tscn")
        for file, pattern in [
            ("m.tmx", r'<layer [^>]*name="(\w+)"'),
            ("m.tscn", r'\[node name="(\w+)" type="TileMapLayer"'),
            ("m.tmj", None),
        ]:
            text = (self.folder / file).read_text(encoding="utf-8")
            if pattern:
                names = re.findall(pattern, text)
            else:
                names = [each["name"] for each in json.loads(text)["layers"] if "data" in each]
            names = [name.lower() for name in names]
            self.assertEqual(names[:2], ["grass", "ground"], file)
            self.assertCountEqual(names[2:], ["items", "tree", "road"], file)

    def test_in_a_picture(self):
        pictures = set()
        for middle in ["E..P", "Eo.P", "E^.P", "E==P"]:
            self.generate(sanded("....", middle, "...."), "m.png")
            pictures.add((self.folder / "m.png").read_bytes())
        self.assertEqual(len(pictures), 4)


class LoadingLosesNothing(FolderCase):
    def hashes(self, file, stages):
        config = self.write("more.yaml", {"stages": [{"use": "load", "file": file}, *stages]})
        return self.call(os.environ["MAPSTAGE"], "generate", config, "--seeds=1..30", "-f", "hash")

    def check_like_json(self, files):
        road = {"use": "road_astar", "waypoints": 1}
        for config, stages in [
            (BATTLE, [{"use": "items", "clusters": 30}]),
            (MARSH, [road, {"use": "scatter", "tile": "barn", "spacing": 8}]),
        ]:
            self.generate(config, "m.json", "m.tmx", "m.tmj")
            expected = self.hashes("m.json", stages)
            self.assertEqual(len({line.split()[1] for line in expected.splitlines()}), 30)
            for file in files():
                with self.subTest(file=file, then=stages[-1]["use"]):
                    self.assertEqual(self.hashes(file, stages), expected)

    def test_later_stages_make_the_same_of_a_tiled_map_as_of_json(self):
        self.check_like_json(lambda: ["m.tmx", "m.tmj"])

    @unittest.skipUnless(shutil.which("tiled"), "needs Tiled")
    def test_also_after_tiled_has_saved_it(self):
        def saved():
            for source in ["m.tmx", "m.tmj"]:
                for form, extension in [("tmx", "tmx"), ("json", "tmj")]:
                    self.call("tiled", "--export-map", form, source, f"{source}.{extension}")
                    yield f"{source}.{extension}"

        self.check_like_json(saved)

    def test_the_safe_area_stays_clear(self):
        self.generate(BATTLE, "m.tmx")
        stages = [{"use": "load", "file": "m.tmx"}, {"use": "items", "clusters": 120}]
        self.generate({"stages": stages}, "out.json")
        loaded = Map(self.folder / "out.json")
        self.assertGreater(len(loaded.cells("safe")), 15)
        self.assertFalse(loaded.cells("safe").keys() & loaded.cells("items").keys())

    def test_meanings_travel_with_the_map(self):
        drawn = self.generate(MARSH, "-", "m.json", "m.tmx", "m.tmj")
        self.assertLessEqual(set("%sB"), set(drawn))
        for file in ["m.json", "m.tmx", "m.tmj"]:
            config = {"stages": [{"use": "load", "file": file}]}
            self.assertEqual(self.generate(config, "-", "out.json"), drawn)
            carried = Map(self.folder / "out.json").json["meanings"]
            for name, keys in MEANINGS.items():
                self.assertEqual({key: carried[name][key] for key in keys}, keys, file)

    def test_the_loading_config_has_the_last_word_on_a_meaning(self):
        self.generate(MARSH, "m.tmx")
        config = {
            "meanings": {"lava": {"glyph": "L"}},
            "stages": [{"use": "load", "file": "m.tmx"}],
        }
        self.assertEqual(self.generate(config, "-"), self.generate(MARSH, "-").replace("%", "L"))


if __name__ == "__main__":
    unittest.main()
