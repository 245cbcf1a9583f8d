"""Runs every example in the README, the manual and --help.

A page is followed from top to bottom, in a folder of its own that looks like a built checkout.

  sh         Every command must succeed.
  console    Each `$ COMMAND` must print the lines below it, white space aside. `…` is any text.
  diagram    Is not run.
  any other  Is a file, named by a comment on its first line. A file of the project must be quoted
             exactly. Another is saved, and a command of the page or its Godot suite must name it
             or its folder. A config that nothing names is generated.
"""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from manual import FENCED, PAGES, Block, blocks, save
from outsider import ALONE, BUILD, toolchain
from program import PROGRAM, ROOT, ProgramTest

# What runs the scripts of a page in Godot, by the first word of the page's name.
GODOT_SUITES = {
    "godot": ROOT / "tests/godot/project/suites/manual.gd",
    "tutorial": ROOT / "tests/docs/tutorial_game.gd",
}
PRELUDE = """
set -e -o pipefail
# The build tree is ready, and these tests are running: ./dev does all but build and start them.
./dev() (
  cmake() { :; }; ctest() { :; }; dpkg-query() { echo installed; }
  export -f cmake ctest dpkg-query
  bash dev "$@"
)
# So is the Python module, for the Python that runs these tests.
pip() { :; }
python3() { PYTHONPATH=build/python "$TEST_PYTHON" -B "$@"; }
# The preview serves until it is stopped, so its address is all that is waited for.
mapstage() {
  if [ "$1" != preview ]; then command mapstage "$@"; return; fi
  coproc { exec "$MAPSTAGE" "${@/#8080/0}" $([[ $* = *--port* ]] || echo --port 0) 2>&1; }
  local server=$COPROC_PID
  grep -m 1 http://127.0.0.1 <&"${COPROC[0]}" && kill "$server"
}
"""


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "dev", self.folder)
        for folder in ROOT / "docs", ROOT / "framework", ROOT / "stages":
            (self.folder / folder.name).symlink_to(folder)
        (self.folder / "build").symlink_to(BUILD)
        # The reader's own art.
        shutil.copy(ROOT / "configs/tilesets/builtin/plain.png", self.folder / "outdoor.png")
        shutil.copy(Path(__file__).parent / "outdoor.tsx", self.folder)

    def shell(self, script, succeeds=True):
        lock = ALONE if "--install" in script else []
        variables = {
            **toolchain(),
            "PATH": f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}",
            "TEST_PYTHON": sys.executable,
            "HOME": str(self.folder),
            "mapstage_ROOT": str(BUILD),
        }
        done = subprocess.run(
            [*lock, "bash", "-c", PRELUDE + script],
            cwd=self.folder,
            env={**os.environ, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        self.assertEqual(done.returncode == 0, succeeds, f"{script}\n{done.stdout}")
        return done.stdout

    def transcript(self, text):
        self.assertRegex(text, r"^\$ ")
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            printed = self.shell(command, succeeds=not shown.startswith("error:"))
            pattern = ".*".join(map(re.escape, "".join(shown.split()).split("…")))
            same = re.fullmatch(pattern, "".join(printed.split()))
            self.assertTrue(same, f"{command}\n{printed[:4000]}")

    def file(self, block, users):
        self.assertTrue(block.name, f"no test takes this block:\n{block.text}")
        if (ROOT / block.name).is_file():
            quoted = block.text.partition("\n")[2]
            self.assertEqual(quoted, (ROOT / block.name).read_text(encoding="utf-8"))
            return
        save(block, self.folder)
        if not re.search(rf"\b{re.escape(Path(block.name).parts[0])}\b", users):
            self.assertEqual(block.language, "yaml", f"no test takes {block.name}")
            self.mapstage("generate", block.name, "--seed", 1)

    def follow(self, examples, users=""):
        users += "".join(block.text for block in examples if block.language in ("sh", "console"))
        for block in examples:
            if block.language == "sh":
                self.shell(block.text)
            elif block.language == "console":
                self.transcript(block.text)
            elif block.language != "diagram":
                self.file(block, users)

    def test_pages(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                self.assertNotRegex(prose(page), r"```|~~~|\n\n    ", "a block that is not read")
                suite = GODOT_SUITES.get(page.stem.partition("-")[0])
                users = suite.read_text(encoding="utf-8") if suite else ""
                self.follow(list(blocks(page)), users)

    def test_a_wrong_example_fails(self):
        for block in [
            Block("text", None, "mapstage generate\n"),
            Block("gdscript", "unused.gd", "extends Node\n"),
            Block("yaml", "wrong.yaml", "stages: [{use: grss}]\n"),
            Block("cpp", "stages/example/src/plugin.cpp", "//\nout of date\n"),
            Block("sh", None, "mapstage generate --sed 7\nmapstage stages\n"),
            Block("sh", None, "./dev rnu\n"),
            Block("sh", None, "mapstage preview missing.yaml\n"),
            Block("console", None, "$ mapstage generate --seed 7 --format hash\n8 …\n"),
        ]:
            with self.subTest(block.text), self.assertRaises(AssertionError):
                self.follow([block])

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            text = re.sub(r"`.*?`", "", prose(page))
            for path, anchor in re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)[^)]*\)", text):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page.name)

    def test_dev_has_the_commands_that_the_text_names(self):
        commands = re.findall(r"^  (\w+)", self.shell("./dev help"), re.M)
        for page in PAGES:
            for command in re.findall(r"`\./dev (\w+)", prose(page)):
                self.assertIn(command, [*commands, "help"], page.name)

    def test_help(self):
        self.mapstage("generate", "--seed", 1, "-o", "level.json")
        (self.folder / "level.yaml").write_text("extends: battle_tank")
        commands = self.mapstage("--help").split("Commands:")[1].split("Options:")[0]
        for command in re.findall(r"^  ([a-z-]+) ", commands, re.M):
            examples = re.findall(r"^  (mapstage .*)", self.mapstage(command, "--help"), re.M)
            self.assertTrue(examples, command)
            for line in examples:
                with self.subTest(line):
                    self.shell(line)


unittest.main()
