#!/usr/bin/env bash
# import.sh GODOT PROJECT: lets a project that holds the add-on run without opening the editor.
set -euo pipefail
timeout 300 "$1" --headless --quiet --path "$2" --import
