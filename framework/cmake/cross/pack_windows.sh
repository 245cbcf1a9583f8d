#!/usr/bin/env bash
# Packs build/mapstage-windows.zip, and build/mapstage-godot.zip for both Linux and Windows.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
framework/cmake/cross/build.sh windows mapstage_cli mapstage_godot

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir -p "$folder/mapstage/licenses"
x86_64-w64-mingw32-strip -o "$folder/mapstage/mapstage.exe" build/windows/bin/mapstage.exe
cp -r configs docs CHANGELOG.md LICENSE README.md "$folder/mapstage"
for package in "${windows_packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$folder/mapstage/licenses/$package.txt"
done
zip=$PWD/build/mapstage-windows.zip
(cd "$folder" && cmake -E tar cf "$zip" --format=zip mapstage)
echo "The program for Windows is in $zip"
framework/godot/scripts/addon.sh "$PWD/build/windows/godot/mapstage_godot.dll"
