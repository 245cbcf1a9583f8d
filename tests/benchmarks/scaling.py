"""Whole runs of the program, one map each, for every config and format at several sizes."""

import tempfile

from timing import FINITE_CONFIGS, measure, resized, scaled, size_name

SIZES = [(), (256, 256), (2048, 2048), (16384, 64), (64, 16384)]


def row(name, words_for):
    times = (measure(words_for(*size), runs=3)[0] * 1e3 for size in SIZES)
    print(f"{name:16}" + "".join(f"{time:11.1f}" for time in times), flush=True)


print(f"{'ms a run':16}" + "".join(f"{size_name(size):>11}" for size in SIZES))
for config in FINITE_CONFIGS:
    row(config, lambda *size: ["generate", config, *resized(size), "--seed=1", "--format=hash"])
for road in "astar", "walk", "network", "maze", "spline":
    words = ["generate", f"--set=road.use=road_{road}", "--seed=1", "--format=hash"]
    row(f"road_{road}", lambda *size: words + scaled(*size))
with tempfile.TemporaryDirectory() as folder:
    for kind in "txt", "json", "png", "tmx", "tmj", "tscn":
        words = ["generate", "--seed=1", "-o"]
        row(f"-o .{kind}", lambda *size: [*words, f"{folder}/{size}.{kind}", *scaled(*size)])
    row("convert .json", lambda *size: ["convert", f"{folder}/{size}.json", "--format=hash"])
row("--metrics all", lambda *size: ["generate", "-s1", "-fhash", "--metrics=all", *scaled(*size)])
