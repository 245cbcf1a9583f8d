"""Maps from Python, against the program's own time for them with --format hash."""

import sys
import timeit

from timing import HERE, measure

sys.path.insert(0, str(HERE.parents[1] / "build/python"))
import mapstage  # noqa: E402


def microseconds(make, seeds):
    runs = timeit.repeat(lambda: [make(seed) and None for seed in range(seeds)], number=1, repeat=5)
    return min(runs) / seeds * 1e6


for config, size, seeds in [
    ("battle_tank", None, 40000),
    ("battle_tank", [1024, 1024], 200),
    ("caves", None, 5000),
    ("overworld", None, 100),
]:
    overrides = {"parameters.size": size} if size else {}
    words = [f"--set={key}={value}" for key, value in overrides.items()]
    seconds, _ = measure(["generate", config, *words, "-j1", "-f", "hash", f"--seeds=1..{seeds}"])
    native = seconds / seeds * 1e6
    pipeline = mapstage.pipeline(config, overrides)
    ways = {"made": pipeline.generate, "layers read": lambda seed: pipeline.generate(seed).layers}
    if not size:
        ways["the same by generate()"] = lambda seed: mapstage.generate(config, seed).layers
    times = {name: microseconds(make, seeds) for name, make in ways.items()}
    ratios = (f"{name} {time:.1f} µs ({time / native:.2f}×)" for name, time in times.items())
    print(f"{config} {size or ''}: native {native:.1f} µs;", ", ".join(ratios))
