#!/usr/bin/env bash
# Puts the add-on into a project's addons/mapstage: its scripts, its libraries and their notices.
#
#   assemble.sh PROJECT LIBRARY...     each LIBRARY is a mapstage_godot.so or mapstage_godot.dll
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=framework/cmake/packages.sh
source "$here/../../cmake/packages.sh"
addon=$1/addons/mapstage
shift

# What every Linux that runs Godot has.
system_libraries='^(ld-linux|libc\.|libm\.|libdl\.|libpthread\.|librt\.|libgcc_s\.|libstdc\+\+\.)'
# Libraries whose code is compiled in from their headers.
header_packages=(libboost-dev libhwy-dev nlohmann-json3-dev libxxhash-dev tao-pegtl-dev)

# notice PACKAGE
notice() {
  local file=/usr/share/doc/$1/copyright
  if [ -e "$file" ]; then
    cp "$file" "$addon/licenses/$1.txt"
  else
    echo "No licence notice was found for $1. Add it to $addon/licenses before passing this on." >&2
  fi
}

# add_linux LIBRARY: with the shared libraries that it needs, which exports must then carry too.
add_linux() {
  local platform needed name path entries=()
  platform=linux.$(uname -m | sed s/aarch64/arm64/)
  install -D -s "$1" "$addon/bin/$platform/mapstage_godot.so"
  needed=$(ldd "$1" | awk '$2 == "=>" { print $1, $3 }')
  while read -r name path; do
    [[ ! $name =~ $system_libraries ]] || continue
    install -m 644 "$path" "$addon/bin/$platform/$name"
    entries+=("\"bin/$platform/$name\": \"\"")
    notice "$( (dpkg -S "*/$(basename "$(realpath "$path")")" 2> /dev/null || echo "$name") | sed -n '1s/:.*//; 1p')"
  done <<< "$needed"
  (IFS=, && echo "$platform = {${entries[*]}}") >> "$addon/mapstage.gdextension"
}

rm -rf "$addon"
mkdir -p "$addon/licenses"
cp -r "$here"/../addon/. "$here/../../../LICENSE" "$addon"
touch "$addon/licenses/.gdignore"
printf '\n[dependencies]\n\n' >> "$addon/mapstage.gdextension"
for package in "${header_packages[@]}"; do notice "$package"; done
for library in "$@"; do
  case $library in
    *.dll)
      install -D "$library" "$addon/bin/windows.x86_64/mapstage_godot.dll"
      for package in "${windows_packages[@]}"; do notice "$package"; done
      ;;
    *) add_linux "$library" ;;
  esac
done
