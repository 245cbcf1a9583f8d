"""Mapstage generates 2D tile maps for games.

>>> import mapstage
>>> cave = mapstage.generate("caves", seed=7)
>>> cave["walkable"].dtype
dtype('bool')
"""

from . import _native
from .errors import ConfigError, Error, GenerationError, OutputError
from .maps import Map, Pipeline, World
from .registry import Registry
from .stages import Selection, Tile, Turn
from .values import Cell, Rect

__version__ = _native.version


def set_threads(threads: int) -> None:
    """The most threads that any call may use from now on. With 0, as at first, it is one a core."""
    _native.set_threads(threads)


_usual = Registry()
bench = _usual.bench
describe = _usual.describe
generate = _usual.generate
load_plugin = _usual.load_plugin
metric = _usual.metric
pipeline = _usual.pipeline
road_generator = _usual.road_generator
search = _usual.search
stage = _usual.stage

__all__ = [
    "Cell",
    "ConfigError",
    "Error",
    "GenerationError",
    "Map",
    "OutputError",
    "Pipeline",
    "Rect",
    "Registry",
    "Selection",
    "Tile",
    "Turn",
    "World",
    "bench",
    "describe",
    "generate",
    "load_plugin",
    "metric",
    "pipeline",
    "road_generator",
    "search",
    "set_threads",
    "stage",
]
