"""What a Tiled map says besides its look: what blocks, what objects inherit, and properties."""

import json
import os
import unittest
import xml.etree.ElementTree as xml

from map_files import FolderCase, Picture, png

CELLS = {(x, y) for x in range(8) for y in range(5)}
BLOCKS = '<properties><property name="blocks" type="bool" value="{}"/></properties>'.format
SHAPE = '<objectgroup><object id="1" x="{}" y="{}" width="{}" height="{}"/></objectgroup>'.format


def tileset(inside="", extra="", side=16):
    return (
        f'<tileset firstgid="1" name="art" tilewidth="{side}" tileheight="{side}" {extra}>'
        f'<image source="art.png" width="64" height="32"/>{inside}</tileset>'
    )


def layer(name, cells, extra=""):
    gids = ",".join(str(cells.get((x, y), 0)) for y in range(5) for x in range(8))
    data = f'<data encoding="csv">{gids}</data>'
    return f'<layer name="{name}" width="8" height="5" {extra}>{data}</layer>'


def objects(content, name="things"):
    return f'<objectgroup name="{name}">{content}</objectgroup>'


class Kept(FolderCase):
    def setUp(self):
        super().setUp()
        self.write("art.png", png(64, 32, lambda x, y: (x * 4, y * 8, 0)))

    def drawing(self, *parts, shape='orientation="orthogonal" tilewidth="16"', name="map.tmx"):
        head = f'<map {shape} width="8" height="5" tileheight="16">'
        return self.write(name, head + "".join(parts) + "</map>")

    def blocked(self, *parts, **options):
        """The same cells block once the map has been through Tiled's format again."""
        first = self.load(self.drawing(*parts, **options), "again.tmx").cells("walkable")
        self.assertEqual(self.load("again.tmx").cells("walkable"), first)
        return CELLS - set(first)

    def test_objects_lie_where_their_alignment_puts_them(self):
        stone = objects('<object gid="2" x="48" y="32" width="32" height="16"/>', "obstacles")
        for alignment, cells in {
            "unspecified": {(3, 1), (4, 1)},
            "topleft": {(3, 2), (4, 2)},
            "bottom": {(2, 1), (3, 1)},
        }.items():
            self.assertEqual(
                self.blocked(tileset(extra=f'objectalignment="{alignment}"'), stone), cells
            )

    def test_a_tile_object_inherits_from_its_tile(self):
        facts = '<properties><property name="hp" type="int" value="5"/>'
        facts += '<property name="a" value="b"/>'
        tiles = f'<tile id="2" type="player_start">{facts}</properties>{SHAPE(0, 0, 16, 16)}</tile>'
        own = '<properties><property name="a" value="mine"/></properties>'
        hero = objects(f'<object gid="3" x="16" y="32" width="16" height="16">{own}</object>')
        self.assertEqual(self.blocked(tileset(tiles), hero), set())
        loaded = self.load("map.tmx")
        self.assertEqual(loaded.points("player_start"), [(1, 1)])
        said = loaded.layers["things"]["items"][0]["properties"]
        self.assertEqual((said["hp"], said["a"], said["class"]), (5, "mine", "player_start"))

    def test_an_object_blocks_by_its_own_property_or_its_tile(self):
        box = '<object x="48" y="16" width="32" height="16">{}</object>'.format
        self.assertEqual(self.blocked(objects(box(BLOCKS("true")))), {(3, 1), (4, 1)})
        self.assertEqual(self.blocked(objects(box(BLOCKS("false")), "walls")), set())
        trunk = tileset(f'<tile id="0">{SHAPE(0, 8, 8, 8)}</tile>')
        tree = '<object gid="{}" x="48" y="48" width="32" height="32"/>'.format
        self.assertEqual(self.blocked(trunk, objects(tree(1))), {(3, 2)})
        self.assertEqual(self.blocked(trunk, objects(tree(1 | 1 << 31))), {(4, 2)})

    def test_tiles_block_where_they_are_drawn(self):
        house = tileset(f'<tile id="0">{SHAPE(0, 16, 32, 16)}</tile>', side=32)
        self.assertEqual(self.blocked(house, layer("top", {(2, 3): 1})), {(2, 3), (3, 3)})
        moved = layer("walls", {(1, 1): 2}, 'offsetx="48" offsety="32"')
        self.assertEqual(self.blocked(tileset(), moved), {(4, 3)})

    def test_isometric_objects(self):
        shape = 'orientation="isometric" tilewidth="32"'
        walls = '<object x="32" y="16" width="32" height="16"/>'
        walls += '<object gid="1" x="96" y="64" width="32" height="32"/>'
        spawn = objects('<object name="enemy_start" x="24" y="72"><point/></object>')
        cells = self.blocked(tileset(side=32), objects(walls, "walls"), spawn, shape=shape)
        self.assertEqual(cells, {(2, 1), (3, 1), (5, 3)})
        self.assertEqual(self.load("again.tmx").points("enemy_start"), [(1, 4)])

    def test_the_terrains_of_old_tilesets(self):
        types = '<terraintypes><terrain name="Sand"/><terrain name="Water"/></terraintypes>'
        wang = (
            '<wangsets><wangset name="w"><wangedgecolor name="Road"/>'
            '<wangcornercolor name="Water"/>'
            '<wangtile tileid="2" wangid="0x00000010"/><wangtile tileid="1" wangid="0x01010101"/>'
            '<wangtile tileid="99" wangid="0x10101010"/></wangset></wangsets>'
        )
        tiles = '<tile id="1" terrain="0,0,0,0"/><tile id="2" terrain="0,,1,0"/>'
        for old in (types + tiles, wang):
            self.assertEqual(
                self.blocked(tileset(old), layer("a", {(2, 2): 2, (3, 2): 3})), {(3, 2)}
            )

    def test_a_layer_called_grass_hides_nothing(self):
        dirt = layer("dirt", {(0, 0): 1, (1, 0): 1})
        loaded = self.load(self.drawing(tileset(), dirt, layer("grass", {(1, 0): 2})))
        self.assertEqual(
            [loaded.cells("grass").get((x, 0)) for x in range(3)], [None, "art#1", "grass"]
        )

    def test_properties_come_out_as_they_were(self):
        loot = [{"type": "string", "value": "sword"}, {"type": "file", "value": "../in/a.gd"}]
        stats = {"speed": 2.5, "weapon": {"damage": 7}}
        said = """<properties><property name="seed" value="mine"/>
          <property name="cell_size" value="large"/>
          <property name="music" type="file" value="tunes/a.ogg"/>
          <property name="loot" type="list"><item value="sword"/><item type="file" value="a.gd"/>
          </property><property name="stats" type="class"><properties>
          <property name="speed" type="float" value="2.5"/><property name="weapon" type="class">
          <properties><property name="damage" type="int" value="7"/></properties></property>
          </properties></property></properties>"""
        chest = objects(f'<object x="40" y="40">{said}</object>')
        name = self.drawing(said, f'<group name="g">{said}{chest}</group>', name="in/map.tmx")
        loaded = self.load(name, "one/map.tmj")
        self.assertEqual(
            loaded.layers["things"]["items"][0]["properties"]["loot"], ["sword", "a.gd"]
        )
        self.load("one/map.tmj", "two/deep/map.tmx")
        self.assertEqual(self.load("two/deep/map.tmx", "three/map.tmj").json["cell_size"], 16)
        last = json.loads((self.folder / "three/map.tmj").read_bytes())
        group = last["layers"][1]
        for owner in (last, group, group["layers"][0]["objects"][0]):
            found = {each["name"]: each["value"] for each in owner["properties"]}
            self.assertEqual(
                [found[key] for key in ("seed", "cell_size", "music", "loot", "stats")],
                ["mine", "large", "../in/tunes/a.ogg", loot, stats],
            )

    def test_paths_do_not_depend_on_the_working_folder(self):
        said = '<properties><property name="a" type="file" value="{}"/></properties>'.format
        art = tileset(f'<tile id="0">{said("step.ogg")}</tile>').replace("art.png", "../../art.png")
        self.write("in/art/a.tsx", art)
        self.write("in/kinds/a.tx", f"<template><object>{said('chest.gd')}</object></template>")
        self.drawing(
            said("tune.ogg"),
            '<tileset firstgid="1" source="art/a.tsx"/>',
            layer("a", {(0, 0): 1}),
            objects('<object template="kinds/a.tx" x="40" y="40"/>'),
            '<imagelayer name="sketch"><image source="gone.png"/></imagelayer>',
            name="in/map.tmx",
        )
        self.write("in/c.yaml", {"stages": [{"use": "load", "file": "map.tmx"}]})
        self.generate("in/c.yaml", "one.hash", "kept/map.json")
        self.folder /= "in"
        self.generate("c.yaml", "two.hash")
        self.generate({"stages": [{"use": "load", "file": "../kept/map.json"}]}, "three.hash")
        hashes = ("../one.hash", "two.hash", "three.hash")
        self.assertEqual(len({(self.folder / name).read_text() for name in hashes}), 1)
        self.call(os.environ["MAPSTAGE"], "convert", "../kept/map.json", "-o", "../out/map.tmj")
        written = (self.folder / "../out/map.tmj").read_text()
        for path in ("tune.ogg", "art/step.ogg", "kinds/chest.gd", "gone.png"):
            self.assertIn(f'"../in/{path}"', written)

    def test_an_image_layer_takes_in_no_other_kind_of_file(self):
        self.write("notes.txt", "not to be shipped")
        sketch = '<imagelayer name="sketch"><image source="notes.txt"/></imagelayer>'
        loaded = self.load(self.drawing(sketch), "out/map.tmx")
        self.assertEqual([row for row in loaded.layers["drawn"]["items"] if "bytes" in row], [])
        self.assertEqual(list((self.folder / "out").glob("notes*")), [])

    def test_old_tilesets_get_the_measures_that_readers_need(self):
        self.load(self.drawing(tileset(), layer("a", {(0, 0): 1})), "out.tmj")
        written = json.loads((self.folder / "out.tmj").read_bytes())["tilesets"][0]
        self.assertEqual((written["tilecount"], written["columns"]), (8, 4))

    def test_collision_shapes_have_a_limit(self):
        tiles = "".join(
            f'<tile id="{i}">{SHAPE(-2000, -2000, 4000, 4000)}</tile>' for i in range(300)
        )
        gids = ",".join(str(1 + i) for i in range(300))
        self.refused(
            '<map orientation="orthogonal" width="300" height="1" tilewidth="16" tileheight="16">'
            f"{tileset(tiles, side=2)}"
            f'<layer name="a"><data encoding="csv">{gids}</data></layer></map>',
            "collision shapes",
        )

    def test_a_pin_on_revision_1_fails_only_where_the_map_has_changed(self):
        def pinned(*parts, status):
            stage = {"use": "load", "revision": 1, "file": self.drawing(*parts)}
            return self.generate({"stages": [stage]}, "out.hash", status=status)

        solid = tileset(f'<tile id="0">{SHAPE(0, 0, 16, 16)}</tile>')
        stone = objects('<object gid="1" x="48" y="32" width="16" height="16"/>')
        walls = objects('<object x="48" y="16" width="32" height="16"/>', "walls")
        pinned(solid, layer("a", {(2, 2): 1}), status=0)
        pinned(tileset(), stone, walls, status=0)
        for *parts, words in (
            (solid, stone, "tile objects"),
            (f"<group>{walls}</group>", "groups"),
            (tileset(), layer("walls", {(1, 1): 2}, 'offsetx="48"'), "moved layers"),
            (tileset(), layer("dirt", {(0, 0): 1}), layer("grass", {(1, 0): 2}), "grass"),
        ):
            self.assertIn(words, pinned(*parts, status=1))

    def test_what_is_not_understood_is_kept(self):
        self.load(self.drawing('<group name="g" glow="3"><weather rain="1"/></group>'), "out.tmx")
        group = xml.parse(self.folder / "out.tmx").find("group")
        self.assertEqual((group.get("glow"), group.find("weather").get("rain")), ("3", "1"))

    def test_a_given_tileset_is_written_with_all_that_it_had(self):
        self.write("art.png", png(64, 32, lambda x, y: (255, 0, 255) if x % 2 else (9, 99, 9)))
        frames = '<animation><frame tileid="0" duration="70"/></animation>'
        tiles = f'<tile id="0" type="Grass">{frames}{SHAPE(4, 4, 8, 8)}{BLOCKS("false")}</tile>'
        given = tileset('<tileoffset x="0" y="4"/>' + tiles).replace(
            "<image", '<image trans="ff00ff"'
        )
        config = {"stages": [{"use": "parameters"}, {"use": "grass"}]}
        options = ["--tileset", self.write("art.tsx", given)]
        self.generate(config, "out/a.tmx", "out/a.png", options=options)
        (path,) = (self.folder / "out").glob("*.tsx")
        written = xml.parse(path)
        for part in (
            "tileoffset",
            "image[@trans]",
            "tile/animation/frame",
            "tile/objectgroup/object",
        ):
            self.assertIsNotNone(written.find(part), part)
        self.assertIsNotNone(written.find("tile/properties/property[@name='blocks']"))
        self.assertEqual(set(self.load("out/a.tmx").cells("grass").values()), {"grass"})
        picture = Picture(self.folder / "out/a.png")
        self.assertEqual({picture.seen(x, 99) for x in range(64)}, {(9, 99, 9), Picture.BACKGROUND})


if __name__ == "__main__":
    unittest.main()
