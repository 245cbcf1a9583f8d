#!/usr/bin/env bash
# Writing 1024×1024 maps. The targets: under 150 ms, and a peak of at most 2 × (map + file).
set -euo pipefail
cd "$(dirname "$0")/../.."
mapfile -t configs < <(grep -L 'size: endless' configs/*.yaml)
for config in "${configs[@]}"; do
  for format in tscn tmx tmj json png; do
    build/bin/bench_writers "$(basename "$config" .yaml)" 1024 "$format"
  done
done
for format in tscn tmx tmj; do
  build/bin/bench_writers battle_tank 1024 "$format" isometric
done
