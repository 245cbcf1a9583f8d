"""The installed package and CPack's, used from outside the checkout."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from outsider import ALONE, BUILD, battle_picture, build, run, write_game
from program import ROOT


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        top = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run(*ALONE, "cmake", "--install", BUILD, "--prefix", top / "first")
        cls.prefix = (top / "first").rename(top / "moved here")
        cls.program = cls.prefix / "bin" / "mapstage"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mapstage(self, *arguments, **options):
        return run(self.program, *arguments, cwd=self.folder, **options)

    def check_game(self, prefix):
        game = write_game(self.folder)
        build(game, f"-Dmapstage_ROOT={prefix}")
        run(game / "build" / "game", cwd=game)
        self.assertEqual((game / "map.png").read_bytes(), battle_picture(self.folder))

    def check_program(self, prefix):
        config = prefix / "share" / "mapstage" / "configs" / "classic.yaml"
        self.assertEqual(
            run(prefix / "bin" / "mapstage", "generate", config, "--seed", "7", cwd=self.folder),
            run(os.environ["MAPSTAGE"], "generate", "classic", "--seed", "7"),
        )

    def test_the_moved_folder_works_and_names_no_other(self):
        self.check_program(self.prefix)
        for file in self.prefix.rglob("*.cmake"):
            for place in [ROOT, BUILD, self.prefix.parent]:
                self.assertNotIn(str(place), file.read_text(), file)

    def test_the_man_page_and_completion(self):
        for path, form in [
            ("man/man1/mapstage.1", "man"),
            ("bash-completion/completions/mapstage", "bash"),
            ("zsh/site-functions/_mapstage", "zsh"),
            ("fish/vendor_completions.d/mapstage.fish", "fish"),
        ]:
            installed = (self.prefix / "share" / path).read_text(encoding="utf-8")
            self.assertEqual(installed, self.mapstage("manual", "--format", form))

    def test_the_example_as_a_plugin_and_linked_in(self):
        example = shutil.copytree(self.prefix / "share/doc/mapstage/example", self.folder / "e")
        build(example, f"-Dmapstage_ROOT={self.prefix}")
        plugin = ["--plugin", example / "build" / "road_zigzag"]
        loaded = self.mapstage("generate", "--seed=7", "--set=road.use=road_zigzag", *plugin)
        self.assertEqual(loaded, run(example / "build" / "zigzag_game"))
        self.assertNotEqual(loaded, self.mapstage("generate", "--seed=7"))
        hashes = self.mapstage(
            "generate", example / "zigzag.yaml", "--seeds=1..2000", "--format=hash", *plugin
        )
        self.assertEqual(len(hashes.splitlines()), 2000)
        table = self.mapstage(
            "bench", "--vary=road.use=road_astar,road_zigzag", "--seeds=1..20", *plugin
        )
        self.assertRegex(table, r"distinct maps +20 +20")

    def test_a_new_stage_builds_passes_its_tests_and_loads(self):
        # The battle map has a step with the id `trees`, which must stay.
        for name, prefix in [("lava_pools", self.prefix), ("trees", BUILD)]:
            project = self.folder / f"my {name}"
            self.assertIn(f"cd '{project}'", self.mapstage("new-stage", name, project))
            build(project, f"-Dmapstage_ROOT={prefix}")
            self.assertIn("0 tests failed out of 2", run("ctest", cwd=project / "build"))
            text = self.mapstage(
                "generate",
                project / f"{name}.yaml",
                f"--plugin={project}/build/{name}",
                "--format=json",
            )
            layers = {layer["name"]: layer for layer in json.loads(text)["layers"]}
            self.assertEqual(sum(layers[f"{name}_tiles"]["data"]), 12)
            self.assertIn("tree", layers)

    def test_new_stage_overwrites_nothing(self):
        (self.folder / "lava.yaml").write_text("mine")
        self.assertIn("exists already", self.mapstage("new-stage", "lava", ".", status=2))
        self.assertEqual(os.listdir(self.folder), ["lava.yaml"])
        self.assertEqual((self.folder / "lava.yaml").read_text(), "mine")

    def test_new_stage_refuses_a_bad_name(self):
        for name in ["", "2fast", "my-stage", "../up", "_x", 'a"b']:
            self.assertIn("cannot name a stage", self.mapstage("new-stage", name, status=2))
        self.assertIn("is a built-in stage", self.mapstage("new-stage", "Towers", status=2))
        self.assertEqual(os.listdir(self.folder), [])

    def pack(self, generator, pattern):
        config = BUILD / "CPackConfig.cmake"
        run(*ALONE, "cpack", "--config", config, "-G", generator, "-B", self.folder)
        (package,) = self.folder.glob(pattern)
        return package

    def test_the_archive(self):
        package = self.pack("TGZ", "*.tar.gz")
        run("tar", "xf", package, cwd=self.folder)
        prefix = self.folder / package.name.removesuffix(".tar.gz")
        self.check_program(prefix)
        self.check_game(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's dpkg-dev")
    def test_the_debian_package(self):
        package = self.pack("DEB", "*.deb")
        self.assertIn("libyaml-cpp", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, self.folder / "root")
        self.check_program(self.folder / "root" / "usr")
        self.check_game(self.folder / "root" / "usr")


if __name__ == "__main__":
    unittest.main()
