"""Python's values as the JSON and the arrays that the library takes, and its reports as rows."""

import csv
import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Cells = Iterable[Sequence[float]] | NDArray[Any]
Row = dict[str, Any]


class Cell(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a value of the type {type(value).__name__} cannot be given to Mapstage")


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)


def cell_array(cells: Cells) -> NDArray[np.int32]:
    """Pairs of x and y. A fraction is rounded."""
    pairs = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
    if pairs.size and (pairs.ndim != 2 or pairs.shape[1] != 2):
        raise ValueError(f"expected cells as pairs of x and y, but got the shape {pairs.shape}")
    if not np.all(np.abs(pairs) < 2**31):
        raise ValueError("a cell must be two numbers that fit 32 bits")
    return np.ascontiguousarray(np.rint(pairs), dtype=np.int32)


def seed_range(seeds: range | str) -> str:
    if isinstance(seeds, str):
        return seeds
    if seeds.step != 1 or not seeds:
        raise ValueError(f"{seeds} must be seeds in a row, and at least one")
    return f"{seeds[0]}..{seeds[-1]}"


def _typed(text: str) -> int | float | str | None:
    for kind in (int, float):
        try:
            return kind(text)  # type: ignore[no-any-return]
        except ValueError:
            pass
    return {"true": True, "false": False}.get(text, text or None)


def rows_of(report: str) -> list[Row]:
    """A dict for each row of a CSV report."""
    # A whole config is one field, and a drawing in it can be past the module's own limit.
    csv.field_size_limit(max(csv.field_size_limit(), len(report)))
    rows = csv.DictReader(io.StringIO(report))
    return [{key: _typed(text) for key, text in row.items()} for row in rows]
