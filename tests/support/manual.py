"""The pages of the manual, and the examples in them."""

import re
from collections import namedtuple

from program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *(```+|~~~+)(\w*)\n(.*?)^ *\1\n", re.M | re.S)

# `name` is the file name that a comment on the first line gives, or None. With ", continued" after
# the name, the block adds to the end of that file.
Block = namedtuple("Block", "language name text continued", defaults=[False])


def blocks(page):
    for _, language, text in FENCED.findall(page.read_text(encoding="utf-8")):
        named = re.match(r"(?:#|//) ([\w/]+\.\w+)(, continued)?\n", text)
        yield Block(language, named and named[1], text, bool(named and named[2]))


def save(block, folder):
    path = folder / block.name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a" if block.continued else "w", encoding="utf-8") as file:
        file.write(block.text)


def save_files(page_name, folder):
    """Saves every example of a page that is a file."""
    for block in blocks(ROOT / "docs" / page_name):
        if block.name:
            save(block, folder)
