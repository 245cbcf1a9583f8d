"""Loading plugins through the program, and what it says about faulty ones."""

import json
import os
import shutil
import unittest
from pathlib import Path

from program import ProgramTest

BUILT = Path(os.environ["MAPSTAGE_BUILD"]) / "tests" / "plugins"
ODD = BUILT / "odd_plugin.so"


class Loading(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "odd.yaml").write_text("extends: battle_tank\nstages: [{use: odd}]\n")

    def generate(self, *words, status=0, **variables):
        words = ("generate", "odd.yaml", "--seed", 5, *words)
        return self.mapstage(*words, status=status, env=os.environ | variables)

    def test_a_stage_gets_help_schema_validation_and_exports(self):
        self.assertIn("The column of the mark.", self.mapstage("stages", "odd", "--plugin", ODD))
        self.assertIn("column of the mark", self.mapstage("stages", "--schema", "--plugin", ODD))
        self.assertIn("0 to 9", self.generate("--plugin", ODD, "--set", "odd.x=10", status=2))
        text = self.generate("--plugin", ODD, "--set", "odd.x=7", "--format", "json")
        self.assertEqual(json.loads(text)["layers"][-1]["items"][0]["cell"], [7, 0])

    def test_the_manuals_road_generator_lays_several_wide_routes(self):
        words = ("tower_defence", "--plugin", BUILT / "zigzag_plugin.so")
        words += ("--set", "road.use=road_zigzag", "--set", "road.waypoints=3")
        self.mapstage("check", *words, "--seeds", "1..200")
        text = self.mapstage("generate", *words, "--seed", 1, "--format", "json")
        layers = {layer["name"]: layer for layer in json.loads(text)["layers"]}
        self.assertEqual(len(layers["route"]["items"]), 3)
        self.assertGreater(len(layers["waypoints"]["items"]), 0)

    def test_a_metric_can_be_required(self):
        with open(self.folder / "odd.yaml", "a") as config:
            config.write("require: [mark_x >= 4]\n")
        self.generate("--plugin", ODD)
        self.assertIn("mark_x", self.generate("--plugin", ODD, "--set", "odd.x=3", status=1))

    def test_a_stage_keeps_to_the_hosts_threads(self):
        for jobs in [1, 5]:
            said = self.generate("--plugin", ODD, "--jobs", jobs, status=1, ODD_FAULT="threads")
            self.assertIn(f"threads: {jobs}", said)

    def test_lack_of_memory_gives_no_other_map_by_a_retry(self):
        words = ("--plugin", ODD, "--set", "max_attempts=1000")
        self.assertIn("not enough memory", self.generate(*words, status=1, ODD_FAULT="memory"))

    def test_the_ways_to_name_a_plugin(self):
        inner = self.folder / "插件 folder"
        inner.mkdir()
        shutil.copy(ODD, inner)
        shutil.copy(ODD, self.folder)
        (inner / "notes.txt").write_text("not a library")
        for name in ["odd_plugin.so", "odd_plugin", inner, inner / ODD.name]:
            self.generate("--plugin", name)
            self.generate(MAPSTAGE_PLUGIN_PATH=f":{name}:")
        self.generate("--plugin", inner / ODD.name, MAPSTAGE_PLUGIN_PATH=str(inner))

    def test_nothing_is_loaded_unasked(self):
        shutil.copy(ODD, self.folder)
        self.assertIn("unknown stage odd", self.generate(status=2, MAPSTAGE_PLUGIN_PATH=":"))

    def test_files_that_are_no_plugins(self):
        for path, message in [
            ("missing.so", "missing.so: there is no such plugin file"),
            ("odd.yaml", "odd.yaml: the plugin cannot be loaded"),
            (BUILT / "no_plugin.so", "has no entry point mapstage_plugin"),
        ]:
            self.assertIn(message, self.generate("--plugin", path, status=2))

    def test_faulty_plugins(self):
        for fault, status, message in [
            ("abi", 2, "odd_plugin.so: the plugin was built for ABI 999"),
            ("toolchain", 2, "built on another library"),
            ("layout", 2, "built against other Mapstage headers"),
            ("add", 2, "could not add its stages: not today"),
            ("duplicate", 2, "odd_plugin.so: .*a stage named grass is already registered"),
            ("setup", 2, "odd.* threw while it was set up: no licence"),
            ("run", 1, "seed 5: odd: out of marks"),
            ("number", 1, "no std::exception"),
            ("fail", 1, "^error: seed 5: odd: this seed is unlucky"),
        ]:
            with self.subTest(fault):
                said = self.generate("--plugin", ODD, status=status, ODD_FAULT=fault)
                self.assertRegex(said, message)


if __name__ == "__main__":
    unittest.main()
