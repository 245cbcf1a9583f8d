#!/usr/bin/env bash
# threads.sh PROGRAM: runs every command that uses threads. The sanitiser's reports fail it.
set -euo pipefail
MAPSTAGE=$(realpath "$1")
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
scratch=$(mktemp -d)
trap 'cat "$scratch"/race.* 2> /dev/null || true; rm -rf "$scratch"' EXIT
# That library is not instrumented, so the guards of its static variables go unseen. This leaves out
# only its own calls into the C library, and nothing that it calls of ours.
echo called_from_lib:libcpp-httplib.so > "$scratch/unseen"
# Reports go to files, since the preview ends by a signal and its exit status cannot tell.
export MAPSTAGE TSAN_OPTIONS="log_path=$scratch/race suppressions=$scratch/unseen"

outputs=()
for extension in json png tmx tscn; do outputs+=(-o "$scratch/{seed}.$extension"); done
for file in configs/*.yaml; do
  "$MAPSTAGE" generate "$file" --seeds 1..4 --jobs 3 --metrics all "${outputs[@]}"
done
# One map that is large enough for its stages to share the threads.
for config in caves skirmish overworld; do
  "$MAPSTAGE" generate "$config" --set 'parameters.size=[770,701]' -s 1 --jobs 3 --format hash > /dev/null
done
"$MAPSTAGE" generate --seeds 1..5000 --jobs 4 --format hash > /dev/null
"$MAPSTAGE" search --seeds 1..3000 --jobs 4 --maximize route_length --diverse -o "$scratch/best.png" > /dev/null
"$MAPSTAGE" bench --seeds 1..600 --jobs 4 --vary road.use=road_astar,road_maze > /dev/null
timeout 600 node tests/matrix/busy_preview.mjs
! compgen -G "$scratch/race.*" > /dev/null || fail "The sanitiser reported this:"
echo "No race was reported."
