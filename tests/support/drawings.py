"""Tiled maps as a designer might draw them."""

import base64
import gzip
import struct
import zlib

from map_files import png

WIDTH, HEIGHT = 20, 9
H, V, D = 1 << 31, 1 << 30, 1 << 29
# 4 by 3 tiles of 8 pixels, with a margin of 2 and a spacing of 1. No tile is symmetric.
SHEET = png(39, 30, lambda x, y: (x * 6, y * 8, x * y % 256))
TILESET = """name="art &amp; 画" tilewidth="8" tileheight="8" margin="2" spacing="1"
  tilecount="12" columns="4">
 <image source="sheet.png" width="39" height="30"/>
 <tile id="1" probability="0.25"/>
 <tile id="4" type="Water"/>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6" type="hedge"/>
 <tile id="7"><animation><frame tileid="7" duration="90"/><frame tileid="8" duration="90"/>
 </animation></tile>
</tileset>"""
NAME = "art & 画"

GROUND = {(x, y): 1 + (x * y) % 4 for x in range(WIDTH) for y in range(HEIGHT)}
THINGS = {(3, 1): 5, (4, 1): 6, (5, 1): 7, (19, 8): 12}
THINGS.update({(8 + i, 7): 9 | i << 29 for i in range(8)})

OBJECTS = """<objectgroup id="5" name="Objects">
 <object id="1" name="Player Start" x="{right}" y="{middle}"><point/></object>
 <object id="2" type="enemy-start" x="{left}" y="{middle}"><point/></object>
 <object id="7" name="sign" gid="2147483658" x="{left}" y="{low}" width="8" height="8">
  <properties><property name="says">"go"
&amp; 走</property><property name="gold" type="int" value="3"/></properties></object>
 <object id="9" x="{left}" y="{low}" rotation="30"><polygon points="0,0 20.5,-3 9,-14"/></object>
</objectgroup>"""


def zstd_stored(raw):
    """A Zstandard frame of one block that is not compressed."""
    block = struct.pack("<I", len(raw) << 3 | 1)[:3]
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(raw)) + block + raw


PACKERS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd_stored}
FORMS = ["xml", "csv", *PACKERS]


def encoded(gids, form):
    if form == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    if form == "csv":
        return ",".join(map(str, gids))
    return base64.b64encode(PACKERS[form](struct.pack(f"<{len(gids)}I", *gids))).decode()


def data(cells, form, origin):
    """With an origin, the layer is in the chunks of an infinite map."""
    attributes = {"xml": "", "csv": 'encoding="csv"', "base64": 'encoding="base64"'}.get(
        form, f'encoding="base64" compression="{form}"'
    )

    def block(left, top, width, height):
        rows = range(top, top + height)
        return encoded(
            [cells.get((x, y), 0) for y in rows for x in range(left, left + width)], form
        )

    if origin is None:
        return f"<data {attributes}>{block(0, 0, WIDTH, HEIGHT)}</data>"
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">'
        f"{block(x - origin[0], y - origin[1], 16, 16)}</chunk>"
        for x in (-32, -16, 0, 16)
        for y in (-16, 0)
    )
    return f"<data {attributes}>{chunks}</data>"


def tmx(form="csv", origin=None, external=False):
    left, top = (8 * each for each in origin or (0, 0))
    tileset = 'source="art/art.tsx"/>' if external else TILESET.replace("sheet.", "art/sheet.")
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    objects = OBJECTS.format(left=left + 11.5, right=left + 150, middle=top + 36, low=top + 64)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {size} tilewidth="8" tileheight="8"
  infinite="{int(origin is not None)}" nextlayerid="6" nextobjectid="10">
 <properties><property name="music" value="drums"/></properties>
 <tileset firstgid="1" {tileset}
 <layer id="1" name="Ground" {size}>{data(GROUND, form, origin)}</layer>
 <group id="2" name="outer" opacity="0.5"><group id="3" name="inner">
  <layer id="4" name="Things" {size}>{data(THINGS, form, origin)}</layer>
 </group></group>
 {objects}
</map>
"""


def write_art(case):
    case.write("art/sheet.png", SHEET)
    case.write("art/art.tsx", "<tileset " + TILESET)


def meanings(cells):
    """What `load` calls each tile."""
    flips = {"h": H, "v": V, "d": D}
    return {
        cell: f"{NAME}#{gid % D - 1}" + "".join(key for key, bit in flips.items() if gid & bit)
        for cell, gid in cells.items()
    }
