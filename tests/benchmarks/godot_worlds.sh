#!/usr/bin/env bash
# Streaming an endless world and a large map in Godot: see godot_worlds.gd.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/../../framework/godot/scripts/project.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp "$top"/tests/benchmarks/{godot_worlds.gd,godot_clock.gd,baseline/project.godot} "$project"
prepare_project "$project"
XDG_DATA_HOME=$project/.data timeout 900 "$godot" --headless --no-header --path "$project" -s godot_worlds.gd
