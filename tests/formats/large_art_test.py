"""Generated maps whose art has several planes, large tiles or diamonds, in every format."""

import shutil
import unittest

from map_files import FolderCase, Map, Picture, found, png

GREEN, RED, BLUE, YELLOW = (0, 99, 0), (200, 0, 0), (0, 0, 200), (200, 200, 0)
# Columns of 16 pixels: grass, a tall tree, a tall pole, and a hut that is two wide.
SHEET = png(80, 48, lambda x, y: (GREEN, RED, BLUE, YELLOW, YELLOW)[x // 16])
ART = {
    "tile_size": 16,
    "atlases": [{"image": "sheet.png"}, {"image": "dual.png"}],
    "tiles": {
        "grass": [0, 0],
        "dirt": {"like": "grass"},
        "tree": {"at": [1, 0], "span": [1, 2]},
        "pole": {"at": [2, 0], "span": [1, 2]},
        "hut": {"at": [3, 0], "span": [2, 3]},
        "flower": "nothing",
        "water": {"source": 1, "autotile": "corners", "sheet": [0, 0], "dual_grid": True},
    },
}
ROWS = [
    "E.......,..~~",
    ".^.|..hhhh.~~",
    ".|.^..hhhh..~",
    "f...........P",
]
CONFIG = {
    "tileset": "art.yaml",
    "meanings": {
        "hut": {"role": "thing", "blocks": True, "size": [2, 2]},
        "pole": {"role": "thing", "layer": "poles"},
    },
    "stages": [
        {
            "use": "load",
            "rows": ROWS,
            "cell_size": 16,
            "legend": {"|": "pole", "h": "hut", "f": "flower"},
        }
    ],
}


class LargeArt(FolderCase):
    def setUp(self):
        super().setUp()
        self.write("sheet.png", SHEET)
        self.write("dual.png", png(256, 16, lambda x, y: (x // 16 * 15, 150, 250)))
        self.write("art.yaml", ART)
        self.generate(CONFIG, "map.json", "map.tmx", "map.tmj", "map.png", "map.tscn")

    def check_look(self, picture, side, left=0, across_layers=True):
        def colour(x, y):
            return picture.seen(left + x * side + side // 2, left + y * side + side // 2)

        self.assertEqual([colour(1, 0), colour(3, 0)], [RED, BLUE])
        if across_layers:
            self.assertEqual([colour(1, 1), colour(3, 1)], [BLUE, RED])
        self.assertEqual({colour(x, y) for x in range(6, 10) for y in range(3)}, {YELLOW})
        self.assertEqual({colour(x, 3) for x in range(1, 10)}, {GREEN})
        # The last half of the last column is shown by the shifted plane's extra one.
        self.assertEqual(picture.seen(left + 13 * side - 2, left + side)[1:], (150, 250))

    def test_a_picture(self):
        self.check_look(Picture(self.folder / "map.png"), 64)

    def test_tiled(self):
        for name in ("map.tmx", "map.tmj"):
            hidden = ("--hide-layer", "enemy_start", "--hide-layer", "player_start")
            self.call("tmxrasterizer", *hidden, name, "drawn.png")
            self.check_look(Picture(self.folder / "drawn.png"), 16, 8, across_layers=False)

    @unittest.skipUnless(shutil.which("xvfb-run"), "Godot needs a display to draw")
    def test_godot(self):
        self.shoot(found("framework/godot/scripts/find_godot.sh"), "map.tscn,208,64,0")
        self.check_look(Picture(self.folder / "map.tscn.png"), 16)

    def test_every_meaning_loads_back(self):
        ours = Map(self.folder / "map.json")
        for name in ("map.tmx", "map.tmj"):
            self.call("tiled", "--export-map", "tmx", name, "saved.tmx")
            loaded = self.load("saved.tmx")
            self.assertEqual(list(loaded.layers), list(ours.layers))
            self.assertEqual(loaded.json["bounds"], ours.json["bounds"])
            for layer in [*ours.of_kind("tiles"), "walkable"]:
                self.assertEqual(loaded.cells(layer), ours.cells(layer), layer)

    def test_an_isometric_battle_map_loads_back(self):
        self.generate("battle_tank", "iso.json", "iso.tmx", options=["--tileset", "isometric"])
        self.assertIn('orientation="isometric"', (self.folder / "iso.tmx").read_text())
        self.assertEqual(self.load("iso.tmx").layers, Map(self.folder / "iso.json").layers)


if __name__ == "__main__":
    unittest.main()
