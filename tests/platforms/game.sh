#!/usr/bin/env bash
# game.sh FOLDER: makes FOLDER the project of the test game, as yet without the add-on.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
rm -rf "$1"
mkdir -p "$1/art"
cp -r "$top"/tests/platforms/game/. "$top"/tests/godot/project/{ponds,speckles}.gd "$1"
cp -r "$top"/tests/godot/project/maps/yard.* "$top/configs/samples" "$1/maps"
cp "$top/configs/wfc_town.yaml" "$1/maps/town.yaml"
cp "$top/configs/tilesets/builtin/plain.png" "$1/art"
