"""Plugins that are projects of their own, and find no more than the component `plugins`."""

import shutil
import tempfile
import unittest
from pathlib import Path

from map_files import FolderCase, Map, png
from outsider import BUILD, build, run
from program import PROGRAM

HERE = Path(__file__).resolve().parent
ROWS = ["E.#..", ".##.P", "....#"]
WALLS = {(2, 0), (1, 1), (2, 1), (4, 2)}


def built(case, name):
    folder = Path(case.enterClassContext(tempfile.TemporaryDirectory()))
    project = shutil.copytree(HERE / name, folder / name)
    build(project, f"-Dmapstage_ROOT={BUILD}")
    return project


class Drawing(FolderCase):
    YARD = {"stages": [{"use": "load", "rows": ROWS, "cell_size": 8}]}

    @classmethod
    def setUpClass(cls):
        cls.plugin = built(cls, "drawing") / "build" / "drawing.so"
        cls.options = [f"--plugin={cls.plugin}"]

    def traced(self, **settings):
        stages = [{"use": "parameters", "size": [5, 3]}, {"use": "trace", **settings}]
        self.generate({"stages": stages}, "out.json", options=self.options)
        return set(Map(self.folder / "out.json").cells("traced"))

    def test_it_links_no_library_of_a_format(self):
        self.assertNotRegex(run("ldd", self.plugin), "spng|pugixml|yaml|zstd")

    def test_it_reads_a_picture(self):
        self.write("a.png", png(5, 3, lambda x, y: (0, 0, 0) if (x, y) in WALLS else (0, 255, 0)))
        legend = {"#000000": "wall", "#00ff00": "grass"}
        self.assertEqual(self.traced(file="a.png", legend=legend), WALLS)

    def test_it_reads_maps_and_rows(self):
        self.generate(self.YARD, "a.tmx", "a.json")
        for settings in [{"file": "a.tmx"}, {"file": "a.json"}, {"rows": ROWS}]:
            self.assertEqual(self.traced(**settings), WALLS, settings)

    def test_a_broken_file_is_named(self):
        stages = [{"use": "parameters"}, {"use": "trace", "file": self.write("a.png", "text")}]
        self.assertIn("a.png", self.generate({"stages": stages}, options=self.options, status=2))

    def test_its_format_is_written_converted_to_and_read(self):
        expected = "--X--\n-XX--\n----X\n"
        self.generate(self.YARD, "a.walls", "a.json", options=self.options)
        self.call(PROGRAM, "convert", "a.json", "-o", "b.walls", *self.options)
        for file in ["a.walls", "b.walls"]:
            self.assertEqual((self.folder / file).read_text(), expected)
        config = {"stages": [{"use": "load", "file": "a.walls"}]}
        self.assertEqual(self.generate(config, options=["-f", "walls", *self.options]), expected)
        self.assertIn("walls", self.generate(self.YARD, "c.walls", status=2))


class ScaffoldOfTheFirstRelease(FolderCase):
    """The project is as `new-stage` of 0.1.0 wrote it, and the hashes are from that version."""

    @classmethod
    def setUpClass(cls):
        cls.project = built(cls, "scaffold_0_1")

    def test_its_own_tests_pass(self):
        self.assertIn("0 tests failed out of 2", run("ctest", cwd=self.project / "build"))

    def test_it_makes_the_same_maps_and_they_are_right(self):
        for blocks in ["false", "true"]:
            words = [
                self.project / "lava_pools.yaml",
                f"--plugin={self.project}/build/lava_pools",
                f"--set=lava_pools.blocks={blocks}",
            ]
            self.assertEqual(
                self.call(PROGRAM, "generate", *words, "--seeds=1..20", "--format=hash"),
                (self.project / f"blocks_{blocks}.hash").read_text(),
            )
            self.assertIn("is fine", self.call(PROGRAM, "check", *words, "--seeds=1..500"))


if __name__ == "__main__":
    unittest.main()
