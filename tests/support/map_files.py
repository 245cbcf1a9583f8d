"""What the tests of Tiled maps and Godot scenes share."""

import json
import os
import pathlib
import resource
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

    def load(self, file, *outputs, **settings):
        """The map that the stage `load` alone makes of a file."""
        self.generate({"stages": [{"use": "load", "file": file, **settings}]}, "out.json", *outputs)
        return Map(self.folder / "out.json")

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
