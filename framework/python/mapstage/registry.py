"""The stages and metrics that configs can name, and all that starts from a config."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from . import _native
from .errors import ConfigError
from .maps import Map, Pipeline, Seed
from .stages import Layers, Turn, arguments_for, declared_layers, declared_settings
from .values import Cell, Cells, Row, cell_array, rows_of, seed_range, to_json

# The name of a built-in config, a path, or a config's keys.
Config = str | os.PathLike[str] | Mapping[str, Any]
# As for --set, such as {"towers.count": 12}.
Overrides = Mapping[str, Any] | None

Function = TypeVar("Function", bound=Callable[..., Any])
RoadFunction = TypeVar("RoadFunction", bound=Callable[..., Cells | None])


def _about(function: Callable[..., Any]) -> dict[str, Any]:
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    return {"name": function.__name__, "summary": summary or None}


def _without_none(options: Mapping[str, Any]) -> str:
    return to_json({key: value for key, value in options.items() if value is not None})


def _name_in(native: _native.Registry, config: Config, unused_name: str) -> str:
    """The name by which `native` reads the config."""
    if not isinstance(config, Mapping):
        return os.fspath(config)
    native.add_file(unused_name, to_json(dict(config)))
    return unused_name


class Registry:
    """The built-in stages and metrics, and your own. The module's functions use one of these.

    A function that has the name of an earlier one replaces it, so a notebook's cell can be run
    again.
    """

    def __init__(self) -> None:
        self._additions: dict[tuple[str, str], Callable[[_native.Registry], None]] = {}
        # For the built-in configs, which cannot change.
        self._pipelines: dict[Config, Pipeline] = {}
        self._builtin: list[str] = []

    def pipeline(self, config: Config = "battle_tank", overrides: Overrides = None) -> Pipeline:
        """Reads and checks a config once."""
        native, name = self._open(config)
        return Pipeline(native.pipeline(name, to_json(dict(overrides or {}))))

    def generate(
        self, config: Config = "battle_tank", seed: Seed = None, overrides: Overrides = None
    ) -> Map:
        """One map. For many of one config, keep a `pipeline`."""
        self._builtin = self._builtin or self.describe()["configs"]
        if overrides or config not in self._builtin:
            return self.pipeline(config, overrides).generate(seed)
        if config not in self._pipelines:
            self._pipelines[config] = self.pipeline(config)
        return self._pipelines[config].generate(seed)

    def search(
        self,
        config: Config = "battle_tank",
        *,
        seeds: range | str,
        overrides: Overrides = None,
        where: str | Iterable[str] = (),
        maximize: str | None = None,
        minimize: str | None = None,
        top: int = 10,
        diverse: bool = False,
        metrics: str | Iterable[str] = (),
        jobs: int | None = None,
    ) -> list[Row]:
        """A row for each of the best seeds, as `mapstage search` finds them."""
        options = {
            "seeds": seed_range(seeds),
            "where": [where] if isinstance(where, str) else list(where),
            "maximize": maximize,
            "minimize": minimize,
            "top": top,
            "diverse": diverse,
            "metrics": (metrics if isinstance(metrics, str) else ",".join(metrics)) or None,
            "jobs": jobs,
            "format": "csv",
        }
        return rows_of(self.pipeline(config, overrides)._native.search(_without_none(options)))

    def bench(
        self,
        config: Config | list[Config] | tuple[Config, ...] = "battle_tank",
        *,
        vary: Mapping[str, Iterable[Any]] | None = None,
        seeds: range | str | None = None,
        overrides: Overrides = None,
        metrics: str | Iterable[str] = "all",
        jobs: int | None = None,
        raw: bool = False,
    ) -> list[Row]:
        """A row for each variant, as `mapstage bench` measures them; with `raw`, for each seed too.

        Each config of a list is a variant.
        """
        if isinstance(config, (list, tuple)):
            if "config" in (vary or {}):
                raise ValueError("give the configs as a list or in vary, not both")
            native, name = self._build(), ""
            names = [_name_in(native, each, f"<config {i + 1}>") for i, each in enumerate(config)]
            vary = {"config": names, **(vary or {})}
        else:
            native, name = self._open(config)
        options = {
            "vary": dict(vary or {}),
            "seeds": None if seeds is None else seed_range(seeds),
            "metrics": metrics if isinstance(metrics, str) else ",".join(metrics),
            "jobs": jobs,
            "format": "raw" if raw else "csv",
        }
        return rows_of(native.bench(name, to_json(dict(overrides or {})), _without_none(options)))

    def describe(self) -> dict[str, Any]:
        """The built-in "configs", and the "stages", "metrics" and "formats"."""
        description: dict[str, Any] = json.loads(self._build().describe())
        return description

    def load_plugin(self, path: str | os.PathLike[str]) -> None:
        """A plugin in C or C++."""
        file = os.path.abspath(path)
        self._add("plugin", file, lambda native: native.load_plugin(file))

    def stage(
        self,
        *,
        reads: Layers | None = None,
        changes: Layers | None = None,
        creates: Layers | None = None,
        adds_to: Layers | None = None,
        places: bool = False,
        reach: int | None = None,
    ) -> Callable[[Function], Function]:
        """Makes a stage of `function(turn, setting=default, ...)`, under the function's name."""
        uses = {
            "reads": reads,
            "changes": changes,
            "creates": creates,
            "creates or changes": adds_to,
        }
        layers = declared_layers({access: kinds or {} for access, kinds in uses.items()})

        def add(function: Function) -> Function:
            # Calling one would do nothing.
            if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
                raise ConfigError(f"{function.__name__}: a stage cannot yield, or be async")

            def run(turn: Turn, settings: dict[str, Any]) -> None:
                function(turn, **settings)

            self._add_stage(function, 1, run, layers=layers, places=places, reach=reach)
            return function

        return add

    def road_generator(self, function: RoadFunction) -> RoadFunction:
        """Makes a road generator of `function(turn, start, goal, setting=default, ...)`.

        It is called for each leg, and returns the cells that it would like the road to pass, or
        None to have another waypoint drawn.
        """

        def run(turn: Turn, settings: dict[str, Any]) -> None:
            start, goal = turn._turn.leg()
            cells = function(turn, Cell(*start), Cell(*goal), **settings)
            if cells is not None:
                turn._turn.follow(cell_array(cells))

        self._add_stage(function, 3, run, road=True)
        return function

    def metric(self, *, reads: Layers | None = None) -> Callable[[Function], Function]:
        """Makes a metric of `function(map)`, for the maps that have the layers in `reads`."""

        def add(function: Function) -> Function:
            layers = declared_layers({"reads": reads or {}})
            declaration = _without_none({**_about(function), "layers": layers})

            def measure(native: _native.Map) -> float:
                return float(function(Map(native)))

            self._add("metric", function.__name__, lambda to: to.add_metric(declaration, measure))
            return function

        return add

    def _add_stage(
        self,
        function: Callable[..., Any],
        skipped: int,
        run: Callable[[Turn, dict[str, Any]], None],
        **keys: Any,
    ) -> None:
        settings = declared_settings(function, skipped)
        declaration = _without_none({**_about(function), "settings": settings, **keys})

        def take_turn(native: _native.Turn, so_far: _native.Map, values: str) -> None:
            turn = Turn(native, so_far)
            run(turn, arguments_for(settings, json.loads(values), turn))

        self._add("stage", function.__name__, lambda to: to.add_stage(declaration, take_turn))

    def _add(self, kind: str, name: str, addition: Callable[[_native.Registry], None]) -> None:
        additions = {**self._additions, (kind, name): addition}
        # One that is refused must not stay.
        self._build(additions.values())
        self._additions = additions
        self._pipelines = {}

    def _build(
        self, additions: Iterable[Callable[[_native.Registry], None]] | None = None
    ) -> _native.Registry:
        """Each call has its own, so threads share none."""
        native = _native.Registry()
        for add in additions or self._additions.values():
            add(native)
        return native

    def _open(self, config: Config) -> tuple[_native.Registry, str]:
        """A native registry, and the name by which it reads the config."""
        native = self._build()
        return native, _name_in(native, config, "<config>")
