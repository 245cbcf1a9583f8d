import functools
import json
import os
import pty
import re
import resource
import signal
import subprocess
import termios
import time
import unittest

from program import CONFIGS, PROGRAM, ROOT, ProgramTest


def capped(limit, value):
    return lambda: resource.setrlimit(limit, (value, value))


class Generate(ProgramTest):
    def on_terminal(self, *words, **environment):
        reader, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (40, 120))
        environment = {"TERM": "xterm", **environment}
        streams = {"stdout": terminal, "stderr": terminal}
        self.enterContext(subprocess.Popen([PROGRAM, *words], env=environment, **streams))
        os.close(terminal)
        shown = b""
        try:
            while block := os.read(reader, 65536):
                shown += block
        except OSError:
            pass  # The program has closed its end.
        os.close(reader)
        return shown.decode()

    def test_ascii_is_plain_in_a_pipe_and_drawn_on_a_terminal(self):
        self.assertRegex(self.mapstage("generate", "--seed", 7), r"^([#.=o^TEP]{47}\n){24}$")
        self.assertRegex(self.on_terminal("generate", "--seed", "7"), "\x1b\\[38.*═")
        plain = self.on_terminal("generate", "--seed", "7", NO_COLOR="1")
        self.assertIn("═", plain)
        self.assertNotIn("\x1b", plain)

    def test_a_long_range_shows_progress_on_a_terminal(self):
        shown = self.on_terminal("generate", "--seeds", "1..200000", "-f", "hash", "-o", os.devnull)
        self.assertIn("maps/s", shown)

    def test_a_fresh_seed_is_reported_and_repeats_the_map(self):
        done = subprocess.run([PROGRAM, "generate"], capture_output=True, text=True)
        seed = re.search(r"--seed (\d+)", done.stderr)[1]
        self.assertEqual(self.mapstage("generate", "--seed", seed), done.stdout)

    def test_the_seed_of_the_config_counts_unless_one_is_given(self):
        (self.folder / "关卡 a.yaml").write_text("extends: classic\nseed: oak tree\n")
        self.assertRegex(self.mapstage("generate", "关卡 a.yaml", "-f", "hash"), "^oak tree ")
        self.assertRegex(self.mapstage("generate", "关卡 a.yaml", "-f", "hash", "-s", 3), "^3 ")

    def test_output_is_in_seed_order_whatever_the_jobs(self):
        words = ["generate", "--seeds", "10..3000", "--format", "hash", "--jobs"]
        lines = self.mapstage(*words, 1).splitlines()
        self.assertEqual([int(line.split()[0]) for line in lines], list(range(10, 3001)))
        self.assertEqual(self.mapstage(*words, 5).splitlines(), lines)
        self.assertEqual(self.mapstage("generate", "-s", 77, "-f", "hash").strip(), lines[67])

    def test_several_outputs_and_the_seed_in_a_name(self):
        self.mapstage("generate", "--seeds", "1..2", "-o", "m/{seed}.PNG", "-o", "all.json")
        self.mapstage("generate", "--seed", "../up", "-o", "m/{seed}.txt")
        self.assertEqual(self.files(), ["all.json", "m/.._up.txt", "m/1.PNG", "m/2.PNG"])
        lines = (self.folder / "all.json").read_text().splitlines()
        self.assertEqual([json.loads(line)["seed"] for line in lines], ["1", "2"])

    def test_convert_keeps_every_layer(self):
        for config in CONFIGS:
            self.mapstage("generate", config, "--seed", 4, "-o", "a.json", "-o", "a.png")
            self.mapstage("convert", "a.json", "-o", "b.json", "-o", "b.png")
            for kind in "json", "png":
                first, second = ((self.folder / f"{x}.{kind}").read_bytes() for x in "ab")
                self.assertTrue(first == second, f"{config} as {kind}")
            made = self.mapstage("generate", config, "--seed", 4, "-f", "hash")
            self.assertEqual(self.mapstage("convert", "a.json", "-f", "hash"), made)

    def test_a_stored_map_opens_whatever_blanks_its_seed_has(self):
        stored = json.loads(self.mapstage("generate", "--seed", " 7", "-f", "json"))
        made = self.mapstage("generate", "--seed", 7, "-f", "hash").split()[-1]
        for seed in " 7", " ":
            (self.folder / "a.json").write_text(json.dumps({**stored, "seed": seed}))
            self.assertEqual(self.mapstage("convert", "a.json", "-f", "hash").split()[-1], made)

    def test_convert_uses_the_tileset_that_the_map_was_made_with(self):
        art = self.folder / "art.yaml"
        art.write_bytes((ROOT / "configs/tilesets/battle_tank.yaml").read_bytes())
        self.mapstage("generate", "--tileset", "art.yaml", "-o", "a.json", "-o", "a.tscn")
        scene = self.mapstage("convert", "a.json", "-f", "tscn")
        self.assertTrue(scene == (self.folder / "a.tscn").read_text())
        art.unlink()
        self.assertIn("give --tileset", self.mapstage("convert", "a.json", "-f", "tscn", status=2))
        self.mapstage("convert", "a.json", "-f", "hash")

    def test_check_warns_of_a_tileset_that_only_godot_may_know(self):
        (self.folder / "art.yaml").write_text("tiles: {road: {like: dirt_path}}")
        for tileset, cause in ("art.yaml", "dirt_path"), ("res://art.yaml", "res://art.yaml"):
            words = [PROGRAM, "check", "classic", "--tileset", tileset]
            done = subprocess.run(
                words, cwd=self.folder, capture_output=True, text=True, check=True
            )
            self.assertRegex(done.stderr, f"^warning: .*{cause}")

    def test_trace_saves_a_different_picture_after_every_stage(self):
        self.mapstage("generate", "--seed", 1, "--trace", "steps")
        self.assertEqual(len({path.read_bytes() for path in self.folder.glob("steps/*.png")}), 10)
        self.assertRegex((self.folder / "steps/times.txt").read_text(), r"05_road.png +[\d.]+ µs")
        self.assertIn("needs a folder", self.mapstage("generate", "--trace", "", status=2))

    def test_mistakes_name_their_cause_and_set_the_status(self):
        for status, words, message in [
            (2, "genrate", "did you mean generate?"),
            (2, "generate --sed 1", "did you mean --seed?"),
            (2, "generate a b", "does not expect b"),
            (2, "generate none.yaml", "cannot read none.yaml"),
            (2, "generate .", "it is a folder"),
            (2, "generate /dev/zero", "limit of 1 MiB"),
            (2, "generate --seeds 9..1", "runs backwards"),
            (2, "generate --seeds 1..2 --seed 1", "not both"),
            (2, "generate --seeds 1..2 -o a.png", "put {seed} in its name"),
            (2, "generate -o a.jsn", "did you mean .json?"),
            (2, "generate --jobs 0", "from 1 to 1024"),
            (2, "generate --set parameters.size=[99999,9]", "1 to 16384"),
            (2, "check", "needs CONFIG"),
            (2, "check classic --set road.use=road_aster", "did you mean road_astar?"),
            (2, "check classic --tileset none.yaml", "cannot read none.yaml"),
            (2, "manual --format csh", "--format: unknown choice csh"),
            (2, "convert none.json", "cannot read none.json"),
            (2, "stages tower", "did you mean towers?"),
            (1, "generate -s 1 --set towers.count=500", "seed 1: towers: there is room"),
            (1, "generate -s 1 -f json -o /dev/full", "No space left"),
        ]:
            self.assertIn(message, self.mapstage(*words.split(), status=status))
        self.assertEqual(self.files(), [])


