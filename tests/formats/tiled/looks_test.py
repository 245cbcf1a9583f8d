"""A loaded map looks as Tiled draws the original: in Tiled, in our pictures and in Godot."""

import base64
import shutil
import unittest

from drawings import D, H, V
from map_files import FolderCase, Map, Picture, found, png

SIZE = 'width="6" height="4"'
KEY = (255, 0, 255)


def blocks(width, height, tone):
    """In blocks of 4 pixels, no two of which are alike. Some have the colour that is clear."""

    def colour(x, y):
        x, y = x // 4, y // 4
        return KEY if (x + 2 * y) % 7 == 0 else (x * 7 % 256, y * 15 % 256, tone)

    return png(width, height, colour)


def layer(name, cells, extra=""):
    gids = ",".join(str(cells.get((x, y), 0)) for y in range(4) for x in range(6))
    return f'<layer name="{name}" {SIZE} {extra}><data encoding="csv">{gids}</data></layer>'


def sheet(first, extra="", inside="", size='tilewidth="32" tileheight="32"'):
    image = '<image source="sheet.png" trans="ff00ff" width="128" height="64"/>'
    return f'<tileset firstgid="{first}" name="s{first}" {size} {extra}>{image}{inside}</tileset>'


def objects(*each, extra=""):
    listed = "".join(f'<object id="{10 + i}" {one}/>' for i, one in enumerate(each))
    return f'<objectgroup name="things" {extra}>{listed}</objectgroup>'


def tmx(tilesets, layers, isometric=False, extra=""):
    """Its spawns are hidden, so that pictures have no marks."""
    spawns = "".join(
        f'<objectgroup name="{name}" visible="0"><object id="{i + 1}" x="{x}" y="8"/></objectgroup>'
        for i, (name, x) in enumerate({"enemy_start": 8, "player_start": 168}.items())
    )
    shape = 'isometric" tilewidth="64' if isometric else 'orthogonal" tilewidth="32'
    ground = layer("ground", {(x, y): 1 + (x + y) % 8 for x in range(6) for y in range(4)})
    return (
        f'<map version="1.10" orientation="{shape}" tileheight="32" {SIZE} {extra}>'
        f"{sheet(1)}{tilesets}{ground}{layers}{spawns}</map>"
    )


LARGE = 'tilewidth="64" tileheight="32"'
TALL = 'tilewidth="64" tileheight="64"'
OFFSET = '<tileoffset x="-8" y="4"/>'
FLIPS = {(0, 1): 9, (2, 1): 9 | H, (4, 1): 10 | V, (0, 3): 10 | D, (3, 3): 9 | D | H}
CROWD = {(1, 1): 9, (2, 1): 10, (1, 2): 10, (2, 2): 9, (3, 1): 9}
FRAMES = '<animation><frame tileid="5" duration="90"/><frame tileid="2" duration="90"/></animation>'
PARTS = "".join(
    f'<tile id="{i}" x="{40 * i}" y="8" width="32" height="48"><image source="sheet.png"/></tile>'
    for i in (0, 2)
)
SKY = '<image source="sky.png" trans="ff00ff" width="40" height="24"/>'
EMBEDDED = (
    '<tileset firstgid="9" name="e" tilewidth="32" tileheight="32"><image format="png" width="32" '
    f'height="32"><data encoding="base64">{base64.b64encode(blocks(32, 32, 9)).decode()}</data>'
    '</image></tileset><tileset firstgid="20" source="gone.tsx"/>'
)
STANDING = (
    'gid="9" x="64" y="96" width="64" height="64"',
    f'gid="{10 | H}" x="80" y="64" width="32" height="32"',
    'gid="11" x="160" y="64" width="32" height="32" rotation="90"',
    'gid="11" x="16" y="32" width="32" height="32" visible="0"',
    'gid="12" x="128" y="128"',
)
MAPS = {
    "flips": tmx(sheet(9, inside=OFFSET, size=LARGE), layer("top", FLIPS)),
    "order": tmx(sheet(9, size=TALL), layer("top", CROWD), extra='renderorder="left-down"'),
    "scaled": tmx(
        sheet(9, 'tilerendersize="grid"', size=TALL)
        + sheet(11, 'tilerendersize="grid" fillmode="preserve-aspect-fit"', size=LARGE),
        layer("top", {(1, 1): 9, (3, 2): 12}),
    ),
    "animated": tmx(
        sheet(9, inside=f'<tile id="0">{FRAMES}</tile>'),
        layer("top", {(1, 1): 9}) + objects('gid="9" x="96" y="96" width="32" height="32"'),
    ),
    "parts": tmx(
        f'<tileset firstgid="9" name="p" tilewidth="32" tileheight="48">{PARTS}</tileset>',
        layer("top", {(1, 1): 9, (3, 2): 11}),
    ),
    "embedded": tmx(EMBEDDED, layer("top", {(1, 1): 9})),
    "groups": tmx(
        "",
        '<group name="roof" tintcolor="#ff8040" offsetx="12" opacity="0.75"><group name="none"/>'
        + layer("top", {(1, 1): 4, (2, 2): 5}, 'tintcolor="#c080ffff" offsety="8"')
        + f'<imagelayer name="sign" offsetx="60" offsety="20">{SKY}</imagelayer></group>'
        + f'<group name="hidden" visible="0">{layer("top", {(0, 0): 3})}</group>'
        + f'<imagelayer name="sky" repeatx="1" offsetx="8" offsety="100">{SKY}</imagelayer>',
    ),
    "objects": tmx(sheet(9, inside=OFFSET), objects(*STANDING, extra='offsetx="4"')),
    "aligned": tmx(
        sheet(9, 'objectalignment="center"'), objects(*STANDING, extra='draworder="index"')
    ),
    "isometric": tmx(
        sheet(9, inside=OFFSET, size=TALL),
        layer("top", CROWD)
        + objects('gid="2" x="128" y="96" width="32" height="32"', extra='offsetx="8"')
        + f'<imagelayer name="sign" offsetx="60" offsety="20">{SKY}</imagelayer>',
        isometric=True,
    ),
}


