"""What lets a benchmark back a claim and guard a build, through the program."""

import csv
import json
import re
import statistics
import unittest

from program import ROOT, ProgramTest

# Written by Mapstage 0.1.0: seeds 1..5, and the metric `turns`.
RELEASED = ROOT / "tests/fuzz/seeds/baseline/released.json"
# A run that no test could wait for, which shows that a mistake is found before it.
HUGE = ("--seeds", "1..2000000", "--set", "parameters.size=[2000, 2000]")


class BenchTest(ProgramTest):
    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def report(self, *words):
        return json.loads(self.mapstage("bench", *words, "-f", "json"))

    def rows(self, *words, form="raw"):
        return list(csv.DictReader(self.mapstage("bench", *words, "-f", form).splitlines()))


class Configs(BenchTest):
    def test_each_is_measured_as_it_is_alone(self):
        self.save("a.yaml", "extends: battle_tank\nstages: [{id: road, use: road_walk, gap: 3}]")
        shared = ("--seeds", "1..4", "--set", "parameters.cell_size=32")
        sizes = "parameters.size=[60,40],[70,40]"
        variants = self.report("a.yaml", "dungeon", "--vary", sizes, *shared)["variants"]
        self.assertEqual(variants[1]["name"], "a.yaml parameters.size=[70, 40]")
        alone = [self.report(name, "--vary", sizes, *shared) for name in ("a.yaml", "dungeon")]
        self.assertEqual(
            [each["metrics"] for each in variants],
            [each["metrics"] for report in alone for each in report["variants"]],
        )

    def test_columns_keep_their_meaning_among_unlike_configs(self):
        words = ("caves", "dungeon", "caves", "--seeds", "1..3", "--metrics", "rooms,areas")
        for rows, rooms, stage in [
            (self.rows(*words, form="csv"), "rooms_mean", "stage_bsp_median_us"),
            (self.rows(*words)[:3], "rooms", "stage_bsp_us"),
        ]:
            self.assertEqual([row["variant"] for row in rows], ["caves", "dungeon", "caves #2"])
            for column in (rooms, stage):
                self.assertEqual([bool(row[column]) for row in rows], [False, True, False])
        self.assertRegex(self.mapstage("bench", *words), r"size +\d+×\d+ +\d+×\d+")

    def test_the_page_plots_every_config_and_tells_twins_apart(self):
        self.mapstage("bench", "caves", "dungeon", "caves", "--seeds", "1..20", "-o", "r.html")
        plots = re.findall(r'<svg class="heat".*?</svg>', self.text("r.html"))
        self.assertEqual(["opacity" in plot for plot in plots], [True] * 3)
        self.assertIn("</i>caves #2</span>", self.text("r.html"))

    def test_a_named_config_is_never_dropped(self):
        said = self.mapstage("bench", "caves", "--vary", "config=dungeon,classic", status=2)
        self.assertIn("would leave out caves", said)

    def test_a_varied_member_of_a_group_is_timed_as_itself(self):
        members = "[{id: a, use: paint, tile: dirt}, {id: b, use: paint, tile: sand}]"
        group = f"{{id: g, use: group, within: x < 9, stages: {members}}}"
        self.save("a.yaml", f"stages: [use: parameters, use: grass, {group}]")
        for vary, ids in [("g.a.tile=dirt", ["g.a"]), ("g.within=x < 5", ["g", "g.a", "g.b"])]:
            [variant] = self.report("a.yaml", "--vary", vary, "--seeds", "1..1")["variants"]
            times = {stage["id"]: stage["median_us"] for stage in variant["stages"]}
            self.assertAlmostEqual(
                variant["varied_time"]["median_us"], sum(times[each] for each in ids), places=2
            )

    def test_a_change_must_fit_every_config(self):
        said = self.mapstage("bench", "dungeon", "caves", "--set", "bsp.corridor_width=2", status=2)
        self.assertIn("the variant caves cannot be built", said)

    def test_a_window_is_for_the_endless_ones(self):
        report = self.report("caves", "endless", "--window", "0,0,20,10", "--seeds", "1..1")
        self.assertEqual([each["window"] for each in report["variants"]], [None, [0, 0, 20, 10]])

    def test_a_meaning_can_be_varied(self):
        report = self.report("--vary", "meanings.tree.blocks=true,false", "--seeds", "1..2")
        self.assertEqual([each["maps"] for each in report["variants"]], [2, 2])


