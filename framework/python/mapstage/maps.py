"""Maps, and the pipelines and worlds that make them."""

import json
import os
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from .values import Cell, Rect

KINDS = ("tiles", "mask", "field", "points", "paths", "regions", "records")

Seed = int | str | None


class Map:
    """A finished map.

    Tiles, masks and fields are arrays of rows that cover `bounds`, so the cell (x, y) is
    `array[y - bounds.y, x - bounds.x]`. Points are rows of x and y, and regions rows of x, y, width
    and height. Paths are a list of arrays of cells. Each array is a copy.
    """

    __slots__ = ("_native", "_layers")

    def __init__(self, native: _native.Map) -> None:
        self._native = native
        self._layers: dict[str, Any] | None = None

    @property
    def layers(self) -> dict[str, Any]:
        """Every layer but those of records, which `items` reads.

        The arrays of cells share one piece of memory, which lives as long as any of them does. To
        keep one layer of many maps, use `map[name]`.
        """
        if self._layers is None:
            self._layers = self._native.arrays(None)
        return self._layers

    def __getitem__(self, layer: str) -> Any:
        """One layer. Records are a list of dicts."""
        found = self._native.arrays(layer)
        if layer in found:
            return found[layer]
        self._info(layer)
        return self.items(layer)

    def __contains__(self, layer: str) -> bool:
        return layer in self.kinds

    def __iter__(self) -> Iterator[str]:
        """The names of the layers."""
        return iter(self.kinds)

    @property
    def kinds(self) -> dict[str, str]:
        """The kind of each layer, such as "tiles"."""
        return {name: KINDS[kind] for name, kind, _, _ in self._native.layer_infos()}

    @property
    def seed(self) -> str:
        return self._native.info()[0]

    @property
    def area(self) -> Rect:
        """The playing area."""
        return Rect(*self._native.info()[1])

    @property
    def bounds(self) -> Rect:
        """The playing area with any border."""
        return Rect(*self._native.info()[2])

    @property
    def cell_size(self) -> int:
        return self._native.info()[3]

    @property
    def hash(self) -> str:
        """The same on every platform, and what `--format hash` prints."""
        return f"{self._native.hash():016x}"

    def legend(self, layer: str) -> list[tuple[str, int]]:
        """The meaning and the variant for each number in a tile layer. 0 is no tile."""
        return [self._native.tile(layer, id) for id in range(max(1, self._info(layer)[3]))]

    def meanings(self, layer: str) -> NDArray[np.str_]:
        """A tile layer as names, so that `map.meanings("ground") == "water"` is a mask."""
        names: NDArray[np.str_] = np.array([name for name, _ in self.legend(layer)])[self[layer]]
        return names

    def items(self, layer: str) -> list[Any]:
        """Points, regions or records as dicts of their properties, with "cell" or "rect"."""
        items: list[Any] = json.loads(self._native.items(layer))
        return items

    def metric(self, name: str) -> float:
        return self._native.metric(name)

    def write(self, format: str) -> bytes:
        """The map in a format such as "json" or "png". `save` also writes a Tiled map's art."""
        return self._native.write(format)[""]

    def save(self, path: str | os.PathLike[str]) -> None:
        """In the format that the extension names."""
        self._native.save(os.fspath(path))

    def __str__(self) -> str:
        return self.write("ascii").decode()

    def __repr__(self) -> str:
        return f"<mapstage.Map of {self.area.width}×{self.area.height} cells, seed {self.seed}>"

    def _repr_png_(self) -> bytes:
        return self.write("png")

    def _info(self, layer: str) -> tuple[str, int, str, int]:
        for info in self._native.layer_infos():
            if info[0] == layer:
                return info
        raise KeyError(f"{layer}: the map's layers are {', '.join(self.kinds)}")


class World:
    """An endless world. It keeps what neighbouring windows share."""

    def __init__(self, native: _native.World) -> None:
        self._native = native

    @property
    def start(self) -> Cell:
        """The player's."""
        return Cell(*self._native.start())

    def window(self, x: int, y: int, width: int, height: int) -> Map:
        return Map(self._native.window(x, y, width, height))


class Pipeline:
    """A config that has been checked, for any number of seeds and threads."""

    def __init__(self, native: _native.Pipeline) -> None:
        self._native = native

    def generate(self, seed: Seed = None) -> Map:
        """With no seed, it takes the config's, or else a fresh one."""
        return Map(self._native.generate(None if seed is None else str(seed)))

    def world(self, seed: Seed = None) -> World:
        return World(self._native.world(None if seed is None else str(seed)))

    @property
    def resolved(self) -> dict[str, Any]:
        """The config with every default written out."""
        config: dict[str, Any] = json.loads(self._native.resolved())
        return config
