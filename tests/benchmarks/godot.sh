#!/usr/bin/env bash
# The Godot add-on against the GDScript baseline, in one process. godot.gd explains the figures.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/../../framework/godot/scripts/project.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -r "$top"/tests/benchmarks/{baseline,godot.gd} "$project"
mv "$project/baseline/project.godot" "$project"
prepare_project "$project"
XDG_DATA_HOME=$project/.data timeout 600 "$godot" --headless --no-header --path "$project" -s godot.gd
