"""The pages of the manual, and the examples in them."""

import re
from collections import namedtuple

from program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *(```+|~~~+)(\w*)\n(.*?)^ *\1\n", re.M | re.S)

# `name` is the file name that a comment on the first line gives, or None.
Block = namedtuple("Block", "language name text")


def blocks(page):
    for _, language, text in FENCED.findall(page.read_text(encoding="utf-8")):
        named = re.match(r"(?:#|//) ([\w/]+\.\w+)\n", text)
        yield Block(language, named and named[1], text)


def save(block, folder):
    path = folder / block.name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")


def save_files(page_name, folder):
    """Saves every example of a page that is a file."""
    for block in blocks(ROOT / "docs" / page_name):
        if block.name:
            save(block, folder)
