#!/usr/bin/env bash
# Puts the add-on into a project's addons/mapstage: its scripts, its libraries and their notices.
#
#   assemble.sh PROJECT LIBRARY...     each LIBRARY is a build's godot/mapstage_godot.so, .dll or .wasm
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
top=$here/../../..
# shellcheck source=framework/cmake/packages.sh
source "$top/framework/cmake/packages.sh"
# shellcheck source=framework/cmake/notices.sh
source "$top/framework/cmake/notices.sh"
addon=$1/addons/mapstage
shift

# What every Linux that runs Godot has.
system_libraries='^(ld-linux|libc\.|libm\.|libdl\.|libpthread\.|librt\.|libgcc_s\.|libstdc\+\+\.)'
libraries=()
dependencies=()
packages=("${header_packages[@]}")

# add PLATFORM LIBRARY, where PLATFORM is Godot's feature tags with dots between them.
add() {
  local file=bin/$1/mapstage_godot.${2##*.}
  install -D "$2" "$addon/$file"
  libraries+=("$1.single = \"$file\"")
}

# add_native LIBRARY: with the shared libraries that it needs, which exports must then carry too.
add_native() {
  local platform needed name path entries=()
  platform=linux.$(uname -m | sed s/aarch64/arm64/)
  add "$platform" "$1"
  strip "$addon/bin/$platform/mapstage_godot.so"
  needed=$(ldd "$1" | awk '$2 == "=>" { print $1, $3 }')
  while read -r name path; do
    [[ ! $name =~ $system_libraries ]] || continue
    install -m 644 "$path" "$addon/bin/$platform/$name"
    entries+=("\"bin/$platform/$name\": \"\"")
    packages+=("$( (dpkg -S "*/$(basename "$(realpath "$path")")" 2> /dev/null || echo "$name") | sed -n '1s/:.*//; 1p')")
  done <<< "$needed"
  dependencies+=("$(IFS=, && echo "$platform = {${entries[*]}}")")
}

# add_web threads|nothreads LIBRARY
add_web() {
  add "web.wasm32.$1" "$2"
  packages+=("${static_packages[@]}")
  # shellcheck source=/dev/null
  source "$top/framework/cmake/web/emscripten.sh"
  copy_runtime_notices "$addon/licenses"
}

rm -rf "$addon"
mkdir -p "$addon/licenses"
cp -r "$here"/../addon/. "$top/LICENSE" "$addon"
cp "$top/LICENSE" "$addon/licenses/mapstage.txt"
touch "$addon/licenses/.gdignore"
for library in "$@"; do
  # The name of a cross-build's folder says what it is for.
  build=$(basename "$(dirname "$(dirname "$library")")")
  case $build/$library in
    web_threads/*.wasm) add_web threads "$library" ;;
    *.wasm) add_web nothreads "$library" ;;
    *.dll)
      add windows.x86_64 "$library"
      packages+=("${static_packages[@]}" libstdc++6 mingw-w64-common)
      ;;
    linux_x86_64/* | linux_arm64/*)
      add "${build/_/.}" "$library"
      packages+=("${static_packages[@]}" libstdc++6)
      ;;
    *) add_native "$library" ;;
  esac
done
copy_notices "$addon/licenses" "${packages[@]}"
# Only what is there is listed, so that Godot names any other platform as one with no library.
printf '%s\n' '' '[libraries]' '' "${libraries[@]}" '' '[dependencies]' '' "${dependencies[@]}" \
  >> "$addon/mapstage.gdextension"
