#!/usr/bin/env bash
# Checks the layout of all GDScript in the project, and has Godot compile it with its warnings as
# errors. Outside tests/, everything must also be typed, with no unsafe access.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/scripts/project.sh"
cd "$top"

mapfile -t scripts < <(sources '*.gd')
python3 framework/godot/lint/layout.py "${scripts[@]}"

status=0
framework/godot/scripts/find_godot.sh > /dev/null || status=$?
[ "$status" -ne 77 ] || { echo "Skipped compiling the GDScript." >&2 && exit 0; }
[ "$status" -eq 0 ] || exit "$status"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
printf '%s\n' "${scripts[@]}" | grep -v '^framework/godot/addon/' | xargs cp --parents -t "$project"
cp tests/benchmarks/baseline/tank_tileset.gd "$project/tests/godot/project"
echo config_version=5 > "$project/project.godot"
prepare_project "$project"

compile() { timeout 120 "$godot" --headless --no-header --path "$project" -s framework/godot/lint/compile.gd -- "$@"; }
compile configure untyped
compile check res://tests
compile configure typed
compile check res://addons res://framework