class Looks(FolderCase):
    def setUp(self):
        super().setUp()
        self.write("sheet.png", blocks(128, 64, 60))
        self.write("sky.png", blocks(40, 24, 200))
        for name, content in MAPS.items():
            outputs = [f"out/{name}.{kind}" for kind in ("tmx", "tmj", "png", "tscn")]
            self.load(self.write(f"{name}.tmx", content), *outputs, ground="none")

    def drawn(self, rasterizer, name):
        self.call(rasterizer, "--no-smoothing", name, "drawn.png")
        return Picture(self.folder / "drawn.png")

    def check_tiled(self, rasterizer, but=()):
        def drawn(name):
            self.call(rasterizer, name, "drawn.png")
            return (self.folder / "drawn.png").read_bytes()

        for name in MAPS:
            original = drawn(f"{name}.tmx")
            self.load(f"out/{name}.tmj", f"again/{name}.tmx")
            for ours in (f"out/{name}.tmx", f"out/{name}.tmj", f"again/{name}.tmx"):
                with self.subTest(ours):
                    self.assertTrue(any(each in ours for each in but) or drawn(ours) == original)

    def test_in_the_installed_tiled(self):
        # Tiled 1.8 cannot show the original's embedded image, and reads no `repeatx` from JSON.
        self.check_tiled("tmxrasterizer", but=["embedded", "groups.tmj"])

    def test_in_the_newest_tiled(self):
        self.check_tiled(found("tests/formats/tiled/newest_tiled.sh"))

    def check_pictures(self, pattern):
        rasterizer = found("tests/formats/tiled/newest_tiled.sh")
        for name in MAPS:
            original = self.drawn(rasterizer, f"{name}.tmx")
            ours = Picture(self.folder / pattern.format(name))
            width, height = (320, 160) if name == "isometric" else (192, 128)
            scale = ours.width // width
            # One pixel of each 2 by 2 is enough, with blocks of 4.
            wrong = [
                (x, y)
                for y in range(0, height, 2)
                for x in range(0, width, 2)
                if not Picture.alike(original.seen(x, y), ours.seen(x * scale, y * scale))
            ]
            with self.subTest(name):
                self.assertEqual(wrong[:5], [])

    def test_in_pictures(self):
        self.check_pictures("out/{}.png")

    @unittest.skipUnless(shutil.which("xvfb-run"), "Godot needs a display to draw")
    def test_in_godot(self):
        godot = found("framework/godot/scripts/find_godot.sh")
        scenes = [
            f"out/{name}.tscn," + ("320,160,96" if name == "isometric" else "192,128,0")
            for name in MAPS
        ]
        self.shoot(godot, *scenes)
        self.check_pictures("out/{}.tscn.png")

    def test_groups_and_image_layers_keep_their_places_when_a_border_is_added(self):
        stages = [{"use": "load", "file": "groups.tmx", "ground": "none"}, {"use": "border"}]
        self.generate({"stages": stages}, "wide.tmx", "wide.json")
        self.assertEqual(Map(self.folder / "wide.json").json["bounds"], [-1, -1, 8, 6])
        original, wide = (self.drawn("tmxrasterizer", each) for each in ("groups.tmx", "wide.tmx"))
        for y in range(0, 128, 4):
            for x in range(0, 192, 4):
                if original.rows[y][4 * x + 3] == 255:
                    self.assertEqual(wide.seen(x + 32, y + 32), original.seen(x, y), (x, y))
        written = (self.folder / "wide.tmx").read_text(encoding="utf-8")
        self.assertEqual((written.count("<group"), written.count('name="top"')), (3, 2))


if __name__ == "__main__":
    unittest.main()
