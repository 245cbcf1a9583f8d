"""Whole runs that write a window of the config `endless`, in each format and as a Tiled world.

Each figure is the least wall time of three runs, with its peak memory.
"""

import tempfile

from timing import measure

FORMATS = ["hash", "txt", "json", "png", "tmx", "tmj", "tscn", "world"]
RUNS = [(64, 1), (1024, 1), (4096, 1), (4096, 2)]

print(f"{'':6}" + "".join(f"{f'{side}², --jobs {jobs}':>22}" for side, jobs in RUNS))
for extension in FORMATS:
    figures = []
    for side, jobs in RUNS:
        with tempfile.TemporaryDirectory() as folder:
            window = f"--window=5000,5000,{side},{side}"
            words = ["generate", "endless", "--seed=7", window, f"--jobs={jobs}"]
            seconds, memory = measure([*words, "-o", f"{folder}/map.{extension}"], runs=3)
        figures.append(f"{seconds * 1e3:.0f} ms {memory / 2**20:5.0f} MiB")
    print(f"{extension:6}" + "".join(f"{each:>22}" for each in figures), flush=True)
