# shellcheck shell=bash
# What the demo, the linter and the benchmark share. To be sourced.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
# shellcheck source=framework/cmake/packages.sh
source "$top/framework/cmake/packages.sh"
library=$top/build/godot/mapstage_godot.so

# prepare_project FOLDER: builds the add-on, puts it into the project, and has Godot import that.
# It sets $godot.
prepare_project() {
  godot=$("$top/framework/godot/scripts/find_godot.sh")
  "$top/dev" build mapstage_godot >&2
  "$top/framework/godot/scripts/assemble.sh" "$1" "$library"
  "$top/framework/godot/scripts/import.sh" "$godot" "$1"
}
