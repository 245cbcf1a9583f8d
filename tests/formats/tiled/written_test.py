"""Our Tiled maps, as the real Tiled reads them, against our JSON."""

import base64
import json
import struct
import unittest
import zlib

from map_files import CONFIGS, ODD_CONFIG, ODD_LAYER, ODD_TILE, FolderCase, Map, png

SIDES = {0: (0, -1), 2: (1, 0), 4: (0, 1), 6: (-1, 0)}


def properties(item):
    return {each["name"]: each["value"] for each in item.get("properties", [])}


class Seen:
    """A map that Tiled has saved as JSON."""

    def __init__(self, path):
        self.json = json.loads(path.read_text(encoding="utf-8"))
        self.layers = {layer["name"]: layer for layer in self.json["layers"]}
        self.properties = properties(self.json)
        self.origin = self.properties["origin_x"], self.properties["origin_y"]
        self.keys, self.classes, self.wang_ids = {}, {}, {}
        for tileset in self.json["tilesets"]:
            first = tileset["firstgid"]
            for number in range(tileset["tilecount"]):
                self.keys[first + number] = f"{tileset['name']}#{number}"
            for tile in tileset.get("tiles", []):
                self.classes[first + tile["id"]] = tile.get("type", tile.get("class"))
            for wang_set in tileset.get("wangsets", []):
                for tile in wang_set["wangtiles"]:
                    self.wang_ids[first + tile["tileid"]] = tile["wangid"]

    def gids(self, name):
        raw = zlib.decompress(base64.b64decode(self.layers[name]["data"]))
        width = self.json["width"]
        return {
            (self.origin[0] + i % width, self.origin[1] + i // width): gid
            for i, (gid,) in enumerate(struct.iter_unpack("<I", raw))
            if gid
        }

    def cells(self, name):
        stated = json.loads(properties(self.layers[name]).get("mapstage_tiles", "{}"))
        return {
            cell: stated.get(self.keys[gid]) or self.classes[gid]
            for cell, gid in self.gids(name).items()
        }

    def pixel(self, *parts):
        size = self.json["tilewidth"]
        return [
            sum(part[axis] for part in parts) + size * self.origin[i] for i, axis in enumerate("xy")
        ]


class Written(FolderCase):
    def through_tiled(self, name):
        self.call("tiled", "--embed-tilesets", "--export-map", "json", name, "seen.json")
        return Seen(self.folder / "seen.json")

    def compare(self, seen, ours):
        self.assertEqual(
            [*seen.origin, seen.json["width"], seen.json["height"]], ours.json["bounds"]
        )
        self.assertEqual(seen.json["tilewidth"], ours.json["cell_size"])
        self.assertEqual(seen.properties["seed"], "7")
        tile_layers = [
            name
            for name, each in seen.layers.items()
            if each["type"] == "tilelayer" and "mapstage_plane" not in properties(each)
        ]
        self.assertEqual(tile_layers, list(ours.of_kind("tiles")))
        for name in tile_layers:
            self.assertEqual(seen.cells(name), ours.cells(name), name)
        for name, layer in ours.of_kind("points").items():
            self.assertEqual(
                [(seen.pixel(each), properties(each)) for each in seen.layers[name]["objects"]],
                [(each["pixel"], each.get("properties", {})) for each in layer["items"]],
            )
        for name, layer in ours.of_kind("paths").items():
            lines = seen.layers[name]["objects"]
            self.assertEqual(
                [[seen.pixel(line, point) for point in line["polyline"]] for line in lines],
                [[ours.pixel(cell) for cell in path] for path in layer["items"]],
            )
        for name in ("doors", "room_links", "keys"):
            if name in ours.layers:
                self.assertEqual(seen.layers[name]["visible"], name == "keys")
        for name, layer in ours.of_kind("records").items():
            self.assertEqual(json.loads(seen.properties["records:" + name]), layer["items"])

    def compare_loaded(self, loaded, ours):
        for key in ("size", "bounds", "cell_size"):
            self.assertEqual(loaded.json[key], ours.json[key])
        for name in [*ours.of_kind("tiles"), "walkable"]:
            self.assertEqual(loaded.cells(name), ours.cells(name), name)
        for name, layer in ours.layers.items():
            if "items" in layer:
                self.assertEqual(loaded.layers[name], layer)

    def test_the_colours_of_a_picture_go_to_tiled_and_come_back(self):
        picture = png(4, 2, lambda x, y: (60 * x, 200 * y, 9))
        ours = self.load(self.write("sketch.png", picture), "map.tmx", "before.png")
        self.assertEqual(ours.cells("grass")[3, 1], "#b4c809")
        self.assertEqual(self.through_tiled("map.tmx").cells("grass"), ours.cells("grass"))
        self.load("map.tmx", "after.png")
        before, after = ((self.folder / name).read_bytes() for name in ("before.png", "after.png"))
        self.assertEqual(before, after)

    def test_every_config_opens_in_tiled_and_loads_again(self):
        for config in [*CONFIGS, ODD_CONFIG]:
            self.generate(config, "map.json", "map.tmx", "map.tmj")
            ours = Map(self.folder / "map.json")
            for name in ("map.tmx", "map.tmj"):
                with self.subTest(config=config, file=name):
                    self.compare(self.through_tiled(name), ours)
                    if ours.json.get("endless"):
                        continue  # It loads as a finite map: see windows_test.py.
                    self.compare_loaded(self.load(name), ours)
                    self.compare_loaded(self.load("seen.json"), ours)
        self.assertEqual(set(ours.cells(ODD_LAYER).values()), {ODD_TILE})

    def test_a_far_window_opens_in_tiled(self):
        window = self.lively_window(-1_000_000_000, 999_999_900, 150, 100)
        self.generate("endless", "map.json", "map.tmx", "map.tmj", options=window)
        for name in ("map.tmx", "map.tmj"):
            self.compare(self.through_tiled(name), Map(self.folder / "map.json"))

    def test_road_tiles_join_their_neighbours(self):
        self.generate("battle_tank", "map.tmx")
        seen = self.through_tiled("map.tmx")
        road = seen.gids("road")
        self.assertGreater(len(road), 40)
        for (x, y), gid in road.items():
            for place, (dx, dy) in SIDES.items():
                self.assertEqual(seen.wang_ids[gid][place] == 1, (x + dx, y + dy) in road, (x, y))

    def test_a_meaning_keeps_its_name_on_a_shared_tile(self):
        self.write("art.png", png(32, 16, lambda x, y: (x, y, 0)))
        tiles = {"grass": [0, 0], "tree": [1, 0]}
        tiles.update({name: {"like": "tree"} for name in ("road", "stone", "border_tree")})
        self.write("art.yaml", {"tile_size": 16, "atlases": [{"image": "art.png"}], "tiles": tiles})
        self.generate("battle_tank", "map.json", "map.tmx", options=["--tileset", "art.yaml"])
        self.assertEqual(self.through_tiled("map.tmx").json["tilewidth"], 16)
        self.compare_loaded(self.load("map.tmx"), Map(self.folder / "map.json"))

    def test_gaps_of_every_length_between_tiles(self):
        row = "".join("o" + "." * gap for gap in range(150))
        self.generate({"stages": [{"use": "load", "rows": ["." * len(row), row]}]}, "map.tmx")
        stones = {(x, 1): "stone" for x, each in enumerate(row) if each == "o"}
        self.assertEqual(self.through_tiled("map.tmx").cells("items"), stones)

    def test_walls_that_no_tile_shows_survive(self):
        stage = {"use": "load", "rows": ["..??.", ".?..."], "legend": {"?": {"blocks": True}}}
        self.generate({"stages": [stage]}, "map.json", "map.tmx")
        self.assertEqual(len(self.through_tiled("map.tmx").layers["blocked"]["objects"]), 2)
        self.compare_loaded(self.load("map.tmx"), Map(self.folder / "map.json"))

    def test_maps_share_a_folder_and_replace_no_other_file(self):
        self.generate("battle_tank", "out/a.tmx")
        beside = sorted(path for path in (self.folder / "out").iterdir() if path.name != "a.tmx")
        self.generate("battle_tank", "out/a.tmx", "out/b.tmx", "out/c.tmj")
        self.assertEqual(len(list((self.folder / "out").iterdir())), len(beside) + 3)
        self.generate(ODD_CONFIG, "out/small_cells.tmx")

        beside[0].write_text("mine")
        self.assertIn(beside[0].name, self.generate("battle_tank", "out/d.tmx", status=1))
        self.assertEqual(beside[0].read_text(), "mine")
        self.assertFalse((self.folder / "out/d.tmx").exists())


if __name__ == "__main__":
    unittest.main()
