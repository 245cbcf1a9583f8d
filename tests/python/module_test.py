"""The Python module, as the build tree has it."""

import json
import os
import signal
import sys
import threading
import traceback
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from program import CONFIGS, ProgramTest

if "MAPSTAGE_INSTALLED" not in os.environ:
    sys.path.insert(0, str(Path(os.environ["MAPSTAGE_BUILD"]) / "python"))
import mapstage  # noqa: E402

MEADOW = [{"use": "parameters", "size": [12, 8]}, {"use": "grass"}]

KINDS_OF_CELLS = ("tiles", "mask", "field")


class Maps(ProgramTest):
    def test_every_config_has_the_native_hashes(self):
        self.assertEqual(sorted(mapstage.describe()["configs"]), CONFIGS)
        for config in CONFIGS:
            lines = [f"{seed} {mapstage.generate(config, seed).hash}\n" for seed in (1, 2, 3)]
            native = self.mapstage("generate", config, "--seeds", "1..3", "-f", "hash")
            self.assertEqual("".join(lines), native, config)

    def test_layers_are_arrays_that_agree_with_the_json(self):
        made = mapstage.generate(
            "battle_tank", seed="dragon", overrides={"towers.count": np.int64(3)}
        )
        self.assertEqual(
            (made.seed, made.area, made.bounds), ("dragon", (0, 0, 45, 22), (-1, -1, 47, 24))
        )
        self.assertEqual((made["walkable"].dtype, made["walkable"].shape), (bool, (24, 47)))
        self.assertEqual(made["towers"].shape, (3, 2))
        self.assertEqual([item["cell"] for item in made.items("towers")], made["towers"].tolist())
        x, y = (made["route"][0] + 1).T
        self.assertTrue((made.meanings("road")[y, x] == "road").all())
        self.assertFalse(made["walkable"][tuple((made["towers"] + 1).T[::-1])].any())
        self.assertEqual(made.metric("route_length"), len(x) - 1)
        self.assertEqual(made["road_area"].tolist(), [[4, 2, 36, 18]])
        self.assertEqual(set(made.layers), set(made))
        self.assertIsInstance(mapstage.generate("tower_defence")["waves"][0], dict)
        self.assertEqual(json.loads(made.write("json"))["seed"], "dragon")
        with self.assertRaisesRegex(KeyError, "walkable"):
            made["walkabel"]

    def test_a_map_keeps_its_cells_while_others_are_made(self):
        first = mapstage.generate("caves", 1)
        cells, hashed = first["walkable"], first.hash
        for seed in range(2, 6):
            mapstage.generate("caves", seed)
        self.assertEqual(first.hash, hashed)
        self.assertTrue((first["walkable"] == cells).all())

    def test_layers_that_are_read_together_are_those_read_alone(self):
        made = mapstage.generate("island", 1, {"parameters.size": [71, 43]})
        alone = {name: made[name] for name, kind in made.kinds.items() if kind in KINDS_OF_CELLS}
        together = made.layers
        del made
        for name, cells in alone.items():
            self.assertTrue(together[name].flags.aligned and together[name].flags.c_contiguous)
            np.testing.assert_array_equal(together[name], cells, name)
            together[name][:] = 1

    def test_a_map_shows_and_saves_itself(self):
        made = mapstage.generate({"stages": MEADOW}, 1)
        self.assertEqual(made._repr_png_()[:4], b"\x89PNG")
        self.assertEqual(str(made).splitlines()[0], "." * 12)
        made.save(self.folder / "é" / "a.tmx")
        self.assertGreater(len(self.files()), 1)
        with self.assertRaises(mapstage.OutputError):
            made.save(self.folder / "é" / "a.tmx" / "b.png")

    def test_a_config_file_is_read_anew(self):
        path = self.folder / "level.yaml"
        for width in (20, 30):
            path.write_text(f"stages: [{{use: parameters, size: [{width}, 9]}}, {{use: grass}}]")
            self.assertEqual(mapstage.generate(path).area.width, width)

    def test_windows_of_a_world_agree(self):
        world = mapstage.pipeline("endless").world(7)
        x, y = world.start
        wide = world.window(x - 40, y - 30, 80, 60)
        self.assertEqual(wide["player_start"].tolist(), [[x, y]])
        self.assertTrue((world.window(x, y, 9, 5)["ground"] == wide["ground"][30:35, 40:49]).all())

    def test_errors_name_their_cause(self):
        with self.assertRaisesRegex(mapstage.ConfigError, "did you mean count"):
            mapstage.generate(overrides={"towers.cuont": 3})
        with self.assertRaisesRegex(mapstage.GenerationError, "seed 1: towers"):
            mapstage.generate(seed=1, overrides={"towers.count": 900})
        with self.assertRaisesRegex(ValueError, "in a row"):
            mapstage.search(seeds=range(0, 9, 2))

    def test_search_gives_the_rows_of_the_command(self):
        rows = mapstage.search(
            seeds=range(1, 201), where="turns >= 8", maximize="route_length", top=3
        )
        words = (
            "--seeds",
            "1..200",
            "--where",
            "turns >= 8",
            "--maximize",
            "route_length",
            "--top",
            3,
        )
        lines = self.mapstage("search", *words, "-f", "csv").splitlines()
        self.assertEqual([",".join(map(str, row.values())) for row in rows], lines[1:])
        self.assertIsInstance(rows[0]["seed"], int)

    def test_a_run_releases_the_gil_and_stops_at_ctrl_c(self):
        # The timer's thread can run only if the search lets it.
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            mapstage.search(seeds=range(10**15), maximize="turns", jobs=2)