class Reports(BenchTest):
    def test_each_says_what_was_run(self):
        vary = ("--vary", "stones.clusters=2,3", "--vary", "trees.clusters=20")
        files = [word for end in ("txt", "json", "csv", "html") for word in ("-o", f"r.{end}")]
        self.mapstage("bench", *vary, "--set", "towers.count=3", "--seeds", "1..2", *files)
        report = json.loads(self.text("r.json"))
        self.assertEqual(f"mapstage {report['version']}\n", self.mapstage("--version"))
        for name in ("r.txt", "r.csv", "r.html"):
            for fact in (report["version"], report["cpu"], "battle_tank", "--set towers.count=3"):
                self.assertIn(fact, self.text(name))
        self.assertIn("stones.clusters 3, trees.clusters 20", self.text("r.html"))
        self.assertIn("min_player_distance", self.text("r.html"))
        # The recorded settings are a config that makes the same maps.
        self.save("again.json", json.dumps(report["variants"][1]["resolved"]))
        again = self.report("again.json", "--seeds", "1..2")
        self.assertEqual(again["variants"][0]["metrics"], report["variants"][1]["metrics"])

    def test_raw_rows_give_the_comparisons(self):
        words = ("--vary", "towers.count=8,100", "--seeds", "11..410")
        first, other = self.report(*words, "--raw", "raw.csv")["variants"]
        rows = list(csv.DictReader(self.text("raw.csv").splitlines()))
        self.assertEqual([int(row["seed"]) for row in rows[::2]], list(range(11, 411)))
        failed = [row for row in rows if row["failed_stage"] == "towers"]
        self.assertEqual(len(failed), other["failed"])
        self.assertEqual(failed[0]["seed"], other["failures"][0]["seed"])
        gaps = [
            float(b["openness"]) - float(a["openness"])
            for a, b in zip(rows[::2], rows[1::2])
            if not b["failed_stage"]
        ]
        changes = other["comparisons"]
        self.assertEqual(changes["openness"]["pairs"], len(gaps))
        self.assertAlmostEqual(changes["openness"]["change"], statistics.mean(gaps))
        self.assertAlmostEqual(changes["failure_rate"]["change"], len(failed) / 400)
        self.assertEqual((first["comparisons"], changes["turns"]["high"]), ({}, 0))

    def test_noise_is_marked_in_every_format(self):
        words = ("--vary", "road.waypoints=4,8", "--metrics", "turns,dead_ends")
        for seeds, noise, cell in [
            ("1..1", True, r"~ \+\d+ \[\?\]"),
            ("1..99", False, r"\+\S+ \["),
        ]:
            given = (*words, "--seeds", seeds)
            self.assertRegex(self.mapstage("bench", *given, "-o", "r.html"), "turns +" + cell)
            kind = "noise" if noise else "change"
            self.assertIn(f'<th>turns</th><td class="{kind}">', self.text("r.html"))
            self.assertIs(
                self.report(*given)["variants"][1]["comparisons"]["turns"]["noise"], noise
            )
            self.assertEqual(self.rows(*given, form="csv")[1]["turns_noise"], str(noise).lower())

    def test_the_released_columns_keep_their_places(self):
        self.save("a.yaml", "stages: [use: parameters, use: grass]")
        words = ("a.yaml", "--vary", "grass.tile=grass,sand", "--metrics", "areas,openness")
        released = (
            "grass.tile,maps,failed,distinct,difference,varied_median_us,varied_p95_us,"
            "pipeline_median_us,pipeline_p95_us,areas_mean,areas_sd,openness_mean,openness_sd,"
            "stage_parameters_median_us,stage_parameters_p95_us,stage_grass_median_us,"
            "stage_grass_p95_us,failures"
        ).split(",")
        headings = list(self.rows(*words, "--seeds", "1..2", form="csv")[0])
        self.assertEqual(headings[: len(released)], released)

    def test_two_reports_cannot_share_a_file(self):
        said = self.mapstage("bench", "-o", "r.csv", "--raw", "./r.csv", status=2)
        self.assertIn("two reports", said)


