"""Timing whole runs of the program."""

import os
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = os.environ.get("MAPSTAGE", HERE.parents[1] / "build/bin/mapstage")
FINITE_CONFIGS = sorted(
    path.stem
    for path in (HERE.parents[1] / "configs").glob("*.yaml")
    if "size: endless" not in path.read_text()
)


def resized(size):
    """The option for a size. An empty one stands for the config's own."""
    return [f"--set=parameters.size={list(size)}"] if size else []


def size_name(size):
    return "{}×{}".format(*size) if size else "its own"


def scaled(width=45, height=22):
    """The battle map's settings at another size, with counts as the GDScript baseline has them."""
    area = width * height / 990
    settings = {
        "parameters.size": [width, height],
        "road.waypoints": round(5 * area**0.5),
        "stones.clusters": round(8 * area),
        "trees.clusters": round(5 * area),
        "patrol.points": round(5 * area**0.5),
        "towers.count": round(8 * area**0.5),
    }
    return [f"--set={key}={value}" for key, value in settings.items()]


def measure(words, runs=5):
    """The least wall time of a run in seconds, and its peak memory in bytes."""
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen([PROGRAM, *map(str, words)], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"failed: {words}")
        results.append((time.perf_counter() - start, usage.ru_maxrss * 1024))
    return min(results)
