"""The whole process with --format hash, beside the tuned GDScript baseline."""

import json
import subprocess

from timing import HERE, measure, scaled


def hashes(width, height, maps, jobs=1):
    words = ["generate", *scaled(width, height), "-f", "hash", "--seeds", f"1..{maps}", "-j", jobs]
    seconds, memory = measure(words)
    return seconds / maps * 1e6, memory


def gdscript(width, height, maps):
    words = [HERE / "baseline/run.sh", "tuned", *map(str, (width, height, maps))]
    done = subprocess.run(words, stdout=subprocess.PIPE)
    return json.loads(done.stdout)["median_us"] if done.returncode == 0 else float("nan")


print(f"{'Battle map, µs a map':22}{'Mapstage':>10}{'GDScript':>10}{'ratio':>8}{'2 threads':>11}")
for width, height, maps, peer_maps in (
    (45, 22, 100000, 2000),
    (256, 256, 4000, 40),
    (1024, 1024, 200, 5),
):
    ours, theirs = hashes(width, height, maps)[0], gdscript(width, height, peer_maps)
    gain = ours / hashes(width, height, maps, jobs=2)[0]
    print(f"{f'{width}×{height}':22}{ours:10.1f}{theirs:10.0f}{theirs / ours:7.0f}×{gain:10.2f}×")

print(f"\n{'One map a process':22}{'ms':>10}{'ns/cell':>10}{'bytes/cell':>12}")
for side in 1024, 2048, 4096, 16384:
    micro, memory = hashes(side, side, 1)
    per_cell = f"{micro * 1e3 / side**2:10.1f}{memory / side**2:12.1f}"
    print(f"{f'{side}×{side}':22}{micro / 1e3:10.1f}{per_cell}")
