"""bench, search and require, through the program."""

import base64
import csv
import io
import json
import os
import signal
import statistics
import struct
import subprocess
import time
import unittest
from html.parser import HTMLParser
from pathlib import Path

from program import CONFIGS, PROGRAM, ProgramTest

PLUGIN = ("--plugin", next(Path(os.environ["MAPSTAGE_BUILD"]).glob("*/analysis/metric_plugin.*")))
WITH_DIE = "extends: battle_tank\nstages:\n  - use: die\n"
PNG = b"\x89PNG"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class AnalysisTest(ProgramTest):
    def json(self, *words):
        return json.loads(self.mapstage(*words, "--format", "json"))

    def metrics(self, *words):
        lines = self.mapstage("generate", *words, "--format", "json").splitlines()
        return [json.loads(line)["metrics"] for line in lines]

    def config(self, text):
        (self.folder / "my.yaml").write_text(text, encoding="utf-8")
        return "my.yaml"


class Bench(AnalysisTest):
    def test_extends_is_set_and_varied_like_any_key(self):
        def made(*words):
            return self.mapstage("generate", *words, "--seed", 1, "--format", "hash")

        small = "parameters.size=[40, 30]"
        (self.folder / "mine.yaml").write_text(
            "extends: caves\nstages: [{id: parameters, size: [40, 30]}]"
        )
        wanted = made("dungeon", "--set", small)
        self.assertEqual(made("--set", small, "--set", "extends=dungeon"), wanted)
        self.assertEqual(made("mine.yaml", "--set", "extends=dungeon"), wanted)

        def metrics(*words):
            result = self.json("bench", *words, "--seeds", "1..5")
            return [variant["metrics"] for variant in result["variants"]]

        apart = metrics("caves", "--set", small) + metrics("dungeon", "--set", small)
        self.assertEqual(metrics("--set", small, "--vary", "extends=caves,dungeon"), apart)
        self.assertEqual(metrics("mine.yaml", "--vary", "extends=caves,dungeon"), apart)

    def test_every_output_agrees_with_the_maps(self):
        files = ("-o", "r.json", "-o", "r.csv", "-o", "r.txt")
        table = self.mapstage("bench", "--vary", "road.waypoints=2,7", "--seeds", "1..40", *files)
        self.assertEqual(table, (self.folder / "r.txt").read_text(encoding="utf-8"))
        variants = json.loads((self.folder / "r.json").read_text())["variants"]
        rows = rows_of((self.folder / "r.csv").read_text())
        for index, waypoints in enumerate("27"):
            setting = f"road.waypoints={waypoints}"
            maps = self.metrics("--set", setting, "--seeds", "1..40", "--metrics", "all")
            self.assertEqual(variants[index]["name"], setting)
            self.assertEqual(rows[index]["road.waypoints"], waypoints)
            for name in maps[0]:
                values = [each[name] for each in maps]
                summary = variants[index]["metrics"][name]
                self.assertAlmostEqual(summary["mean"], statistics.mean(values))
                self.assertAlmostEqual(summary["sd"], statistics.stdev(values))
                self.assertEqual(float(rows[index][name + "_mean"]), summary["mean"])
                self.assertIn(name, table)

    def test_without_vary_it_times_each_stage(self):
        table = self.mapstage("bench", "--seeds", "1..20")
        self.assertRegex(table, r"road +road_astar +[\d.]+ .s +[\d.]+ .s +[\d.]+%")

    def test_a_failure_comes_with_a_seed_that_reproduces_it(self):
        result = self.json("bench", "--vary", "towers.count=8,100", "--seeds", "1..50")
        failure = result["variants"][1]["failures"][0]
        words = ("generate", "--set", "towers.count=100", "--seed", failure["seed"])
        self.assertIn(failure["cause"], self.mapstage(*words, status=1))
        self.assertIn("every seed", self.mapstage("bench", "--set", "towers.count=900", status=1))

    def test_the_page_is_self_contained_and_keeps_text_as_text(self):
        odd = "<script>&\"'"
        vary = "stones.tile=stone," + json.dumps(odd)
        self.mapstage("bench", "--vary", vary, "--seeds", "1..30", "-o", "r.html")
        page = Page((self.folder / "r.html").read_text(encoding="utf-8"))
        self.assertIn(odd, page.text)
        self.assertFalse({"script", "link", "a"} & {tag for tag, _ in page.tags})
        sources = [attributes["src"] for _, attributes in page.tags if "src" in attributes]
        self.assertEqual(len(sources), 6)
        for source in sources:
            data = base64.b64decode(source.removeprefix("data:image/png;base64,"), validate=True)
            self.assertTrue(data.startswith(PNG))
        classes = [attributes.get("class") for _, attributes in page.tags]
        self.assertEqual(classes.count("heat"), 2)
        self.assertGreaterEqual(classes.count("histogram"), 24)

    def test_wide_characters_keep_the_table_straight(self):
        table = self.mapstage(
            "bench", "--seeds", "1..2", "--vary", "trees.tile=树木树木树木,abcdefghijkl"
        )
        lines = {line[:10]: line for line in table.split("Change from")[0].splitlines()}
        self.assertEqual(len(lines["trees.tile"]) + 6, len(lines["difference"]))

    def test_csv_keeps_text_as_text(self):
        vary = 'stones.tile="=1+1", "a,\\"b"'
        rows = rows_of(self.mapstage("bench", "--vary", vary, "--seeds", "1..2", "-f", "csv"))
        self.assertEqual([row["stones.tile"] for row in rows], ["'=1+1", 'a,"b'])

    def test_every_built_in_config_can_be_measured(self):
        for name in CONFIGS:
            result = self.json("bench", name, "--seeds", "1..2", "-o", "r.html")
            self.assertEqual(result["variants"][0]["metrics"]["obstacle_share"]["count"], 2, name)