class Guard(BenchTest):
    SHORTER = ("--baseline", "old.json", "--fail-if", "route_length < 0.9 * baseline.route_length")

    def record(self, *words):
        self.mapstage("bench", *words, "--seeds", "5..44", "-o", "old.json")

    def test_only_the_variant_that_got_worse_is_named(self):
        self.save("a.yaml", "extends: battle_tank")
        self.record("classic", "a.yaml")
        self.assertEqual(self.report("a.yaml", "classic", *self.SHORTER)["seeds"], ["5", "44"])
        self.save("a.yaml", "extends: battle_tank\nstages: [{id: road, waypoints: 0}]")
        said = self.mapstage("bench", "a.yaml", "classic", *self.SHORTER, "-o", "r.txt", status=1)
        self.assertRegex(said, r"^error: a.yaml: route_length < .* is true: route_length is .*\n$")
        self.assertIn("route_length", self.text("r.txt"))
        self.assertIn("is true", self.mapstage("bench", "a.yaml", *self.SHORTER, status=1))

    def test_it_reaches_times_failures_and_the_size(self):
        self.record()
        for condition, status in [
            ("failed > baseline.failed", 0),
            ("maps == baseline.maps and turns_max == BASELINE.turns_max and map.width == 45", 1),
            ("stage_road_median_us * baseline.pipeline_p95_us > 0", 1),
        ]:
            self.mapstage("bench", "--baseline", "old.json", "--fail-if", condition, status=status)

    def test_a_released_report_is_a_baseline(self):
        words = ("bench", "--baseline", RELEASED, "--fail-if", "turns != baseline.turns")
        self.mapstage(*words)
        self.mapstage(*words, "--set", "road.waypoints=1", status=1)
        self.assertIn("has other seeds", self.mapstage(*words, "--seeds", "1..77", status=1))

    def test_a_baseline_of_another_config_is_pointed_out(self):
        self.record("caves")
        words = ("--baseline", "old.json", "--fail-if", "maps == baseline.maps")
        warning = 'old.json has the config "caves", and this run "dungeon"'
        self.assertIn(warning, self.mapstage("bench", "dungeon", *words, status=1))
        self.assertNotIn("warning", self.mapstage("bench", "caves", *words, status=1))

    def test_a_param_cannot_hide_a_metric(self):
        self.save("a.yaml", "extends: dungeon\nparams: {rooms: 50, least: 40}")
        run = ("a.yaml", "--seeds", "1..2")
        for words in [
            ("bench", *run, "--fail-if", "Rooms < 40 or failed > 0"),
            ("search", *run, "--where", "rooms < 40 or loops > 9"),
            ("generate", "a.yaml", "--set", "require=[rooms > 40]"),
        ]:
            self.assertIn("both a param and a metric", self.mapstage(*words, status=2))
        said = self.mapstage("bench", *run, "--fail-if", "rooms_mean < least", status=1)
        self.assertIn("is true", said)

    def test_a_missing_value_never_passes(self):
        for condition in ["turns / failed < 1", "not (turns / failed < 1) and maps > 0"]:
            said = self.mapstage("bench", "--seeds", "1..3", "--fail-if", condition, status=1)
            self.assertIn("cannot be worked out", said)
        self.mapstage("bench", "--seeds", "1..3", "--fail-if", "failed > 0 and turns / failed < 1")

    def test_a_variant_that_always_fails_fails_the_run_after_the_report(self):
        words = ("bench", "--vary", "towers.count=8,900", "--seeds", "1..3")
        said = self.mapstage(*words, "-o", "old.json", "--fail-if", "turns < 1", status=1)
        self.assertIn("towers.count=900: every seed failed", said)
        self.assertIn("turns has no value", said)
        self.assertIn(
            "has no value of route_length", self.mapstage(*words, *self.SHORTER, status=2)
        )

    def test_mistakes_are_found_before_the_run(self):
        self.record("--metrics", "route_length")
        before = self.text("old.json")
        self.save("map.json", '{"seeds": 3}')
        for words, message in [
            (("--fail-if", "trns < 1"), "did you mean turns"),
            (("--fail-if", "turns <"), "--fail-if"),
            (("--fail-if", "1 < 2"), "names no figure"),
            (("--fail-if", "turns < 1", "--metrics", "loops"), "turns is not measured"),
            (("--fail-if", "varied_median_us > 1"), "not measured"),
            (("--fail-if", "turns < baseline.turns"), "add --baseline"),
            (("--baseline", "old.json"), "no condition uses the baseline"),
            (("--baseline", "map.json"), "no report of a benchmark"),
            (
                ("--baseline", "old.json", "--fail-if", "turns < baseline.turns"),
                "no value of turns",
            ),
            ((*self.SHORTER, "--vary", "towers.count=2"), 'no variant named "towers.count=2"'),
            ((*self.SHORTER, "-o", "./old.json"), "which this run reads"),
            ((*self.SHORTER, "--raw", "old.json"), "which this run reads"),
        ]:
            self.assertIn(message, self.mapstage("bench", *HUGE, *words, status=2))
        self.assertEqual(self.text("old.json"), before)


