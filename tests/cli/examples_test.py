"""Runs the examples in the README, the docs and --help.

In a page, a ```yaml block that is a config is checked and run, and one whose first line is
`# NAME` is saved under that name. Lines of a ```sh block that start with `mapstage` are run, in
page order, in one scratch folder.
"""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Examples(ProgramTest):
    def shell(self, line):
        path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
        # The preview serves until it is stopped, and must still be doing so after a second.
        serves = re.match(r"mapstage preview\b", line)
        if serves:
            line = "timeout 1 " + re.sub(r"\s+#.*| --port \d+", "", line) + " --port 0"
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            timeout=300,
        )
        self.assertEqual(done.returncode, 124 if serves else 0, f"{line}\n{done.stderr.decode()}")

    def run_page(self, text):
        count = 0
        for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
            named = re.match(r"# ([\w./-]+\.\w+)\n", block)
            if named and language != "sh":
                (self.folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / named[1]).write_text(block)
            if language == "yaml" and re.search(r"^(stages|extends):", block, re.M):
                name = named[1] if named else "example.yaml"
                (self.folder / name).write_text(block)
                self.mapstage("generate", name, "--seed", 1)
                count += 1
            for line in block.replace("\\\n", "").splitlines() if language == "sh" else []:
                if line.startswith("mapstage "):
                    self.shell(line)
                    count += 1
        return count

    def test_pages(self):
        count = 0
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                shutil.copytree(ROOT / "configs", self.folder / "configs")
                count += self.run_page(page.read_text())
        self.assertGreater(count, 20)

    def test_links_lead_to_files(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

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
