"""Maps that were drawn in Tiled: every way it saves them, the way back, and bad files."""

import json
import os
import shutil
import unittest

import drawings
from drawings import FORMS, GROUND, HEIGHT, THINGS, WIDTH, meanings, tmx
from map_files import FolderCase, Map, png


class Drawn(FolderCase):
    def setUp(self):
        super().setUp()
        drawings.write_art(self)

    def check(self, loaded):
        self.assertEqual(loaded.json["bounds"], [0, 0, WIDTH, HEIGHT])
        self.assertEqual(loaded.json["cell_size"], 8)
        self.assertEqual(loaded.cells("Ground"), meanings(GROUND))
        self.assertEqual(loaded.cells("Things"), meanings(THINGS))
        self.assertEqual(set(GROUND) - set(loaded.cells("walkable")), {(3, 1), (4, 1)})
        self.assertEqual(loaded.points("enemy_start"), [(1, 4)])
        self.assertEqual(loaded.points("player_start"), [(18, 4)])
        sign = loaded.layers["Objects"]["items"][2]
        self.assertEqual(sign["cell"], [1, 7])
        self.assertEqual(sign["properties"]["says"], '"go"\n& 走')
        self.assertEqual(sign["properties"]["gold"], 3)

    def picture(self, name):
        hidden = [
            word for each in ("enemy_start", "player_start") for word in ("--hide-layer", each)
        ]
        self.call("tmxrasterizer", *hidden, name, "picture.png")
        return (self.folder / "picture.png").read_bytes()

    def test_every_way_that_tiled_saves_a_map(self):
        for index, form in enumerate(FORMS):
            for origin in (None, (-19, -3)):
                self.write("typed.tmx", tmx(form, origin, external=index % 2 == 0))
                for kind, name in (("tmx", "saved.tmx"), ("json", "saved.tmj")):
                    with self.subTest(form=form, origin=origin, file=name):
                        self.call("tiled", "--export-map", kind, "typed.tmx", name)
                        self.check(self.load(name))

    def test_a_tileset_in_json(self):
        self.call("tiled", "--export-tileset", "json", "art/art.tsx", "art/art.tsj")
        self.check(self.load(self.write("map.tmx", tmx(external=True).replace(".tsx", ".tsj"))))

    def test_the_order_of_json_keys_does_not_matter(self):
        self.call("tiled", "--export-map", "json", self.write("map.tmx", tmx()), "map.tmj")
        first = self.load("map.tmj").layers
        text = (self.folder / "map.tmj").read_text(encoding="utf-8")
        self.write("map.tmj", json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1])))
        self.assertEqual(self.load("map.tmj").layers, first)

    def test_json_as_other_programs_save_it(self):
        def respelt(value, number, key=str):
            if isinstance(value, dict):
                return {key(name): respelt(each, number, key) for name, each in value.items()}
            if isinstance(value, list):
                return [respelt(each, number, key) for each in value]
            return number(value) if type(value) is int else value

        self.call("tiled", "--export-map", "json", self.write("map.tmx", tmx()), "map.tmj")
        saved = (self.folder / "map.tmj").read_text(encoding="utf-8")
        for word in ("tilelayer", "objectgroup", "orthogonal", "int", "map"):
            saved = saved.replace(f':"{word}"', f':"{word.title()}"')
        for forms in ((float,), (str,), (int, str.upper)):
            with self.subTest(forms):
                self.check(self.load(self.write("我的 map.tmj", respelt(json.loads(saved), *forms))))

    def test_paths_with_spaces_chinese_and_backslashes(self):
        (self.folder / "art").rename(self.folder / "我的 art")
        content = tmx(external=True).replace("art/", "..\\我的 art\\")
        self.check(self.load(self.write("关卡 1/地图.tmx", content), "输出 1/地图.tmx"))
        self.check(self.load("输出 1/地图.tmx"))

    def test_line_ends_and_utf16(self):
        for content in (tmx().replace("\n", "\r\n").encode("utf-8-sig"), tmx().encode("utf-16")):
            self.check(self.load(self.write("MAP.TMX", content)))

    def test_the_drawing_comes_out_as_it_was(self):
        drawn = self.picture(self.write("map.tmx", tmx(external=True)))
        self.load("map.tmx", "a/map.tmx", "b/map.tmj")
        shutil.rmtree(self.folder / "art")
        self.call(os.environ["MAPSTAGE"], "convert", "out.json", "-o", "c/map.tmx")
        self.load("b/map.tmj", "d/map.tmx")
        for name in ("a/map.tmx", "b/map.tmj", "c/map.tmx", "d/map.tmx"):
            with self.subTest(name):
                self.assertEqual(self.picture(name), drawn)
                self.check(self.load(name))
        self.call("tiled", "--embed-tilesets", "--export-map", "tmx", "d/map.tmx", "last.tmx")
        last = (self.folder / "last.tmx").read_text(encoding="utf-8")
        for kept in ('value="drums"', 'duration="90"', 'probability="0.25"', 'id="7" name="sign"'):
            self.assertIn(kept, last)

    def test_an_infinite_map_records_its_origin(self):
        self.load(self.write("map.tmx", tmx(origin=(-19, -3))), "again.tmj")
        again = json.loads((self.folder / "again.tmj").read_text(encoding="utf-8"))
        stated = {each["name"]: each["value"] for each in again["properties"]}
        self.assertEqual((stated["drawn_x"], stated["drawn_y"]), (-19, -3))
        self.check(self.load("again.tmj"))

    def test_what_blocks(self):
        def blocked(content, **settings):
            return set(GROUND) - set(
                self.load(self.write("map.tmx", content), **settings).cells("walkable")
            )

        legend = {"Hedge": {"blocks": True}, "water": {"blocks": False}}
        self.assertEqual(blocked(tmx(), legend=legend), {(4, 1), (5, 1)})
        self.assertEqual(blocked(tmx().replace('"outer"', '"Walls"')), set(THINGS))
        shapes = """<objectgroup name="collision" offsetx="8">
          <object x="40" y="16" width="16" height="8"/>
          <object x="96" y="16" width="16" height="8" rotation="90"/></objectgroup></map>"""
        self.assertEqual(
            blocked(tmx().replace("</map>", shapes)),
            {(3, 1), (4, 1), (6, 2), (7, 2), (12, 2), (12, 3)},
        )

    def test_templates_and_collections_of_images(self):
        self.write("art/big.png", png(8, 16, lambda x, y: (200, x * 30, y * 15)))
        self.write(
            "art/big.tsx",
            '<tileset name="big" tilewidth="8" tileheight="16" tilecount="1" columns="0">'
            '<tile id="3"><image source="big.png" width="8" height="16"/></tile></tileset>',
        )
        self.write(
            "art/pole.tx",
            '<template><tileset firstgid="1" source="big.tsx"/>'
            '<object name="pole" gid="4" width="8" height="16"/></template>',
        )
        content = tmx().replace(
            ' <layer id="1"', '<tileset firstgid="13" source="art/big.tsx"/><layer id="1"'
        )
        content = content.replace(",12</data>", ",16</data>").replace(
            "</objectgroup>", '<object id="3" template="art/pole.tx" x="80" y="30"/></objectgroup>'
        )
        loaded = self.load(self.write("map.tmx", content), "out/map.tmx")
        self.assertEqual(loaded.cells("Things")[19, 8], "big#3")
        self.assertEqual(loaded.layers["Objects"]["items"][-1]["properties"]["name"], "pole")
        self.call("tiled", "--detach-templates", "--export-map", "tmx", "map.tmx", "plain.tmx")
        self.assertEqual(self.picture("out/map.tmx"), self.picture("plain.tmx"))

    def test_the_rest_is_generated(self):
        stages = [
            {"id": "parameters", "use": "load", "file": self.write("map.tmx", tmx())},
            {"id": "grass", "remove": True},
            {"id": "road", "waypoints": 2},
            {"id": "towers", "count": 3},
        ]
        self.generate({"extends": "battle_tank", "stages": stages}, "a.json", "a.tmx", "a.png")
        first, again = Map(self.folder / "a.json"), self.load("a.tmx")
        self.assertEqual(first.json["bounds"], [-1, -1, WIDTH + 2, HEIGHT + 2])
        self.assertEqual(first.cells("Things"), meanings(THINGS))
        for name in ("road", "items", "tree"):
            self.assertFalse(first.cells(name).keys() & THINGS.keys(), name)
        self.assertEqual(again.json["bounds"], first.json["bounds"])
        for name in ("Ground", "Things", "road", "items", "border", "walkable"):
            self.assertEqual(again.cells(name), first.cells(name))
        self.assertEqual(again.layers["Objects"], first.layers["Objects"])

    def test_bad_files_are_refused_by_name(self):
        for orientation in ("hexagonal", "staggered"):
            self.refused(tmx().replace("orthogonal", orientation), orientation)
        self.refused(tmx().replace("sheet.png", "gone.png"), "gone.png")
        self.refused(tmx(external=True).replace("art.tsx", "gone.tsx"), "gone.tsx")
        self.refused(tmx().replace("sheet.png", "art.tsx"), "art.tsx", "PNG")
        self.refused(tmx().replace(",12</data>", ",13</data>"), "Things", "13", "outside the atlas")
        self.refused(tmx().replace(",12</data>", "</data>"), "Things", "fewer")
        self.refused(tmx().replace(",12</data>", ",12,1</data>"), "Things", "more")
        self.refused(tmx().replace(",12</data>", ",x</data>"), "Things", "x, which is no whole")
        self.refused(tmx("zlib").replace('"zlib"', '"lzma"'), "lzma")
        self.refused(tmx("zlib").replace('"zlib"', '"zstd"'), "damaged")
        self.refused(tmx().replace('tilewidth="8"', 'tilewidth="0"'), "tilewidth")
        self.refused(tmx().replace("20.5,", "20,5,"), "Objects", "decimal point")
        self.refused(tmx().replace('x="11.5"', 'x="11,5"'), "Objects", "has a comma")
        self.refused(tmx().replace('value="3"', 'value="3,5"'), "gold", "has a comma")
        self.refused(tmx("xml").replace('gid="12"', 'gid="l2"'), "Things", "l2")
        self.refused('{"layers": [{"name": "a", "type": "tile"}]}', "layer a", name="bad.tmj")
        self.refused("// mine\n{}", "not valid JSON", name="bad.tmj")
        self.refused("<tileset/>", "no Tiled map")
        whole = tmx("zlib").encode()
        for length in (0, 60, len(whole) // 2, len(whole) - 4):
            self.refused(whole[:length], "cut short")
        self.refused('{"type": "map", "layers": [', "cut short", name="bad.tmj")


if __name__ == "__main__":
    unittest.main()
