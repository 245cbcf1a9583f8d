"""What check, search, bench and convert cost beside generate, for every config at several sizes.

Each figure is the CPU time of one whole run, in ms, on one thread.
"""

import resource
import subprocess
import tempfile

from timing import FINITE_CONFIGS, PROGRAM, resized, size_name

SIZES = [(), (256, 256), (2048, 2048), (8192, 48), (48, 8192)]


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(words):
    start = cpu_seconds()
    done = subprocess.run([PROGRAM, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != 0:
        raise SystemExit(f"{words}: {done.stderr.decode()}")
    return (cpu_seconds() - start) * 1e3


def runs_of(config, size, stored):
    """By its heading, the words of each run. All but check and convert make the same two maps."""
    asked = [config, *resized(size)]
    maps = [*asked, "--seeds=1..2", "--jobs=1"]
    timed(["generate", *asked, "--seed=1", "-o", stored])
    return {
        "generate": ["generate", *maps, "--format=hash"],
        "check": ["check", *asked],
        "search": ["search", *maps, "--maximize=areas", "--top=1"],
        "bench": ["bench", *maps],
        "bench html": ["bench", *maps, "--format=html"],
        "convert": ["convert", stored, "--format=hash"],
    }


heading = True
with tempfile.TemporaryDirectory() as folder:
    for config in FINITE_CONFIGS:
        for size in SIZES:
            runs = runs_of(config, size, f"{folder}/map.json")
            if heading:
                print(f"{'CPU ms':24}" + "".join(f"{name:>12}" for name in runs))
            heading = False
            times = "".join(f"{timed(words):12.0f}" for words in runs.values())
            print(f"{config:13}{size_name(size):>11}{times}", flush=True)
