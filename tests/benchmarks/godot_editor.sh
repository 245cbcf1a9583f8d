#!/usr/bin/env bash
# How soon Godot's editor shows a changed property, for every built-in config. godot_editor.gd
# explains the figures.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/../../framework/godot/scripts/project.sh"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
export XDG_DATA_HOME=$project/.data XDG_CONFIG_HOME=$project/.data
mkdir -p "$project/addons/timer"
cp "$top"/tests/benchmarks/godot_{clock,editor}.gd "$project/addons/timer"
printf '%s\n' '[plugin]' name='"Timer"' description='""' author='""' version='""' \
  script='"godot_editor.gd"' > "$project/addons/timer/plugin.cfg"
printf '%s\n' config_version=5 '[editor_plugins]' \
  'enabled=PackedStringArray("res://addons/timer/plugin.cfg")' > "$project/project.godot"
prepare_project "$project"
mapfile -t configs < <(basename -a -s .yaml "$top"/configs/*.yaml)
timeout 900 "$godot" --headless --no-header --path "$project" --editor -- "${configs[@]}" |
  grep -v -e $'\e' -e '^\[' -e '^$'
