"""What `check --seeds` and `bench` say about plugins that break the rules of a right map."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import PROGRAM, ProgramTest

PLUGIN = ["--plugin", Path(os.environ["MAPSTAGE_BUILD"]) / "tests/plugins/careless_plugin.so"]
YARD = {
    "use": "load",
    "legend": {"$": {"point": "chests"}},
    "rows": [
        "E...#...P",
        "....#....",
        ".........",
        "#D#.^.#.#",
        "..#.$.#..",
    ],
}
ROAD = {"id": "road", "use": "road_astar", "waypoints": 0}


class Rules(ProgramTest):
    def save(self, *stages):
        (self.folder / "c.yaml").write_text(json.dumps({"stages": [YARD, *stages]}))

    def check(self, *stages, status=1):
        self.save(*stages)
        command = [PROGRAM, "check", "c.yaml", "--seeds=3..22", *PLUGIN]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def bench(self, *words):
        """Each of these has a variant that always fails."""
        self.mapstage("bench", "c.yaml", "--seeds=3..22", "-o", "r.json", *PLUGIN, *words, status=1)
        return json.loads((self.folder / "r.json").read_text())["variants"]

    def test_a_right_map_passes(self):
        self.assertIn("every seed obeys the rules", self.check(ROAD, status=0))

    def test_roads(self):
        for use, cause in [
            ("road_straight", "at (4, 0), the route is not on walkable ground"),
            ("road_none", "at (0, 0), the route is missing"),
        ]:
            said = self.check({**ROAD, "use": use}, {"use": "free_cells"})
            self.assertIn("fails on 20 of 20 seeds", said)
            self.assertIn(f"seed 3: road: it breaks rule 3: {cause}", said)

    def test_a_wrong_road_wins_no_benchmark(self):
        self.save(ROAD)
        variants = self.bench("--vary=road.use=road_astar,road_straight,road_none")
        self.assertEqual([(v["maps"], v["failed"]) for v in variants], [(20, 0), (0, 20), (0, 20)])
        for variant in variants[1:]:
            self.assertIn("rule 3", json.dumps(variant["failures"]))

    def test_each_other_rule(self):
        wall = {"tile": "wall", "layer": "grass", "closes": True}
        for rule, cell, keys, cause in [
            (1, [2, 1], {"tile": "stone"}, "something blocks, but the cell is walkable"),
            (1, [2, 1], {"closes": True}, "the cell is unwalkable, but nothing visible blocks it"),
            (1, [4, 3], {"tile": "sand", "layer": "top"}, "the ground of top hides"),
            (2, [8, 0], {"tile": "chest"}, "a thing stands on a spawn"),
            (2, [1, 0], {"tile": "chest"}, "a thing stands in a safe area"),
            (2, [1, 3], {"tile": "chest"}, "a thing stands on a door"),
            (2, [4, 4], wall, "a point is buried"),
            (4, [7, 3], wall, "ground that was one piece is cut off"),
        ]:
            with self.subTest(cause):
                stage = {"use": "careless", "cell": cell, **keys}
                said = self.check({"use": "connect"}, {"use": "safe_area", "radius": 1}, stage)
                x, y = cell if rule != 4 else (7, 4)
                self.assertIn(
                    f"seed 3: careless: it breaks rule {rule}: at ({x}, {y}), {cause}", said
                )
                variants = self.bench("--vary=careless.chance=0,1")
                self.assertEqual([each["failed"] for each in variants], [0, 20])

    def test_seeds_are_tallied_by_cause(self):
        said = self.check(
            {"id": "a", "use": "careless", "cell": [2, 1], "closes": True, "chance": 0.3},
            {"id": "b", "use": "careless", "cell": [8, 0], "tile": "chest", "chance": 0.5},
        )
        tallies = re.findall(r"(\d+) seeds failed like seed \d+: (\w): it breaks rule (\d)", said)
        self.assertCountEqual([each[1:] for each in tallies], [("a", "1"), ("b", "2")])
        failed = sum(int(each[0]) for each in tallies)
        self.assertLess(failed, 20)
        self.assertIn(f"fails on {failed} of 20 seeds", said)


if __name__ == "__main__":
    unittest.main()
