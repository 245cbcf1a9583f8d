"""The tutorial's level can be played in the real Godot."""

import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from manual import save_files
from outsider import run
from program import ROOT, ProgramTest

SKIPPED = 77


class Tutorial(ProgramTest):
    def test_the_player_is_stopped_by_the_sea_and_crosses_the_bridges(self):
        save_files("tutorial.md", self.folder)
        self.mapstage("generate", "level.yaml", "--seed", 6, "-o", "level.tscn")
        (self.folder / "project.godot").write_text("config_version=5\n")
        shutil.copy(Path(__file__).parent / "tutorial_game.gd", self.folder)
        home = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("DATA", "CONFIG", "CACHE")}
        options = "--headless --fixed-fps 60 --quit-after 5000 --script tutorial_game.gd"
        said = run(GODOT, *options.split(), cwd=self.folder, **home)
        self.assertRegex(said, r"(A (crab|pirate) waits at .*\n){8}")
        self.assertIn("stopped by the sea: true\nreached the enemy: true", said)


found = subprocess.run(ROOT / "framework/godot/scripts/find_godot.sh", stdout=subprocess.PIPE)
if found.returncode == SKIPPED:
    sys.exit(SKIPPED)
found.check_returncode()
GODOT = found.stdout.decode().strip()
unittest.main()
