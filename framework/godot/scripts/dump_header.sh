#!/usr/bin/env bash
# Has Godot write gdextension_interface.h into the current folder.
set -euo pipefail
godot=$("$(dirname "$0")/find_godot.sh")
timeout 120 "$godot" --headless --quiet --dump-gdextension-interface
test -s gdextension_interface.h
