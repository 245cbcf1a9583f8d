#!/usr/bin/env bash
set -euo pipefail
here=$(dirname "$0")
choose=$("$here/baseline/run.sh" chunks 64 101 | sed -nE 's/.*"choose_us":([0-9]+).*/\1/p')
echo "GDScript chooses a chunk of 64×64 cells in $choose µs"
"$here/../../build/bin/bench_endless" "$choose"
