"""The completion scripts, each in its real shell on a terminal, by pressing Tab."""

import os
import pty
import re
import select
import subprocess
import unittest

from program import ProgramTest

# What is typed, and the line after one Tab.
CASES = [
    ("gen", "generate"),
    ("--ver", "--version"),
    ("generate --tr", "generate --trace"),
    ("search --diverse --max", "search --diverse --maximize"),
    ("search --diverse dun", "search --diverse dungeon"),
    ("check cl", "check classic"),
    ("check lev", "check level.yaml"),
    ("check --tileset lev", "check --tileset level.yaml"),
    ("check --tileset cl", "check --tileset cl"),
    ("generate -o lev", "generate -o level.yaml"),
    ("generate --format ts", "generate --format tscn"),
    ("generate --format=ts", "generate --format=tscn"),
    ("bench -f h", "bench -f html"),
    ("stages tow", "stages towers"),
    ("generate --trace stages scat", "generate --trace stages scat"),
    ("convert --he", "convert --help"),
]


class Completion(ProgramTest):
    def completes(self, shell, options, setup):
        """`setup` loads the script, and defines a `mapstage` that shows its words in <<>>."""
        (self.folder / "level.yaml").touch()
        (self.folder / "_mapstage").write_text(self.mapstage("manual", "--format", shell))
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TERM": "vt100"}
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        words = ["setsid", "--ctty", shell, *options]
        process = subprocess.Popen(words, cwd=self.folder, env=environment, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(terminal)

        def run(keys):
            os.write(keyboard, keys.encode() + b"\n")
            shown = b""
            while not (ran := re.search(rb"<<([^%]*?)>>", shown)):
                self.assertTrue(select.select([keyboard], [], [], 30)[0], shown)
                shown += os.read(keyboard, 4096)
            return ran[1].decode()

        self.assertEqual(run(f"{setup}; mapstage ready"), "ready")
        for typed, completed in CASES:
            with self.subTest(typed):
                self.assertEqual(run(f"mapstage {typed}\t"), completed)

    def test_bash(self):
        setup = "mapstage() { printf '\\74\\74%s>>' \"$*\"; }; source _mapstage"
        self.completes("bash", ["--norc"], setup)

    def test_zsh(self):
        setup = "mapstage() { printf '\\74\\74%s>>' \"$*\" }; fpath=(~ $fpath); autoload compinit"
        self.completes("zsh", ["--no-rcs"], setup + "; compinit -u -D")

    def test_fish(self):
        setup = "function mapstage; printf '\\74\\74%s>>' \"$argv\"; end; source _mapstage"
        self.completes("fish", ["--no-config"], setup)


unittest.main()
