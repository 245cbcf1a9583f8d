"""Stages in Python: what they are given, and how a function becomes a declaration."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from .errors import ConfigError
from .maps import KINDS, Map
from .values import Cells, Rect, cell_array, to_json

# Names of layers, each with its kind.
Layers = Mapping[str, str]

_CELL_TYPES: dict[str, Any] = {"tiles": np.uint16, "mask": np.bool_, "field": np.int32}


class Selection(str):
    """The default of a setting that selects cells. The stage gets them as a mask."""


class Tile(str):
    """The default of a setting that names a meaning, which the stage draws with `Turn.put`."""


class Turn(Map):
    """One stage's turn on a map that has the layers it declared, until the stage returns."""

    __slots__ = ("_turn",)

    def __init__(self, turn: _native.Turn, native: _native.Map) -> None:
        super().__init__(native)
        self._turn = turn

    @property
    def layers(self) -> dict[str, Any]:
        """As they are now."""
        return self._native.arrays(None)

    @property
    def wanted(self) -> Rect:
        """The playing area, or in an endless world, the part of it that must come out right."""
        return Rect(*self._turn.wanted())

    def random_int(self, low: int, high: int) -> int:
        """Both ends are included."""
        return self._turn.random_int(low, high)

    def random_float(self) -> float:
        return self._turn.random_float()

    def draw_at(self, x: int, y: int) -> None:
        """Draws from the stream of this cell from now on. An endless world insists on it."""
        self._turn.draw_at(x, y)

    def put(self, setting: str, cells: Cells) -> int:
        """Puts the tile of a setting where the rules allow it, and returns on how many cells.

        `cells` are pairs of x and y, or a mask.
        """
        if isinstance(cells, np.ndarray) and cells.dtype == bool:
            cells = np.argwhere(self._whole(cells))[:, ::-1] + self.bounds[:2]
        return self._turn.put(setting, cell_array(cells))

    def place(self, x: int, y: int, blocks: bool) -> bool:
        """Takes a free cell for a thing that the stage draws itself, if that cuts nothing off."""
        return self._turn.place(x, y, blocks)

    def tile_id(self, layer: str, meaning: str, variant: int = 0) -> int:
        return self._turn.tile_id(layer, meaning, variant)

    def __setitem__(self, layer: str, cells: ArrayLike) -> None:
        """Writes a whole layer of tiles, a mask or a field, and keeps no other right."""
        kind = KINDS[self._info(layer)[1]]
        if kind not in _CELL_TYPES:
            raise ValueError(f"the layer {layer} holds {kind}, which have no cells: use add()")
        values = np.asarray(cells)
        if kind != "mask":
            # NumPy would wrap round, and turn NaN into any number.
            limits = np.iinfo(_CELL_TYPES[kind])
            if not limits.min <= values.min().item() <= values.max().item() <= limits.max:
                raise ValueError(f"the layer {layer} holds {limits.min} to {limits.max}")
        self._turn.write_cells(layer, self._whole(values).astype(_CELL_TYPES[kind]).tobytes())

    def add(self, layer: str, items: Iterable[Any]) -> None:
        """Adds points, paths, regions or records, in the form that `items` gives."""
        self._turn.add_items(layer, to_json(list(items)))

    def _whole(self, cells: ArrayLike) -> Any:
        return np.broadcast_to(cells, (self.bounds.height, self.bounds.width))


# The first that fits a default counts.
_TYPES: dict[type, str] = {
    Selection: "selection",
    Tile: "tile",
    bool: "flag",
    int: "integer",
    float: "number",
    str: "text",
    tuple: "pair",
    list: "texts",
}


def declared_settings(function: Callable[..., Any], skipped: int) -> list[dict[str, Any]]:
    """A setting for each parameter after the first few. Its default gives its type."""
    settings = []
    for parameter in list(inspect.signature(function).parameters.values())[skipped:]:
        kinds = [name for kind, name in _TYPES.items() if isinstance(parameter.default, kind)]
        if not kinds:
            raise ConfigError(
                f"{function.__name__}: give the setting {parameter.name} a default: a bool, a "
                "number, a str, a pair of ints, a list of str, a Selection or a Tile"
            )
        # A setting cannot be empty text, so that default is left to the function.
        default = None if parameter.default == "" else parameter.default
        settings.append({"name": parameter.name, "type": kinds[0], "default": default})
    return settings


def declared_layers(layers: Mapping[str, Layers]) -> list[dict[str, str]]:
    """`layers` has those of each access."""
    return [
        {"name": name, "kind": kind, "access": access}
        for access, kinds in layers.items()
        for name, kind in kinds.items()
    ]


def arguments_for(
    settings: list[dict[str, Any]], values: Mapping[str, Any], turn: Turn
) -> dict[str, Any]:
    arguments = {}
    for setting in settings:
        name = setting["name"]
        value = turn[name] if setting["type"] == "selection" else values.get(name)
        if value is not None:
            arguments[name] = tuple(value) if setting["type"] == "pair" else value
    return arguments
