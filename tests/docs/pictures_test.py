"""The manual's pictures of maps show what its commands make today."""

import re
import unittest

from manual import PAGES
from pictures import originals, stale
from program import ROOT


class Pictures(unittest.TestCase):
    def test_none_is_stale(self):
        self.assertEqual([path.name for path, *_ in stale()], [], "run ./dev docs")

    def test_every_picture_of_the_tutorial_comes_from_its_commands(self):
        page = ROOT / "docs/tutorial.md"
        shown = re.findall(r"\(images/(.*?)\)", page.read_text(encoding="utf-8"))
        self.assertEqual({path.name for path, *_ in originals(page)}, set(shown))

    def test_each_file_is_shown(self):
        text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        for path in (ROOT / "docs/images").iterdir():
            self.assertTrue(f"images/{path.name}" in text, f"no page shows {path.name}")


unittest.main()
