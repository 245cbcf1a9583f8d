"""The Godot add-on in the real engine: a running game, the editor, an export and the demo."""

import ctypes
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from manual import save_files

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
SCRIPTS = TOP / "framework/godot/scripts"
BUILD = Path(os.environ["MAPSTAGE_BUILD"])
SKIPPED = 77


def run(*command, **options):
    """A command's messages and output together. It must succeed."""
    result = subprocess.run(
        [str(part) for part in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=options.pop("timeout", 120),
        **options,
    )
    if result.returncode != 0:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{result.stdout}")
    return result.stdout


def located(*command):
    """The path that a script prints, or None where it cannot be had off Debian."""
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if result.returncode == SKIPPED:
        return None
    result.check_returncode()
    return Path(result.stdout.strip())


def in_editor(suite):
    """Has a test start with a suite in the editor."""

    def decorate(test):
        @functools.wraps(test)
        def run_both(self):
            self.assert_passed(self.editor_outputs()[suite], self.project / f"suites/{suite}.gd")
            test(self)

        run_both.editor_suite = suite
        return run_both

    return decorate


class Addon(unittest.TestCase):
    # Those of the tests that are to run. The editor is slow to start, so it runs them all at once.
    editor_suites = set()

    def __init__(self, name):
        super().__init__(name)
        if suite := getattr(getattr(self, name), "editor_suite", None):
            self.editor_suites.add(suite)

    @classmethod
    def setUpClass(cls):
        run("cmake", "--build", BUILD, "--target", "mapstage_godot", timeout=900)
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name).resolve()
        cls.env = os.environ | {
            f"XDG_{kind}_HOME": str(cls.folder / "home") for kind in ("DATA", "CONFIG", "CACHE")
        }

        cls.project = cls.folder / "my 游戏"
        shutil.copytree(HERE / "project", cls.project, ignore=shutil.ignore_patterns("demo.gd"))
        shutil.copy(TOP / "tests/benchmarks/baseline/tank_tileset.gd", cls.project)
        shutil.copy(BUILD / "tests/godot/godot_test_plugin.so", cls.project / "flags.so")
        shutil.copytree(TOP / "configs/samples", cls.project / "town/samples")
        shutil.copy(TOP / "configs/wfc_town.yaml", cls.project / "town")
        for name in ("plain", "outside", "own"):
            shutil.copy(TOP / "configs/tilesets/builtin/plain.png", cls.project / f"art/{name}.png")
        for page in sorted((TOP / "docs").glob("godot*.md")):
            save_files(page.name, cls.project / "manual")

        generate = [os.environ["MAPSTAGE"], "generate", "--seed", "7"]
        kinds = ("json", "hash", "tscn", "tmx")
        run(*generate, *(f"-o{cls.project}/expected.{kind}" for kind in kinds))
        configs = [path.stem for path in (TOP / "configs").glob("*.yaml")]
        hashes = {name: run(*generate, name, "--format", "hash") for name in configs}
        (cls.project / "hashes.json").write_text(json.dumps(hashes))
        cls.addons = cls.folder / "addons"
        run(SCRIPTS / "assemble.sh", cls.folder, BUILD / "godot/mapstage_godot.so")
        cls.install(cls.project)

    @classmethod
    def install(cls, project):
        shutil.copytree(cls.addons, project / "addons", dirs_exist_ok=True)
        output = run(SCRIPTS / "import.sh", GODOT, project, env=cls.env)
        if "ERROR" in output:
            raise AssertionError(f"the first import complained:\n{output}")

    @classmethod
    def godot(cls, *arguments, project=None):
        path = project or cls.project
        return run(GODOT, "--headless", "--path", path, *arguments, env=cls.env, timeout=300)

    @classmethod
    @functools.cache
    def editor_outputs(cls):
        """By suite. Each has what the editor said as it started, and the last also its end."""
        # The suite "editor" ends by closing it in the middle of a map.
        suites = sorted(cls.editor_suites, key=lambda suite: (suite == "editor", suite))
        start, *parts = re.split(r"(?m)^suite \w+$", cls.godot("--editor", "--", *suites))
        return {suite: start + part for suite, part in zip(suites, parts, strict=True)}

    def assert_passed(self, output, script):
        """Each test_ function of the script passed, and the engine had no complaint of its own."""
        expected = re.findall(r"^func (test_\w+)", script.read_text(), re.MULTILINE)
        self.assertTrue(expected)
        output = re.sub(r"(?m)^loaded .*\n", "", output)
        self.assertEqual(re.findall(r"^passed (\w+)", output, re.MULTILINE), expected, output)
        complaints = r"(?m)^(?:SCRIPT )?(?:ERROR|WARNING): (?!Mapstage: |.*on_purpose).*"
        self.assertEqual(re.findall(complaints, output), [], output)

    def suite(self, name):
        output = self.godot("--", name)
        self.assert_passed(output, self.project / f"suites/{name}.gd")

    def test_node(self):
        self.suite("node")

    def test_tiles(self):
        self.suite("tiles")

    def test_large_and_isometric_tiles(self):
        self.suite("shapes")

    def test_terrains_and_planes(self):
        self.suite("terrains")

    @in_editor("drawings")
    def test_scenes_and_tile_sets_as_drawings(self):
        self.suite("drawings")

    def test_threads_and_navigation(self):
        self.suite("frames")

    def test_changing_saving_and_walking(self):
        self.suite("game")

    def test_worlds(self):
        self.suite("worlds")

    def test_changes_in_worlds(self):
        self.suite("world_changes")

    def test_stages_and_plugins(self):
        self.suite("extending")

    def test_the_manuals_examples(self):
        self.suite("manual")

    def test_markers_picked_tiles_and_kept_cells(self):
        self.suite("designed")

    @in_editor("editor")
    def test_editor(self):
        pass

    @in_editor("world_editor")
    def test_the_preview_of_a_world(self):
        pass

    @in_editor("inspector")
    def test_inspector(self):
        pass

    @in_editor("keeping")
    def test_painting_and_locking(self):
        self.suite("kept")

    @in_editor("baking")
    def test_a_baked_level_needs_no_add_on(self):
        bare = self.folder / "bare"
        shutil.copytree(self.project / "mapstage_art", bare / "mapstage_art")
        (bare / "suites").mkdir()
        for name in ("baked.t*", "guard.*", "run.*", "suite.gd", "suites/baked.gd"):
            for path in self.project.glob(name):
                shutil.copy(path, bare / path.relative_to(self.project))
        # Another name gives it another user:// folder.
        (bare / "project.godot").write_text('[application]\nconfig/name="Bare"\n')
        output = self.godot("run.tscn", "--", "baked", project=bare)
        self.assert_passed(output, bare / "suites/baked.gd")

    def export(self, preset):
        """The game's folder, the template's, and a function that runs a suite in the game."""
        fetch = 'source "$0"; unpack_unstable godot-template-release'
        template = located("bash", "-c", fetch, SCRIPTS / "unstable.sh")
        if template is None:
            self.skipTest("the export template comes from Debian")
        binary = template / "root/usr/bin/godot-template-release"
        presets = self.project / "export_presets.cfg"
        presets.write_text(presets.read_text().replace("TEMPLATE", str(binary)))
        game = self.folder / preset
        game.mkdir()
        output = self.godot("--export-release", preset, game / "game.bin")
        self.assertNotRegex(output, "ERROR: Mapstage: .*library")
        self.assertNotIn(b"not for players", (game / "game.pck").read_bytes())
        self.assertNotIn("autoload", (self.project / "project.godot").read_text())

        # The template needs its own loader, and Godot looks for a pack named after that.
        shutil.copy(template / "loader", game / "game")
        libraries = (template / "library-path").read_text().strip()
        start = [game / "game", "--inhibit-cache", "--library-path", libraries, game / "game.bin"]

        def play(suite):
            output = run(*start, "--headless", "--", suite, env=self.env, cwd="/")
            self.assert_passed(output, self.project / f"suites/{suite}.gd")
            return output

        return game, template, play

    def test_an_export_of_selected_scenes_runs(self):
        _, _, play = self.export("Selected")
        play("selected")

    @in_editor("keeping")
    def test_exported_game_needs_nothing_from_this_machine(self):
        game, template, play = self.export("Linux")
        play("kept")
        play("selected")
        loaded = set(re.findall(r"^loaded (.*)", play("exported"), re.MULTILINE))
        self.assertIn(str(game / "mapstage_godot.so"), loaded)
        for path in loaded:
            self.assertTrue(path.startswith((str(self.folder), str(template.resolve()))), path)

        # The template's folder has some of the same libraries, which a player may lack.
        for name, path in re.findall(r"(\S+) => (\S+)", run("ldd", game / "mapstage_godot.so")):
            if not re.match(r"lib(c|m|gcc_s|stdc\+\+)\.", name):
                self.assertEqual(Path(path).parent, game, name)

    def bare_project(self, name):
        project = self.folder / name
        project.mkdir()
        (project / "project.godot").write_text("config_version=5\n")
        shutil.copytree(self.addons, project / "addons")
        return project

    def test_an_export_with_no_library_says_so(self):
        project = self.bare_project("no library")
        presets = {"Windows Desktop": "no library", "Web": "Extensions Support"}
        (project / "export_presets.cfg").write_text(
            "".join(
                f'[preset.{index}]\nname="{name}"\nplatform="{name}"\nrunnable=false\n'
                'export_filter="all_resources"\ninclude_filter=""\nexclude_filter=""\n'
                f"[preset.{index}.options]\nbinary_format/embed_pck=false\n"
                for index, name in enumerate(presets)
            )
        )
        for name, words in presets.items():
            output = self.godot("--export-pack", name, self.folder / "x.pck", project=project)
            said = re.findall(r"ERROR: Mapstage: .*", output)
            self.assertEqual([words in line for line in said], [True], output)

    def test_an_editor_with_no_library_says_so(self):
        project = self.bare_project("no editor library")
        shutil.rmtree(project / "addons/mapstage/bin")
        (project / "level.tscn").write_text(
            "[gd_scene format=3]\n"
            '[ext_resource type="Script" path="res://addons/mapstage/mapstage_map.gd" id="1"]\n'
            '[node name="Map" type="Node2D"]\nscript = ExtResource("1")\n'
        )
        # An editor with a window compiles each script that it sees, when it first opens a project.
        (project / "open.gd").write_text(
            "extends SceneTree\nfunc _init():\n"
            + "".join(
                f'\tload("res://{script.relative_to(project)}")\n'
                for script in project.glob("addons/**/*.gd")
                if not any((folder / ".gdignore").exists() for folder in script.parents)
            )
            + "\tquit()\n"
        )
        output = self.godot("--import", "level.tscn", project=project)
        output += self.godot("--script", "open.gd", project=project)
        said = re.findall(r"ERROR: Mapstage: .*", output)
        self.assertEqual(["no library that works on Linux" in line for line in said], [True])
        errors = re.findall(r"SCRIPT ERROR: .*", output)
        self.assertTrue(errors)
        for error in errors:
            self.assertIn('"MapstageLibraryForThisPlatform"', error)

    def test_an_engine_that_lacks_a_function_is_refused(self):
        said = []
        texts = [ctypes.c_char_p] * 4
        printer = ctypes.CFUNCTYPE(None, *texts, ctypes.c_int32, ctypes.c_uint8)(
            lambda _cause, message, *_: said.append(message.decode())
        )
        # No other function may be called, so the printer stands for them all.
        look_up = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(
            lambda name: (name != b"variant_call") * ctypes.cast(printer, ctypes.c_void_p).value
        )
        enter = ctypes.CDLL(BUILD / "godot/mapstage_godot.so").mapstage_godot_init
        enter.restype = ctypes.c_uint8
        self.assertEqual(enter(look_up, None, None), 0)
        self.assertEqual(["lacks the function variant_call" in line for line in said], [True])

    def test_the_licences_are_whole(self):
        folder = self.project / "addons/mapstage/licenses"
        texts = {path.stem: path.read_text() for path in folder.glob("*.txt")}
        self.assertEqual(texts["mapstage"], (TOP / "LICENSE").read_text())
        self.assertIn("Boost Software License - Version 1.0", texts["libboost-dev"])
        self.assertIn("texts/Apache-2.0", texts["libhwy-dev"])
        for name, text in texts.items():
            self.assertNotIn("/usr/share/common-licenses", text, name)
            for other in re.findall(r"\btexts/[\w.-]*\w", text):
                self.assertGreater((folder / other).stat().st_size, 1000, name)

    def test_demo_plays(self):
        demo = self.folder / "demo"
        shutil.copytree(TOP / "framework/godot/demo", demo)
        (demo / "suites").mkdir()
        for name in ("run.gd", "run.tscn", "suite.gd", "suites/demo.gd"):
            shutil.copy(HERE / "project" / name, demo / name)
        self.install(demo)
        output = self.godot("--fixed-fps", "60", "run.tscn", "--", "demo", project=demo)
        self.assert_passed(output, demo / "suites/demo.gd")


if __name__ == "__main__":
    GODOT = located(SCRIPTS / "find_godot.sh")
    if GODOT is None:
        sys.exit(SKIPPED)
    unittest.main()
