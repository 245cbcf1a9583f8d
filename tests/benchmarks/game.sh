#!/usr/bin/env bash
# What a game calls on the Godot add-on while it runs: see game.gd.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/../../framework/godot/scripts/project.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
(cd "$top/tests" && cp --parents benchmarks/game.gd godot/project/plain_tiles.gd "$project")
cp "$top/tests/benchmarks/baseline/project.godot" "$project"
prepare_project "$project"
XDG_DATA_HOME=$project/.data timeout 900 "$godot" --headless --no-header --path "$project" \
  -s benchmarks/game.gd
