"""`mapstage art`: starting a description, and the sheet."""

import shutil
import unittest

import yaml
from program import ROOT, ProgramTest


class Art(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "my art").mkdir()
        shutil.copy(ROOT / "configs/tilesets/builtin/plain.png", self.folder / "my art/outdoor.png")
        shutil.copy(ROOT / "tests/docs/outdoor.tsx", self.folder / "my art")

    def description(self):
        return yaml.safe_load((self.folder / "outdoor.yaml").read_text())

    def test_a_tsx_starts_a_description_that_works(self):
        self.mapstage("art", "my art/outdoor.tsx", "island")
        tiles = self.description()["tiles"]
        self.assertEqual(tiles["grass"], {"like": "grass"})
        self.assertEqual(tiles["deep_water"], "nothing")
        self.assertIn("outdoor-sheet.png", self.files())
        self.mapstage("generate", "island", "--seed", 1, "--tileset", "outdoor.yaml", "-o", "a.tmx")

    def test_an_image_needs_its_tile_size(self):
        before = self.files()
        self.assertIn("--tile-size", self.mapstage("art", "my art/outdoor.png", status=2))
        self.mapstage("art", "my art/outdoor.png", "--tile-size", 4096, status=2)
        self.assertEqual(self.files(), before)
        self.mapstage("art", "my art/outdoor.png", "--tile-size", 32)
        self.assertEqual(self.description()["tile_size"], 32)

    def test_tiles_need_not_be_square(self):
        self.assertIn(
            "64x32", self.mapstage("art", "my art/outdoor.png", "--tile-size=8x", status=2)
        )
        self.mapstage("art", "my art/outdoor.png", "--tile-size", "64x32")
        self.assertEqual(self.description()["tile_size"], [64, 32])

    def test_a_bare_word_is_told_what_art_can_be(self):
        (self.folder / "word.yaml").write_text("{tsx: my art/outdoor.tsx, tiles: {road: Dirt}}")
        self.assertRegex(self.mapstage("art", "word.yaml", status=2), "nothing, .*like: .*Dirt")

    def test_it_writes_over_neither_a_description_nor_an_image(self):
        (self.folder / "outdoor.yaml").write_text("tsx: my art/outdoor.tsx")
        self.assertIn("exists already", self.mapstage("art", "my art/outdoor.tsx", status=2))
        self.assertEqual(self.description(), {"tsx": "my art/outdoor.tsx"})
        self.mapstage("art", "outdoor.yaml", "-o", "my art/outdoor.png", status=2)

    def test_gaps_are_listed(self):
        road = {"autotile": "sides", "tiles": [{"at": [0, 0], "links": ["n", "s"]}]}
        tiles = {"grass": [1, 0], "road": road, "tree": "nothing"}
        text = yaml.dump({"atlases": [{"image": "my art/outdoor.png"}], "tiles": tiles})
        (self.folder / "gaps.yaml").write_text(text)
        lines = self.mapstage("art", "gaps.yaml").splitlines()
        self.assertEqual(lines[:2], ["No art: border_tree, stone", "Drawn as nothing: tree"])
        self.assertRegex(lines[2], r"^road has no tile with the links \[\] \[n\] \[e\] ")
        self.assertNotIn("[n, s]", lines[2])

    def test_the_built_in_art_lacks_nothing_for_the_battle_map(self):
        for name in "builtin", "isometric":
            self.assertNotRegex(self.mapstage("art", name), "No art|grass|road has")


unittest.main()
