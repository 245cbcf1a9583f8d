#!/usr/bin/env bash
# The Godot add-on against the GDScript baseline, and then on every config at several sizes. Each
# script explains its figures.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/../../framework/godot/scripts/project.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -r "$top"/tests/benchmarks/{baseline,godot*.gd} "$project"
mv "$project/baseline/project.godot" "$project"
prepare_project "$project"
run() { XDG_DATA_HOME=$project/.data timeout 900 "$godot" --headless --no-header --path "$project" -s "$@"; }
run godot.gd
mapfile -t configs < <(cd "$top/configs" && grep -L 'size: endless' -- *.yaml | sed 's/\.yaml$//')
run godot_sizes.gd -- "${configs[@]}"