class NothingIsLost(ProgramTest):
    ENDLESS = "generate --seeds 1..999999999 -f hash -o a.json"
    # It cannot finish before its standard output is read.
    LARGE = "generate -s 1 --set parameters.size=[2048,2048] -o a.json -o -"

    def setUp(self):
        super().setUp()
        self.old = self.folder / "a.json"
        self.old.write_text("mine")

    def assert_untouched(self):
        self.assertEqual((self.files(), self.old.read_text()), (["a.json"], "mine"))

    def test_a_seed_that_fails_midway(self):
        words = ["--seeds", "1..900", "--set", "patrol.points=55", "-o", "a.json"]
        self.assertRegex(self.mapstage("generate", *words, status=1), r"seed \d\d+: patrol")
        self.assert_untouched()

    def test_a_disk_that_fills(self):
        full = capped(resource.RLIMIT_FSIZE, 5000)
        message = self.mapstage("generate", "-o", "a.json", status=1, preexec_fn=full)
        self.assertIn("cannot write a.json", message)
        self.assert_untouched()

    def test_a_second_output_that_cannot_be_written(self):
        self.mapstage("generate", "-o", "a.json", "-o", "a.json/b.png", status=1)
        self.assert_untouched()

    def test_a_read_only_folder(self):
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        # Root may write anywhere, until it gives that right up.
        drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        words = [*drop, PROGRAM, "generate", "-o", "a.json"]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write a.json: Permission denied", done.stderr)
        self.assert_untouched()

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        words = ["--seeds", "1..999999999", "-o", "-", "-o", "a.json"]
        self.assertIn("Broken pipe", self.mapstage("generate", *words, status=1, stdout=writer))
        os.close(writer)
        self.assert_untouched()

    def test_too_little_memory(self):
        words = ["--set", "parameters.size=[16384, 16384]", "-o", "a.json"]
        small = capped(resource.RLIMIT_AS, 200 << 20)
        self.assertIn("memory", self.mapstage("generate", *words, status=1, preexec_fn=small))
        self.assert_untouched()

    def stopped_in_mid_write(self, words, how, **options):
        """Returns the exit status."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, **options}
        with subprocess.Popen([PROGRAM, *words.split()], **options) as process:
            while len(self.files()) < 2 and process.poll() is None:
                time.sleep(0.001)
            process.send_signal(how)
            process.communicate()
        return process.returncode

    def test_a_kill(self):
        self.stopped_in_mid_write(self.ENDLESS, signal.SIGKILL)
        self.assertEqual(self.old.read_text(), "mine")

    def test_an_interrupt(self):
        self.assertEqual(self.stopped_in_mid_write(self.ENDLESS, signal.SIGINT), 130)
        self.assert_untouched()

    def test_a_signal_while_one_large_map_is_written(self):
        for how in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            heeded = functools.partial(signal.signal, how, signal.SIG_DFL)
            self.assertEqual(self.stopped_in_mid_write(self.LARGE, how, preexec_fn=heeded), -how)
            self.assert_untouched()

    def test_a_hang_up_in_a_long_run(self):
        heeded = functools.partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
        for words in self.ENDLESS, "search --seeds 1..999999999 --maximize turns -o a.json":
            status = self.stopped_in_mid_write(words, signal.SIGHUP, preexec_fn=heeded)
            self.assertEqual(status, -signal.SIGHUP)
            self.assert_untouched()

    def test_a_run_under_nohup_goes_on(self):
        nohup = functools.partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)
        self.assertEqual(self.stopped_in_mid_write(self.LARGE, signal.SIGHUP, preexec_fn=nohup), 0)
        self.assertGreater(self.old.stat().st_size, 2048 * 2048)

    def test_a_link_and_its_file_s_mode_survive(self):
        self.old.chmod(0o600)
        (self.folder / "link.json").symlink_to("a.json")
        self.mapstage("generate", "--seed", 1, "-o", "link.json")
        self.assertEqual(json.loads(self.old.read_text())["seed"], "1")
        self.assertEqual(self.old.stat().st_mode & 0o777, 0o600)


class InputsAreKept(ProgramTest):
    def test_no_output_replaces_a_file_that_the_run_reads(self):
        self.mapstage("generate", "-s", 1, "-o", "7.tmx", "-o", "map.json", "-o", "art.png")
        self.mapstage("generate", "-s", 1, "--trace", "steps")
        for name, text in {
            "load.yaml": "stages: [{use: load, file: 7.tmx}]",
            "grid.txt": "E.P",
            "base.json": '{"extends": "classic"}',
            "level.yaml": "extends: base.json",
            "art.json": '{"atlases": [{"image": "art.png"}], "fallback": [0, 0]}',
            "traced.yaml": "{atlases: [{image: steps/02_grass.png}], fallback: [0, 0]}",
        }.items():
            (self.folder / name).write_text(text)
        (self.folder / "soft.tmx").symlink_to("7.tmx")
        (self.folder / "hard.tmx").hardlink_to(self.folder / "7.tmx")
        (self.folder / "here").symlink_to(".")
        spellings = "7.tmx ./7.tmx new/../7.tmx soft.tmx hard.tmx here/7.tmx {seed}.tmx".split()

        def contents():
            return {name: (self.folder / name).read_bytes() for name in self.files()}

        before = contents()
        for words in [
            *(f"generate load.yaml -s 7 -o other.txt -o {name}" for name in spellings),
            "generate load.yaml --seeds 7..8 -o {seed}.tmx",
            "generate load.yaml --set load.file=soft.tmx -o 7.tmx",
            f"generate load.yaml -f json -o {next(self.folder.glob('*.tsx')).name}",
            "generate load.yaml --set load.file=grid.txt -o grid.txt",
            "generate base.json -o base.json",
            "generate level.yaml -o base.json",
            "generate --tileset art.json -o art.json",
            "generate --tileset art.json -o art.png",
            "generate --tileset traced.yaml --trace steps",
            "convert map.json -o map.json",
            "convert map.json --tileset art.json -o art.png",
            "search base.json --seeds 1..2 -o base.json",
            "search --seeds 1..2 --tileset art.json -o art.png",
            "bench level.yaml --seeds 1..2 -o base.json",
            "bench load.yaml --seeds 1..2 --vary load.file=7.tmx,grid.txt -o grid.txt",
        ]:
            with self.subTest(words):
                self.assertIn("which this run reads", self.mapstage(*words.split(), status=2))
                self.assertTrue(contents() == before)


unittest.main()
