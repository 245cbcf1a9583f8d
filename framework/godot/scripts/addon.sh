#!/usr/bin/env bash
# Packs build/mapstage-godot.zip, which is unpacked into a Godot project.
# Arguments are the builds of the library to pack. Without any, it builds one for this machine.
set -euo pipefail
# shellcheck source=framework/godot/scripts/project.sh
source "$(dirname "$0")/project.sh"

[ $# -gt 0 ] || "$top/dev" build mapstage_godot
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$top/framework/godot/scripts/assemble.sh" "$folder" "${@:-$library}"
(cd "$folder" && cmake -E tar cf "$top/build/mapstage-godot.zip" --format=zip addons)
echo "Unpack $top/build/mapstage-godot.zip into your project's folder."
