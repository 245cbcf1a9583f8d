"""Every limit of the readers: past it, a quick refusal that names it. Below it, no blow-up."""

import base64
import os
import struct
import unittest
import zlib

from map_files import FolderCase, chunk, png

MIB = 1 << 20
objects = "<objectgroup>{}</objectgroup>".format


def blank_png(width, height, rows=None, extra=b""):
    """Black, with one bit a pixel. It is cut short after `rows`."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0))
    header += chunk(b"PLTE", bytes(3))
    pixels = zlib.compress(bytes((1 + (width + 7) // 8) * (height if rows is None else rows)))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def plain(side, content, more=""):
    size = f'width="{side}" height="{side}" tilewidth="8" tileheight="8"'
    return f'<map orientation="orthogonal" {size} {more}>{content}</map>'


def tileset(content="", image='<image source="art.png"/>', name="art", first=1):
    size = 'tilewidth="1" tileheight="1"'
    return f'<tileset firstgid="{first}" name="{name}" {size}>{image}{content}</tileset>'


def numbered(template, count, first=0):
    return "".join(template.format(index) for index in range(first, first + count))


def distinct(count, properties=""):
    """A layer of 256 by 256 cells, which has this many different tiles."""
    cells = ",".join(str(1 + index % count) for index in range(65536))
    return f'<layer>{properties}<data encoding="csv">{cells}</data></layer>'


def ours(layers, side=1, **more):
    frame = {"size": [side, side], "cell_size": 8, "bounds": [0, 0, side, side]}
    return {"format": 1, "seed": "1", **frame, "layers": layers, **more}


def tiles(legend, data=(0,), name="a", **more):
    return {"name": name, "kind": "tiles", "legend": ["", *legend], "data": list(data), **more}


class Limits(FolderCase):
    def setUp(self):
        super().setUp()
        self.write("art.png", blank_png(256, 256))

    def padded(self, name, size, content=b""):
        """The padding takes no room on the disk."""
        os.truncate(self.folder / self.write(name, content), size)
        return name

    def read_quickly(self, content, name="big.tmx", **options):
        self.capped([{"use": "load", "file": self.write(name, content)}], **options)

    def test_file_sizes(self):
        for kind, most in {"txt": 128, "png": 128, "json": 8192, "tmx": 2048, "tmj": 2048}.items():
            stage = {"use": "load", "file": self.padded(f"big.{kind}", most * MIB + 1)}
            self.assertIn(f"limit of {most} MiB", self.capped([stage], status=2))
        self.padded("big.tsx", 64 * MIB + 1)
        self.refused(plain(1, '<tileset firstgid="1" source="big.tsx"/>'), "limit of 64 MiB")
        self.padded("big.tx", MIB + 1)
        self.refused(plain(1, objects('<object template="big.tx"/>')), "limit of 1 MiB")

    def test_drawings(self):
        self.refused("." * 16385, "limit of 16384", name="a.txt")
        self.refused(".\n" * 16385, "limit of 16384", name="a.txt")
        self.refused(". " * 4000 + "\n." * 16000, "67108864 in all", name="a.txt")
        self.refused("type octile\nheight 16385\nwidth 1\nmap\n.", "16384", "limit", name="a.map")
        self.refused(blank_png(16385, 1), "limit of 16384", name="a.png")
        self.refused(blank_png(8193, 8192, 1), "limit of 67108864", name="a.png")
        self.refused(blank_png(2**31 - 1, 2**31 - 1, 0), "limit of 67108864", name="a.png")
        self.refused(blank_png(2000000, 1), "limit of 1000000", name="a.png")
        stage = {"use": "load", "rows": ".", "legend": {f"k{i}": "wall" for i in range(4097)}}
        self.assertIn("limit of 4096", self.capped([stage], status=2))

    def test_layers_that_a_legend_asks_for(self):
        keys = [chr(0x4E00 + index) for index in range(4000)]
        legend = {key: {"tile": "tree", "layer": key} for key in keys}
        text = "".join(keys) + "\n ." * 999
        stage = {"use": "load", "file": self.write("a.txt", text), "legend": legend}
        self.assertIn("limit of 536870912", self.capped([stage], status=2))

    def test_points(self):
        stage = {"use": "load", "file": self.write("a.txt", ("T" * 2001 + "\n") * 2000)}
        self.assertIn("limit of 4000000", self.capped([stage], status=2))
        cells = base64.b64encode(zlib.compress(struct.pack("<I", 1) * 2001**2)).decode()
        layer = f'<layer><data encoding="base64" compression="zlib">{cells}</data></layer>'
        legend = {"art#0": {"point": "marks"}}
        self.refused(plain(2001, tileset() + layer), "limit of 4000000", legend=legend)

    def test_comments_in_an_image(self):
        comment = chunk(b"zTXt", b"Comment\0\0" + zlib.compress(b"a" * 7000000))
        white = png(2, 1, lambda x, y: (255, 255, 255))
        self.read_quickly(white[:33] + comment * 5 + white[33:], "a.png")
        self.refused(white[:33] + comment * 900 + white[33:], "128 MiB", name="a.png")

    def test_our_json(self):
        def refused(content, *words):
            self.refused(content, *words, name="bad.json")

        refused("[" * 100000, "limit of 64 levels")
        refused("[" + "0," * 48000000 + "0]", "limit of 48000000")
        refused(ours([], 16385), "16384", "limit")
        refused(ours([tiles([])], 16384), "268435456 numbers")
        refused(ours([tiles(["a"] * 65536)]), "limit of 65535")
        refused(ours([tiles(["a" * 1025])]), "legend", "limit of 1024")
        refused(ours([tiles([], name="a" * 1025)]), "name of layer 1", "limit of 1024")
        refused(ours([tiles([], name=str(index)) for index in range(4097)]), "limit of 4096")
        refused(ours([tiles([], name=str(index)) for index in range(1001)]), "limit of 1000")

    def test_as_many_layers_as_allowed(self):
        layers = [tiles(["grass", "road"], (1, 2, 2, 1), str(index)) for index in range(1000)]
        for output in ("out.tmx", "out.tscn", "out.png"):
            self.read_quickly(ours(layers, 2), "a.json", output=output)
        self.read_quickly(plain(2, "<objectgroup/>" * 1000))

    def test_a_large_map_that_is_written_is_read(self):
        self.generate("battle_tank", "a.tmx", options=("--set", "parameters.size=[8192, 8192]"))
        self.assertGreater((self.folder / "a.tmx").stat().st_size, 64 * MIB)
        self.write("a.yaml", "stages: [{use: load, file: a.tmx}]")
        self.assertIn("8192×8192", self.call(os.environ["MAPSTAGE"], "check", "a.yaml"))

    def test_a_map_that_could_not_be_read_is_not_written(self):
        keys = [chr(0x4E00 + index) for index in range(1001)]
        for legend, limit in [
            ({key: {"tile": "tree", "layer": key} for key in keys}, "limit of 1000"),
            ({"a": {"tile": "tree", "layer": "a" * 1025}}, "limit of 1024"),
        ]:
            stage = {"use": "load", "rows": "EP" + "".join(legend), "legend": legend}
            for output in ("out.json", "out.tmx", "out.tmj"):
                message = self.capped([stage], output=output, status=1)
                self.assertRegex(message, f"could not be read again: .*{limit}")
                self.assertFalse((self.folder / output).exists())

    def test_the_tilesets_that_a_map_carries(self):
        rows = [{"tileset": "a", "xml": "<tileset/>"}] * 257
        name = self.write("a.json", ours([{"name": "drawn", "kind": "records", "items": rows}], 2))
        message = self.capped([{"use": "load", "file": name}], output="out.tmx", status=2)
        self.assertIn("limit of 256", message)

    def test_a_full_legend_is_written_quickly(self):
        cells, variants = range(65536), list(range(65536))
        water = tiles(["water"] * 65535, cells, "grass", variants=variants)
        road = tiles(["road"] * 65535, cells, "road", variants=variants)
        others = tiles([f"thing {index}" for index in range(65535)], cells)
        spawns = [
            {"name": name, "kind": "points", "items": [{"cell": [x, 0]}]}
            for x, name in enumerate(("enemy_start", "player_start"))
        ]
        for output in ("out.tmx", "out.tscn"):
            self.read_quickly(ours([water, road, others, *spawns], 256), "a.json", output=output)

    def test_tiled_maps(self):
        packer = zlib.compressobj()
        first = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
        again = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
        two_gigabytes = base64.b64encode(first + again * 2047).decode()
        layer = f'<layer><data encoding="base64" compression="zlib">{two_gigabytes}</data></layer>'
        piece = '<chunk x="{}" y="0" width="{}" height="{}">1</chunk>'
        chunked = '<layer><data encoding="csv">{}</data></layer>'.format

        self.refused(plain(10, layer), "limit of 100 cells")
        self.refused(plain(100000, layer), "limit of 16384")
        self.refused(plain(16384, "<layer/>" * 17), "limit of 4294967296")
        self.refused(plain(1, "<layer/>" * 1001), "limit of 1000")
        self.refused(plain(1, "<group>" * 100000 + "</group>" * 100000), "limit of 64 levels")
        self.refused(plain(1, "<a/>" * 48000001), "limit of 48000000")
        self.refused(plain(1, "<objectgroup/>" * 4097), "limit of 4096")
        self.refused('{"layers":[' * 100000, "limit of 64 levels", name="bad.tmj")
        self.refused(plain(1, objects("<object/>" * 5000001)), "limit of 5000000")
        self.write("big.tx", f"<template><object><text>{'x' * 500000}</text></object></template>")
        self.refused(plain(1, objects('<object template="big.tx"/>' * 9999)), "limit of 16 MiB")
        self.refused(plain(1, "", " ".join(f'a{i}="1"' for i in range(99999))), "limit of 100")
        far = chunked(piece.format(0, 1, 1) + piece.format(1000000, 1, 1))
        self.refused(plain(1, far, 'infinite="1"'), "limit of 16384")
        self.refused(plain(1, chunked(piece.format(0, 16384, 16384)), 'infinite="1"'), "67108864")
        self.refused(plain(1, "<group/>" * 1001), "groups than the limit of 1000")
        self.refused(plain(1, f'<layer name="{"a" * 1025}"/>'), "name of a layer", "limit of 1024")
        self.refused(plain(256, tileset() + distinct(65536)), "limit of 65535")
        records = numbered('<property name="records:{}" value="[]"/>', 1001)
        border = '<property name="mapstage_border" value="[]"/>'
        self.refused(plain(1, f"<properties>{border}{records}</properties>"), "limit of 1000")

    def test_shapes_that_block(self):
        whole = '<object width="65536" height="65536"/>' * 600
        layer = f'<objectgroup name="walls">{whole}</objectgroup>'
        self.refused(plain(8192, layer * 800), "limit of 20000000")
        comb = " ".join(f"{index * 7919 % 65536},{index % 2 * 65536}" for index in range(1200))
        layer = (
            f'<objectgroup name="walls"><object><polygon points="{comb}"/></object></objectgroup>'
        )
        self.refused(plain(8192, layer * 3), "limit of 20000000")

    def test_tiled_tilesets(self):
        def refused(content, *words):
            self.refused(plain(1, content), *words)

        wang = "<wangsets>{}</wangsets>".format
        refused("".join(tileset(first=1 + index) for index in range(257)), "limit of 256")
        collection = '<tile id="{}"><image source="art.png"/></tile>'
        refused(tileset(numbered(collection, 4097), image=""), "limit of 4096")
        refused(tileset(wang("<wangset/>" * 1001)), "limit of 1000")
        refused(tileset(wang(f"<wangset>{'<wangcolor/>' * 255}</wangset>")), "limit of 254")
        all_tiles = numbered('<wangtile tileid="{}" wangid="0,0,0,0,0,0,0,0"/>', 65536)
        refused(tileset(wang(f"<wangset>{all_tiles}</wangset>")), "limit of 65535")
        self.write("art.png", blank_png(8192, 8192, 1))
        refused(tileset(), "16777216")
        self.padded("art.png", 50 * MIB, blank_png(1, 1))
        # A file counts once, unless it has several names.
        named = "".join(collection.format(i).replace("art", "./" * i + "art") for i in range(3))
        refused(tileset(named, image=""), "limit of 128 MiB")
        refused("".join(tileset(first=1 + index) for index in range(3)), "limit of 128 MiB")

    def test_what_tile_objects_inherit(self):
        said = f'<properties><property name="a" value="{"a" * MIB}"/></properties>'
        many = objects('<object gid="1"/>' * 65)
        self.refused(plain(2, tileset(f'<tile id="0">{said}</tile>') + many), "limit of 67108864")

    def test_long_lists_of_properties(self):
        def properties(count, first=0):
            listed = numbered('<property name="{}"/>', count, first)
            return f"<properties>{listed}</properties>"

        self.write("a.tx", f"<template><object>{properties(40000)}</object></template>")
        templated = f'<object template="a.tx">{properties(1)}</object>' * 4
        self.read_quickly(plain(2, objects(templated)))
        said = "{" + numbered("&quot;a{}&quot;: true,", 100000)[:-1] + "}"
        stated = f'<properties><property name="mapstage_blocks" value="{said}"/></properties>'
        self.read_quickly(plain(256, tileset(properties(100000)) + distinct(65535, stated)))

    def described(self, description, *words, output="out.tscn", status=2):
        with self.subTest(words):
            options = ("--tileset", self.write("set.yaml", description))
            stages = [{"use": "parameters"}, {"use": "grass"}]
            message = self.capped(stages, *options, output=output, status=status)
            for word in words:
                self.assertIn(word, message)

    def test_tileset_descriptions(self):
        head = "godot: a\natlases: [{source: 0}]\ntiles:\n"
        self.described("#" * (MIB + 1), "limit of 1 MiB")
        self.described("tiles: " + "[" * 40 + "]" * 40, "limit of 32 levels")
        self.described(f"godot: a\natlases: [{'{},' * 8193}]\nfallback: [0, 0]", "limit of 8192")
        self.described(head + f" a: {{variants: [{'[0,0],' * 257}]}}", "limit of 256")
        sheets = "".join(f" a{y}: {{autotile: blob, sheet: [0, {y}]}}\n" for y in range(1395))
        self.described(head + sheets, "different tiles than the limit of 65535")
        self.described(head + f" a: {{autotile: blob, sheet: [{'[0,0],' * 20000}]}}", "of 65535")
        copies = numbered(" b{}: {{like: grass}}\n", 9999)
        joined = f" grass: {{tiles: [0, 0], joins: [{'a' * 500000}]}}\n"
        self.described(head + joined + copies, "limit of 20000000")
        self.described(head + " grass: [0, 0]\n" + copies, status=0)
        self.described(
            head + " a: [0, 0]\n grass: [0, 0]\n" + copies, "keys than the limit of 10000"
        )

    def test_the_images_of_a_description(self):
        def atlases(count):
            return f"atlases: [{'{image: art.png},' * count}]\n"

        self.padded("art.png", 128 * MIB + 1)
        self.described(atlases(1) + "fallback: [0, 0]", "limit of 128 MiB")
        self.padded("art.png", 100 * MIB, blank_png(64, 64))
        self.described(atlases(8000) + "fallback: [0, 0]", "limit of 256 MiB")
        self.write("art.png", blank_png(8192, 8193, 1))
        self.described(atlases(1) + "fallback: [0, 0]", "limit of 67108864")
        self.write("art.png", blank_png(8192, 8192))
        spread = ",".join(f"{{at: [0, 0], source: {index}}}" for index in range(3))
        three = "atlases: [{image: art.png}, {image: ./art.png}, {image: ././art.png}]\n"
        self.described(three + f"fallback: [{spread}]", "other images", output="out.png")


if __name__ == "__main__":
    unittest.main()
