#!/usr/bin/env bash
# import.sh GODOT PROJECT: lets a project that holds the add-on run without opening the editor.
set -euo pipefail
# Godot 4.6 crashes at the end of a headless import during which it first finds an extension.
mkdir -p "$2/.godot"
echo res://addons/mapstage/mapstage.gdextension > "$2/.godot/extension_list.cfg"
timeout 300 "$1" --headless --quiet --path "$2" --import
