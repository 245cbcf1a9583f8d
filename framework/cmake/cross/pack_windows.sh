#!/usr/bin/env bash
# Packs build/mapstage-windows.zip, and build/mapstage-godot.zip for both Linux and Windows.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
# shellcheck source=framework/cmake/notices.sh
source framework/cmake/notices.sh
framework/cmake/cross/build.sh windows mapstage_cli mapstage_godot

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir -p "$folder/mapstage/licenses"
x86_64-w64-mingw32-strip -o "$folder/mapstage/mapstage.exe" build/windows/bin/mapstage.exe
cp -r configs docs CHANGELOG.md LICENSE README.md "$folder/mapstage"
copy_notices "$folder/mapstage/licenses" "${header_packages[@]}" "${static_packages[@]}" \
  libcpp-httplib-dev libstdc++6 mingw-w64-common
zip=$PWD/build/mapstage-windows.zip
(cd "$folder" && cmake -E tar cf "$zip" --format=zip mapstage)
echo "The program for Windows is in $zip"
./dev build mapstage_godot
framework/godot/scripts/addon.sh "$PWD/build/godot/mapstage_godot.so" "$PWD/build/windows/godot/mapstage_godot.dll"
