#!/usr/bin/env bash
# threads.sh PROGRAM: runs every command that uses threads. The sanitiser's reports fail it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
outputs=()
for extension in json png tmx tscn; do outputs+=(-o "$scratch/{seed}.$extension"); done
for file in "$(dirname "$0")"/../../configs/*.yaml; do
  "$1" generate "$file" --seeds 1..4 --jobs 3 --metrics all "${outputs[@]}"
done
"$1" generate --seeds 1..5000 --jobs 4 --format hash > /dev/null
"$1" search --seeds 1..3000 --jobs 4 --maximize route_length --diverse > /dev/null
"$1" bench --seeds 1..600 --jobs 4 --vary road.use=road_astar,road_maze > /dev/null
echo "No race was reported."