class Stages(unittest.TestCase):
    def setUp(self):
        self.own = mapstage.Registry()

    def test_whole_configs_are_benchmarked_seed_by_seed(self):
        few = {"extends": "battle_tank", "stages": [{"id": "road", "waypoints": 1}]}
        rows = self.own.bench(["classic", few], seeds=range(3, 5), metrics="turns", raw=True)
        made = [
            (seed, name, self.own.generate(config, seed).metric("turns"))
            for seed in (3, 4)
            for name, config in (("classic", "classic"), ("<config 2>", few))
        ]
        self.assertEqual([(row["seed"], row["variant"], row["turns"]) for row in rows], made)

    def test_a_list_of_configs_is_never_dropped(self):
        with self.assertRaisesRegex(ValueError, "not both"):
            self.own.bench(["classic"], vary={"config": ["caves"]})

    def test_a_config_with_a_large_drawing_is_benchmarked(self):
        drawn = {"stages": [{"use": "load", "rows": ["." * 400] * 400}]}
        [row] = self.own.bench(drawn, seeds=range(1), metrics="areas")
        self.assertGreater(len(row["resolved"]), 400 * 400)

    def test_a_road_generator_is_benchmarked_beside_the_others(self):
        @self.own.road_generator
        def road_wild(turn, start, goal, spread=30):
            self.assertTrue(turn["open"][start.y + 1, start.x + 1])
            return [(turn.random_int(-spread, 45 + spread), turn.random_int(-9, 30))]

        @self.own.metric(reads={"road": "tiles"})
        def paved(made):
            return np.count_nonzero(made["road"])

        vary = {"road.use": ["road_astar", "road_wild"]}
        rows = self.own.bench(vary=vary, seeds=range(1, 31), metrics=["paved"], jobs=2)
        # A map that breaks a rule would count as failed.
        self.assertEqual(
            [(row["road.use"], row["maps"]) for row in rows],
            [("road_astar", 30), ("road_wild", 30)],
        )
        self.assertGreater(rows[1]["paved_mean"], rows[0]["paved_mean"])
        hashes = {
            self.own.generate(seed=1, overrides={"road.use": "road_wild"}).hash for _ in range(2)
        }
        self.assertEqual(len(hashes), 1)

    def test_threads_can_be_limited(self):
        threads = set()

        @self.own.metric()
        def noted(made):
            threads.add(threading.get_ident())
            return 0

        self.addCleanup(mapstage.set_threads, 0)
        mapstage.set_threads(1)
        self.own.search(seeds=range(2000), maximize="noted")
        self.assertEqual(threads, {threading.get_ident()})
        with self.assertRaisesRegex(ValueError, "0 or more"):
            mapstage.set_threads(-1)

    def test_an_exception_arrives_with_its_traceback(self):
        @self.own.road_generator
        def road_broken(turn, start, goal):
            return [(1 // 0, 0)]

        broken = {"road.use": "road_broken", "max_attempts": 5}
        for call in (
            lambda: self.own.generate(overrides=broken),
            lambda: self.own.bench(overrides=broken, seeds=range(2000), jobs=3),
        ):
            try:
                call()
                self.fail("nothing was raised")
            except ZeroDivisionError:
                self.assertIn("return [(1 // 0, 0)]", traceback.format_exc())

    def test_each_call_gets_its_own_exception(self):
        together = threading.Barrier(4, timeout=30)

        @self.own.stage()
        def sour(turn):
            if turn.seed != "0":
                together.wait()
                raise KeyError(turn.seed)

        config = {"stages": [*MEADOW, {"use": "sour"}]}
        shared = self.own.pipeline(config)

        def caught(seed):
            with self.assertRaises(KeyError) as raised:
                if seed % 2:
                    shared.generate(seed)
                else:
                    self.own.search(config, seeds=range(seed, seed + 1), jobs=2)
            return int(raised.exception.args[0])

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(caught, range(1, 101))), list(range(1, 101)))
        self.assertEqual(shared.generate(0).seed, "0")

    def test_a_selection_may_have_the_name_of_a_layer_that_it_reads(self):
        seen = []

        @self.own.stage()
        def look(turn, walkable=mapstage.Selection("walkable and x < 2"), label=""):
            seen.append((walkable.sum(), label))

        config = {"stages": [*MEADOW, {"use": "look"}]}
        self.own.generate(config)
        self.own.bench(config, vary={"look.label": {"a"}}, seeds=range(1))
        self.assertEqual((seen[0], seen[-1]), ((16, ""), (16, "a")))

    def test_a_stage_that_would_never_run_is_refused(self):
        with self.assertRaisesRegex(mapstage.ConfigError, "cannot yield"):

            @self.own.stage()
            def lazy(turn):
                yield 1, 2

    def test_a_stage_takes_settings_and_writes_layers(self):
        kept = []

        @self.own.stage(creates={"level": "field", "camps": "points"})
        def terrace(
            turn,
            step=2,
            size=(1, 1),
            tile=mapstage.Tile("water"),
            where=mapstage.Selection("x < 0"),
        ):
            """Lays terraces."""
            turn["level"] = np.arange(turn.bounds.width) * step
            turn.add("camps", [{"cell": size, "gold": turn.put("tile", where)}])
            kept.append(turn)

        stage = {"use": "terrace", "step": "1 + 2", "size": [4, 5], "where": "y == 7 and x > 8"}
        made = self.own.generate({"stages": [*MEADOW, stage]})
        self.assertEqual(made["level"][3, :3].tolist(), [0, 3, 6])
        self.assertEqual(made.items("camps"), [{"gold": 3, "cell": [4, 5]}])
        self.assertEqual(np.argwhere(~made["walkable"]).tolist(), [[7, 9], [7, 10], [7, 11]])
        summaries = {stage["name"]: stage["summary"] for stage in self.own.describe()["stages"]}
        self.assertEqual(summaries["terrace"], "Lays terraces.")
        for late in (kept[0].random_float, lambda: kept[0]["level"]):
            self.assertRaisesRegex(ValueError, "only until it returns", late)

    def test_cells_that_a_layer_cannot_hold_are_refused(self):
        @self.own.stage(creates={"level": "field", "marks": "tiles", "trails": "paths"})
        def scribble(turn):
            for layer, value in [("level", 2**31), ("level", np.nan), ("marks", 65536)]:
                self.assertRaisesRegex(ValueError, " to ", turn.__setitem__, layer, value)
            self.assertRaisesRegex(ValueError, "no cells", turn.__setitem__, "trails", 0)
            turn["level"] = -2.5

        made = self.own.generate({"stages": [*MEADOW, {"use": "scribble"}]})
        self.assertTrue((made["level"] == -2).all())

    def test_a_stage_can_give_up_and_be_defined_again(self):
        config = {"stages": [*MEADOW, {"use": "moat"}]}

        @self.own.stage()
        def moat(turn):
            raise mapstage.GenerationError("there is no room")

        with self.assertRaisesRegex(mapstage.GenerationError, "seed 3: moat: there is no room"):
            self.own.generate(config, 3)

        @self.own.stage()
        def moat(turn):  # noqa: F811
            pass

        self.assertEqual(self.own.generate(config, 3).seed, "3")
        with self.assertRaisesRegex(mapstage.ConfigError, "grass"):
            self.own.stage()(type(moat)(moat.__code__, {}, "grass"))
        with self.assertRaisesRegex(mapstage.ConfigError, "give the setting depth a default"):
            self.own.stage()(lambda turn, depth: None)
        self.assertEqual(self.own.generate(config, 3).seed, "3")


if __name__ == "__main__":
    unittest.main()
