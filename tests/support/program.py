"""Running the program in a scratch folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["MAPSTAGE"]
ROOT = Path(__file__).resolve().parents[2]
CONFIGS = sorted(path.stem for path in (ROOT / "configs").glob("*.yaml"))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def mapstage(self, *words, status=0, **options):
        """Returns standard output, or standard error where the run is meant to fail."""
        options = {"stdout": subprocess.PIPE, "timeout": 120, **options}
        done = subprocess.run(
            [PROGRAM, *map(str, words)],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self.assertEqual(done.returncode, status, f"{words}\n{done.stderr}")
        return done.stdout if status == 0 else done.stderr

    def files(self):
        paths = self.folder.rglob("*")
        return sorted(str(path.relative_to(self.folder)) for path in paths if path.is_file())
