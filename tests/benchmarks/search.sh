#!/usr/bin/env bash
# Seed search beside tuned GDScript, the five road generators on 1,000 seeds, and every metric on a
# large map. Each time is the best of three, and includes starting the program.
set -euo pipefail
here=$(dirname "$0")
mapstage=${MAPSTAGE:-$here/../../build/bin/mapstage}

# Prints microseconds.
best_time() {
  for _ in 1 2 3; do
    local start=${EPOCHREALTIME//[!0-9]/}
    "$mapstage" "$@" > /dev/null 2>&1 || exit
    echo $((${EPOCHREALTIME//[!0-9]/} - start))
  done | sort -n | sed -n 1p
}

script=$("$here/baseline/run.sh" tuned 45 22 1000 | sed -n 's/.*"median_us":\([0-9]*\).*/\1/p')
echo "tuned GDScript on one core: $script µs a map"

seeds=200000
for pair in turns,route_length narrowest_passage,detour; do
  took=$(best_time search --seeds "1..$seeds" --jobs 2 --where "${pair%,*} >= 2" --maximize "${pair#*,}")
  echo "search of $seeds seeds by $pair on two cores: $((took / 1000)) ms," \
    "$((script * seeds / took)) times its rate (target: 30)"
done

took=$(best_time bench --seeds 1..1000 --vary road.use=road_astar,road_walk,road_network,road_maze,road_spline)
echo "bench of five road generators on 1,000 seeds: $((took / 1000)) ms (target: under 1,000)"

large=(generate --seeds 1..10 --jobs 1 --format hash --set 'parameters.size=[2048,2048]'
  --set road.waypoints=325 --set stones.clusters=33893 --set trees.clusters=21183 --set towers.count=520)
bare=$(best_time "${large[@]}")
took=$(best_time "${large[@]}" --metrics all)
echo "2048×2048: $((bare / 10000)) ms to make a map, $(((took - bare) / 10000)) ms for all its metrics"
