"""Draws the manual's pictures of maps again. `./dev docs` runs this.

A page's images/NAME.png is made by its command `mapstage generate … -o NAME.png`. That stands in
an example, or else in the picture's title. The file is a small copy of what the command draws, and
holds a hash of the original's pixels. Other pictures are screenshots, and are left alone.
"""

import hashlib
import math
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from manual import PAGES, blocks, save
from PIL import Image, PngImagePlugin, features
from program import PROGRAM, ROOT

COMMAND = re.compile(r"mapstage (generate [^\n\"]*-o ([\w-]+\.png))")
# The most pixels across.
WIDTH = 1024
WIDTH_IN_A_TABLE = 640
COLOURS = 160


def originals(page):
    """Yields the file, the original and the width of each picture that a page's commands make."""
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run_commands(source):
            for words, name in COMMAND.findall(source):
                if shown := re.search(rf"^(\|)?.*images/{re.escape(name)}", text, re.M):
                    subprocess.run([PROGRAM, *shlex.split(words)], cwd=folder, check=True)
                    width = WIDTH_IN_A_TABLE if shown[1] else WIDTH
                    with Image.open(folder / name) as picture:
                        yield ROOT / "docs/images" / name, picture.convert("RGBA"), width

        for block in blocks(page):
            if block.name:
                save(block, folder)
            else:
                yield from run_commands(block.text)
        for title in re.findall(r'\.png (".*?")\)', text):
            yield from run_commands(title)


def stale():
    """Yields those whose file is missing or shows something else, with the hash that it lacks."""
    for page in PAGES:
        for path, original, width in originals(page):
            digest = f"{hashlib.sha256(original.tobytes()).hexdigest()} {width}"
            if path.exists():
                with Image.open(path) as stored:
                    if stored.info.get("original") == digest:
                        continue
            yield path, original, width, digest


def redraw():
    best = features.check("libimagequant")
    method = Image.Quantize.LIBIMAGEQUANT if best else Image.Quantize.FASTOCTREE
    for path, original, width, digest in stale():
        # Halving mostly keeps equal tiles equal, so they compress well.
        picture = original.reduce(2 ** max(0, math.ceil(math.log2(original.width / width))))
        notes = PngImagePlugin.PngInfo()
        notes.add_text("original", digest)
        picture.quantize(COLOURS, method).save(path, optimize=True, pnginfo=notes)
        print(f"Drew {path.relative_to(ROOT)}")


if __name__ == "__main__":
    redraw()
