#!/usr/bin/env bash
# Runs the GDScript baseline in Godot 4 and prints one line of JSON. run.gd explains the modes.
set -euo pipefail
here=$(dirname "$0")
script=run.gd
if [ "${1:-}" = chunks ] && [ $# -eq 3 ]; then
  script=chunks.gd
  shift
elif [ $# -ne 4 ]; then
  echo "usage: $0 plain|tuned|floor|flaws WIDTH HEIGHT MAPS, or $0 chunks SIDE CHUNKS" >&2
  exit 2
fi
godot=$("$here/../../../framework/godot/scripts/find_godot.sh")
# Godot writes its caches into a project, so it gets a copy.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp "$here"/*.gd "$here/project.godot" "$project"
timeout 600 "$godot" --headless --no-header --path "$project" -s $script -- "$@"