class Scenarios(BenchTest):
    ROWS = ["........W.", ".@@@@...W.", "....@.T.W.", "....@.T.W.", "....@...W."]
    # The start, the goal and the shortest four-way walk.
    PAIRS = [(0, 0, 7, 4, 11), (2, 3, 5, 3, 13), (7, 0, 1, 4, 12)]

    def setUp(self):
        super().setUp()
        self.save(
            "set/my yard.map", "type octile\nheight 5\nwidth 10\nmap\n" + "\n".join(self.ROWS)
        )

    def scen(self, pairs, start="version 1\n", line="0\tmaps/my yard.map\t10\t5\t{}\t9.2\n"):
        lines = [line.format("\t".join(map(str, pair[:4]))) for pair in pairs]
        self.save("set/a.scen", start + "".join(lines))
        return ("--scen", "set/a.scen")

    def test_roads_are_measured_against_the_four_way_walk(self):
        vary = ("--vary", "road.use=road_astar,road_walk,road_spline")
        rows = self.rows(*self.scen(self.PAIRS), *vary, "-o", "r.html")
        self.assertEqual([row["shortest_walk"] for row in rows[::3]], ["11", "13", "12"])
        for row in rows:
            stretch = float(row["route_length"]) / float(row["shortest_walk"])
            self.assertEqual(float(row["stretch"]), stretch)
            self.assertGreaterEqual(stretch, 1)

    def test_files_are_read_as_they_are_saved(self):
        for start, line in [
            ("\ufeffVersion 1.0\r\n\r\n", " 0 maps\\my yard.map  10 5 {} 9 \r\n"),
            ("", "0 my yard.map {} 9.2\n"),
        ]:
            rows = self.rows(*self.scen(self.PAIRS, start, line), "--set", "road.turn_cost=0")
            self.assertEqual([row["route_length"] for row in rows], ["11", "13", "12"])

    def test_a_bridge_does_not_shorten_the_walk(self):
        self.save("set/pond.map", "type octile\nheight 3\nwidth 3\nmap\n.W.\n.W.\n...\n")
        scen = self.scen([(0, 0, 2, 0)], line="0 pond.map 3 3 {} 6\n")
        [row] = self.rows(*scen, "--set", "road.bridge=[water]", "--set", "road.bridge_cost=0")
        names = ("route_length", "shortest_walk", "obstacles_crossed")
        self.assertEqual([row[name] for name in names], ["2", "6", "1"])

    def test_a_pair_that_cannot_be_joined_is_a_failed_seed(self):
        rows = self.rows(*self.scen([(0, 0, 1, 1), (3, 0, 3, 0), (0, 0, 9, 0), (0, 0, 1, 0)]))
        self.assertEqual(
            [row["failed_stage"] for row in rows], ["scenario", "scenario", "road", ""]
        )

    def test_a_pair_makes_the_map_that_generate_would(self):
        self.save("a.yaml", "stages: [{use: load}, {id: road, use: road_astar, waypoints: 2}]")
        [row] = self.rows("a.yaml", *self.scen(self.PAIRS), "--seeds", "3..3")
        keys = ("file=set/my yard.map", "enemy_start=[7,0]", "player_start=[1,4]")
        changes = [f"--set=load.{key}" for key in keys]
        made = self.mapstage("generate", "a.yaml", *changes, "-s3", "--metrics=all", "-fjson")
        self.assertEqual(float(row["route_length"]), json.loads(made)["metrics"]["route_length"])

    def test_mistakes_are_named(self):
        for text, message in [
            ("version 1\n", "no pair"),
            ("version 2\n", "a.scen:1: expected `version 1`"),
            ("version 1\n0,my yard.map,10,5,0,0,1,0,1", "a.scen:2: expected nine fields"),
            ("0 my yard.map 10 5 0 0 1 0 1", "`version 1` as the first line"),
            (
                "version 1\n0 my yard.map 10 5 0 5 1 0 1",
                "the start's y, a whole number from 0 to 4",
            ),
            ("version 1\n0 my yard.map 20 5 0 0 1 0 1", "20×5 cells, but this one has 10×5"),
            ("version 1\n0 a.map 9 9 0 0 1 0 1\n0 b.map 9 9 0 0 1 0 1", "a.scen:3: this pair"),
            ("version 1\n0 gone.map 10 5 0 0 1 0 1", "Put the map beside this file"),
        ]:
            self.save("set/a.scen", text)
            self.assertIn(message, self.mapstage("bench", "--scen", "set/a.scen", status=2))
        self.mapstage("bench", "--scen", "set/a.scen", "--set", "load.file=set/my yard.map")
        scen = self.scen(self.PAIRS)
        self.assertIn("within 1..3", self.mapstage("bench", *scen, "--seeds", "2..4", status=2))
        self.assertIn("the stage load", self.mapstage("bench", "caves", *scen, status=2))


if __name__ == "__main__":
    unittest.main()
