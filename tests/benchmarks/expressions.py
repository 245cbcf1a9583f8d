"""The selection of expressions.cpp beside the same in NumPy and SciPy, on the same map."""

import subprocess
import tempfile
import time

import numpy
from scipy import ndimage
from timing import HERE

BENCH = HERE.parents[1] / "build/bin/bench_expressions"
WATER, MOUNTAIN, FOREST, GRASS = range(4)

with tempfile.NamedTemporaryFile() as file:
    ours = float(subprocess.check_output([BENCH, file.name]))
    tiles, height, moisture, chosen = numpy.fromfile(file.name, "<i4").reshape(4, 2048, 2048)
tiles = tiles.astype(numpy.uint8)

# SciPy has several ways to grow a mask by a square. The quickest counts.
DILATIONS = [
    lambda cells, n: ndimage.binary_dilation(cells, numpy.ones((2 * n + 1,) * 2, bool)),
    lambda cells, n: ndimage.binary_dilation(cells, numpy.ones((3, 3), bool), iterations=n),
    lambda cells, n: ndimage.maximum_filter(cells, 2 * n + 1),
]


def milliseconds(near):
    start = time.process_time()
    cells = (
        ((tiles == GRASS) | (tiles == FOREST))
        & near(tiles == WATER, 3)
        & ~near(tiles == MOUNTAIN, 1)
        & (height > 420)
        & (moisture < 600)
    )
    taken = time.process_time() - start
    if not cells.any() or (cells != chosen).any():
        raise SystemExit("the selections differ")
    return 1000 * taken


theirs = min(milliseconds(near) for near in DILATIONS * 5)
print(f"{'Expressions, ms':<44} {'Mapstage':>9} {'peer':>9} {'ratio':>7}")
name = "six terms, 2048²; NumPy and SciPy"
print(f"{name:<44} {ours:9.2f} {theirs:9.2f} {theirs / ours:6.1f}×", flush=True)
subprocess.run([BENCH], check=True)