class Search(AnalysisTest):
    QUERY = ("search", "--where", "loops >= 1", "--maximize", "turns", "--top", "8")

    def test_the_listed_maps_have_the_listed_metrics(self):
        best = self.json(*self.QUERY, "--seeds", "1..2000", "--metrics", "all")["best"]
        self.assertEqual(len(best), 8)
        for found in best:
            self.assertEqual(
                self.metrics("--seed", found["seed"], "--metrics", "all"), [found["metrics"]]
            )

    def test_jobs_and_split_ranges_change_nothing(self):
        def scan(seeds, jobs):
            return rows_of(self.mapstage(*self.QUERY, "--seeds", seeds, "-j", jobs, "-f", "csv"))

        whole = scan("1..6000", 1)
        self.assertEqual(scan("1..6000", 5), whole)
        parts = scan("2501..6000", 2) + scan("1..2500", 3)
        parts.sort(key=lambda row: (-float(row["turns"]), int(row["seed"])))
        self.assertEqual(parts[:8], whole)

    def test_a_contact_sheet_grows_with_its_maps(self):
        def area(top):
            self.mapstage("search", "--seeds", "1..9", "--top", top, "-o", "best.png")
            data = (self.folder / "best.png").read_bytes()
            self.assertTrue(data.startswith(PNG))
            width, height = struct.unpack(">II", data[16:24])
            return width * height

        self.assertAlmostEqual(area(6) / area(1), 6, delta=0.6)

    def test_no_match_is_an_empty_list(self):
        result = self.json("search", "--seeds", "1..50", "--where", "loops > 99", "-o", "none.png")
        self.assertEqual((result["best"], result["scanned"]), ([], 50))

    def test_a_closed_pipe_does_not_cost_the_files(self):
        reader, writer = os.pipe()
        os.close(reader)
        words = ("search", "--seeds", "1..3000", "--top", "3000", "-o", "all.csv")
        self.assertIn("Broken pipe", self.mapstage(*words, status=1, stdout=writer))
        os.close(writer)
        self.assertEqual(len(rows_of((self.folder / "all.csv").read_text())), 3000)

    def test_ctrl_c_lists_the_best_so_far(self):
        words = [PROGRAM, *self.QUERY, "--seeds", "1..1000000000000", "-f", "json", "-o", "r.csv"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(words, cwd=self.folder, **pipes) as search:
            # The temporary file shows that the scan is about to start.
            while not self.files() and search.poll() is None:
                time.sleep(0.01)
            time.sleep(0.5)
            search.send_signal(signal.SIGINT)
            output, messages = search.communicate(timeout=60)
        self.assertEqual(search.returncode, 130)
        result = json.loads(output)
        self.assertIn(f"--seeds {result['scanned'] + 1}..1000000000000", messages)
        again = self.json(*self.QUERY, "--seeds", f"1..{result['scanned']}")
        self.assertEqual(result, {**again, "interrupted": True})
        self.assertEqual(self.files(), ["r.csv"])


class Mistakes(AnalysisTest):
    def test_each_is_named_before_any_work(self):
        endless = ("--seeds", "1..1000000000000")
        search = ("search", *endless, "--maximize", "turns")
        for words, message in [
            (("search",), "--seeds"),
            ((*search, "--where", "turns"), "--where: expected a metric"),
            ((*search, "--where", "trns > 1"), "did you mean turns"),
            ((*search, "--minimize", "turns"), "not both"),
            ((*search, "-o", "best.gif"), ".png"),
            ((*search, "-f", "png"), "only to a file"),
            ((*search, "--top", "401", "-o", "best.png"), "up to 400"),
            ((*search, "--top", "501", "--diverse"), "1 to 500"),
            ((*search, "--tileset", "none.yaml", "-o", "best.png"), "none.yaml"),
            ((*search, self.config("stages: [{use: parameters}]")), "needs the paths layer route"),
            (("bench", *endless), "limit of 2000000"),
            (("bench", *endless, "--tileset", "none.yaml", "-o", "r.html"), "none.yaml"),
            (("bench", "--vary", "road.use=road_astar,road_astra"), "did you mean road_astar"),
            (("bench", "--vary", "parameters.size=[45,22"), "parameters.size=[45,22"),
            (("bench", "--axes", "turns"), "two metrics"),
        ]:
            self.assertIn(message, self.mapstage(*words, status=2))
        self.assertEqual(self.files(), ["my.yaml"])


class Plugin(AnalysisTest):
    def test_its_metric_works_in_require(self):
        config = self.config(WITH_DIE + "require: [pips >= 6]\n")
        maps = self.metrics(config, *PLUGIN, "--seeds", "1..20", "--metrics", "pips")
        self.assertEqual(maps, [{"pips": 6}] * 20)
        words = ("generate", config, *PLUGIN, "--set", "die.sides=5")
        self.assertIn("failed 1000 times (the nearest was 5)", self.mapstage(*words, status=1))

    def test_its_metric_works_in_search_and_may_throw(self):
        words = ("search", self.config(WITH_DIE), *PLUGIN, "--seeds", "1..100")
        result = self.json(*words, "--minimize", "touchy", "--top", "2")
        self.assertEqual([found["metrics"] for found in result["best"]], [{"touchy": 2}] * 2)
        self.assertEqual(result["failures"][0]["stage"], "metric touchy")
        self.assertEqual(result["matched"] + result["failed"], 100)
        result = self.json(*words, "--minimize", "pips", "--top", "1", "--metrics", "touchy")
        self.assertEqual(result["best"][0]["metrics"], {"pips": 1, "touchy": None})

    def test_its_settings_and_metric_work_in_bench(self):
        words = ("bench", self.config(WITH_DIE), *PLUGIN, "--vary", "die.sides=3,9")
        variants = self.json(*words, "--axes", "pips,turns", "-o", "r.html")["variants"]
        self.assertEqual([each["metrics"]["pips"]["max"] for each in variants], [3, 9])
        page = Page((self.folder / "r.html").read_text(encoding="utf-8"))
        self.assertIn("The <script>throw</script>.", page.text)
        self.assertIn("a <b>one</b>", page.text)
        self.assertIn("turns against pips", [each.get("aria-label") for _, each in page.tags])


if __name__ == "__main__":
    unittest.main()
