#!/usr/bin/env bash
# Plays the demo, from a copy in build/demo that the editor can open too. Arguments go to Godot.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/project.sh"

mkdir -p "$top/build/demo"
cp -r "$top"/framework/godot/demo/. "$top/build/demo"
prepare_project "$top/build/demo"
exec "$godot" --path "$top/build/demo" "$@"
