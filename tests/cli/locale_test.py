"""No locale changes a map, a file or a message: neither the program's, nor a host's that adopts it.

Turkish has a decimal comma, a point between thousands, and an I whose lower case is not i.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import CONFIGS, PROGRAM

HOST = Path(os.environ["MAPSTAGE_BUILD"]) / "tests/cli/locale_host.so"
GREETING = b"This host writes 0,5 and 1.234,5\n"
FORMATS = ["txt", "json", "png", "tmx", "tmj", "tscn"]

FILES = {
    "level.yaml": """
extends: battle_tank
STAGES:
  - {ID: parameters, SIZE: [1200, 22]}
  - {id: stones, spread: 0.125, clusters: 1500}
  - {id: trees, USE: ITEMS, spread: "2.5e-1"}
  - {use: waves}
REQUIRE: [coverage >= 0.015]
""",
    "art.yaml": """
atlases: [{image: art.png, tile_size: 15}]
tiles:
  grass: {tiles: [{at: [0, 0], weight: 0.25}, {at: [1, 0], weight: 1.5}]}
fallback: [2, 0]
""",
    "drawn.tmx": """\
<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="art.png" width="64" height="16"/><tile id="0" type="GRASS" probability="0.25"/>
 </tileset>
 <layer name="ground" width="3" height="1" opacity="0.75"><data encoding="csv">1,1,2</data></layer>
 <objectgroup name="things">
  <object name="chest" x="15.75" y="8.5"><point/>
   <properties><property name="luck" type="float" value="1234.625"/></properties></object>
  <object name="room" x="0.5" y="0" width="31.5" height="15.5"/>
  <object name="way" x="0.75" y="8"><polyline points="0,0 15.5,0.25"/></object>
 </objectgroup>
</map>""",
}


def written(name):
    return " ".join(f"-o {name}.{extension}" for extension in FORMATS)


def loading(file):
    return f"generate --seed 1 --set load.file={file} load.yaml {written(file + '.again')}"


RUNS = [
    *(f"generate {name} --seed 123456 --metrics all {written(name)}" for name in CONFIGS),
    f"generate level.yaml --seed 1234 --metrics all -f hash -o - {written('level')}",
    f"generate --seed 1 --tileset art.yaml {written('own')}",
    "convert level.json -o converted.json",
    *map(loading, ["drawn.tmx", "drawn.tmx.again.tmj", "drawn.tmx.again.json", "own.tmx"]),
    "search --seeds 1000..1200 --where detour>=1.25 --maximize coverage -o s.json -o s.csv",
    "stages --schema",
    "stages cellular",
]
MISTAKES = [
    "check classic --set stones.spread=1.5",
    "check classic --set stones.spread=0,5",
    "check classic --set parameters.size=[99999,1]",
]


class Locale(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", cls.scratch / "tr"], check=True)
        cls.turkish = {"LOCPATH": str(cls.scratch), "LC_ALL": "tr"}
        cls.expected = cls.results({"LC_ALL": "C"})

    @classmethod
    def results(cls, variables, greeting=b""):
        """What each run prints, and each file that they leave."""
        folder = cls.scratch / "work"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, text in {**FILES, "load.yaml": "stages: [{use: load}]"}.items():
            (folder / name).write_text(text)
        shutil.copy(
            Path(__file__).parents[2] / "configs/tilesets/builtin/plain.png", folder / "art.png"
        )

        def run(line, status):
            words = [PROGRAM, *line.split()]
            done = subprocess.run(words, cwd=folder, env=variables, capture_output=True)
            assert done.returncode == status and done.stderr.startswith(greeting), done
            return done.stdout + done.stderr.removeprefix(greeting)

        printed = {line: run(line, 2 if line in MISTAKES else 0) for line in RUNS + MISTAKES}
        # Only its times may differ, and so it is judged by its charts.
        page = run("bench --seeds 1000..1100 --format html", 0)
        printed["bench"] = re.findall(rb"<svg.*?</svg>", page)
        assert printed["bench"]
        return printed | {path.name: path.read_bytes() for path in folder.iterdir()}

    def assert_as_expected(self, results):
        self.assertEqual(results.keys(), self.expected.keys())
        self.assertEqual([key for key in results if results[key] != self.expected[key]], [])

    def test_the_fractions_arrive(self):
        self.assertIn(b'"luck":1234.625', self.expected["drawn.tmx.again.tmj.again.json"])
        self.assertIn(b'probability="0.25"', b"".join(self.tilesets()))

    def tilesets(self):
        return [data for name, data in self.expected.items() if name.endswith((".tsx", ".tmx"))]

    def test_the_program(self):
        self.assert_as_expected(self.results(self.turkish))

    def test_a_host_that_adopts_the_locale(self):
        self.assert_as_expected(self.results(self.turkish | {"LD_PRELOAD": str(HOST)}, GREETING))


unittest.main()
