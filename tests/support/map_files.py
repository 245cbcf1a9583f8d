"""What the tests of Tiled maps and Godot scenes share."""

import json
import os
import pathlib
import resource
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib

PROJECT = pathlib.Path(__file__).resolve().parents[2]
CONFIGS = sorted(path.stem for path in (PROJECT / "configs").glob("*.yaml"))

# Names that must arrive intact, a meaning with no art of its own, and a habit turned round.
ODD_LAYER = '"岩" & <rock\'s>'
ODD_TILE = 'say "你好" & <go>\\'
ODD_CONFIG = {
    "extends": "battle_tank",
    "stages": [
        {"id": "parameters", "cell_size": 32},
        {"id": "stones", "layer": ODD_LAYER, "tile": ODD_TILE, "variants": 1},
        {"id": "trees", "blocks": True},
        {"use": "waves"},
    ],
}


def chunk(kind, body):
    """One part of a PNG file."""
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, colour_at):
    """The bytes of an RGB image."""

    rows = b"".join(
        b"\0" + b"".join(bytes(colour_at(x, y)) for x in range(width)) for y in range(height)
    )
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    parts = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + parts


class Picture:
    """A PNG file of 8 bits a channel, or with a palette. Its `rows` are bytes of RGBA."""

    BACKGROUND = (30, 31, 47)

    def __init__(self, path):
        content, parts, at = path.read_bytes(), {}, 8
        while at < len(content):
            length, kind = struct.unpack_from(">I4s", content, at)
            parts[kind] = parts.get(kind, b"") + content[at + 8 : at + 8 + length]
            at += 12 + length
        self.width, self.height, depth, kind = struct.unpack_from(">IIBB", parts[b"IHDR"])
        assert depth == 8
        step = {2: 3, 3: 1, 6: 4}[kind]
        raw, length = zlib.decompress(parts[b"IDAT"]), step * self.width
        self.rows, row = [], bytes(length)
        for start in range(0, len(raw), length + 1):
            row = self.unfiltered(raw[start], raw[start + 1 : start + 1 + length], row, step)
            if kind == 3:
                self.rows.append(b"".join(parts[b"PLTE"][3 * i : 3 * i + 3] + b"\xff" for i in row))
            elif kind == 2:
                self.rows.append(b"".join(row[i : i + 3] + b"\xff" for i in range(0, length, 3)))
            else:
                self.rows.append(row)

    @staticmethod
    def unfiltered(method, line, above, step):
        if method == 0:
            return line
        row, above = bytearray(step) + line, bytes(step) + above
        for i in range(step, len(row)):
            left, up, corner = row[i - step], above[i], above[i - step]
            if method == 4:
                guess = left + up - corner
                nearest = left if abs(guess - left) <= abs(guess - up) else up
                row[i] = (
                    row[i] + (nearest if abs(guess - nearest) <= abs(guess - corner) else corner)
                ) & 255
            else:
                row[i] = (row[i] + (left, up, (left + up) // 2)[method - 1]) & 255
        return bytes(row[step:])

    def seen(self, x, y):
        """The colour over the background of Mapstage's pictures."""
        *colour, opacity = self.rows[y][4 * x : 4 * x + 4]
        return tuple(
            (a * opacity + b * (255 - opacity)) // 255 for a, b in zip(colour, self.BACKGROUND)
        )

    @staticmethod
    def alike(first, second):
        """But for rounding."""
        return all(abs(a - b) <= 3 for a, b in zip(first, second))


def found(script):
    """The program that a script of the project finds. Where it cannot, the test is skipped."""
    done = subprocess.run([PROJECT / script], stdout=subprocess.PIPE, text=True)
    if done.returncode == 77:
        raise unittest.SkipTest(f"{script} finds nothing")
    done.check_returncode()
    return done.stdout.strip()


class Map:
    """One of our JSON maps."""

    def __init__(self, path):
        self.json = json.loads(path.read_text(encoding="utf-8"))
        self.layers = {layer["name"]: layer for layer in self.json["layers"]}

    def of_kind(self, kind):
        return {name: layer for name, layer in self.layers.items() if layer["kind"] == kind}

    def cells(self, name):
        """By cell, the meaning of each tile, or 1 for each set cell of a mask."""
        layer = self.layers[name]
        left, top, width, _ = self.json["bounds"]
        return {
            (left + i % width, top + i // width): layer.get("legend", [0, 1])[value]
            for i, value in enumerate(layer["data"])
            if value
        }

    def points(self, name):
        return [tuple(item["cell"]) for item in self.layers[name]["items"]]

    def pixel(self, cell):
        size = self.json["cell_size"]
        return [cell[0] * size + size // 2, cell[1] * size + size // 2]


class FolderCase(unittest.TestCase):
    """Each test has an empty folder of its own."""

    maxDiff = 2000

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, ensure_ascii=False)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def call(self, *command, status=0, **options):
        """Returns what the program printed."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def generate(self, config, *outputs, options=(), **checks):
        """`config` is a name, or the content of one."""
        if isinstance(config, dict):
            config = self.write("config.yaml", config)
        files = [word for output in outputs for word in ("-o", output)]
        return self.call(
            os.environ["MAPSTAGE"], "generate", config, "--seed", "7", *files, *options, **checks
        )

    def lively_window(self, x, y, width, height):
        """The option for a window of `endless` with a village and its road, from x towards 0."""
        for step in range(50):
            left = x + step * (-width if x > 0 else width)
            option = ["--window", f"{left},{y},{width},{height}"]
            self.generate("endless", "lively.json", options=option)
            layers = Map(self.folder / "lively.json").layers
            if layers["villages"]["items"] and layers["route"]["items"]:
                return option
        self.fail("the world has no villages")

    def load(self, file, *outputs, **settings):
        """The map that the stage `load` alone makes of a file."""
        self.generate({"stages": [{"use": "load", "file": file, **settings}]}, "out.json", *outputs)
        return Map(self.folder / "out.json")

    def shoot(self, godot, *scenes):
        """Has Godot draw scenes. See shoot.gd for what each argument holds."""
        self.write("project.godot", "")
        shutil.copy(PROJECT / "tests/formats/godot/shoot.gd", self.folder)
        drivers = ["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]
        printed = self.call("xvfb-run", "-a", godot, *drivers, "-s", "shoot.gd", "--", *scenes)
        self.assertNotIn("ERROR", printed)

    def capped(self, stages, *options, output="out.hash", status=0):
        """Runs within 2 seconds of processor time and 1 GB."""

        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
            resource.setrlimit(resource.RLIMIT_CPU, (2, 2))

        config = {"stages": stages}
        return self.generate(config, output, options=options, status=status, preexec_fn=cap)

    def refused(self, content, *words, name="bad.tmx", **settings):
        """`load` refuses the file quickly, with its name and these words."""
        with self.subTest(words):
            stage = {"use": "load", "file": self.write(name, content), **settings}
            message = self.capped([stage], status=2)
            for word in (name, *words):
                self.assertIn(word, message)
