# shellcheck shell=bash
# The build for Windows, under Wine. To be sourced by matrix.sh.

program=(wine "$PWD/build/windows/bin/mapstage.exe")

# says TEXT COMMAND...: the command must fail, and give this reason.
says() {
  local said
  ! said=$("${@:2}" 2>&1) && [[ $said == *"$1"* ]] && return
  fail "${*:2}: expected to fail with '$1', but it said: $said"
}

# windows_paths FOLDER
windows_paths() {
  printf 'extends: classic\r\nseed: 橡树\r\n' > "$1/关卡.yaml"
  "${program[@]}" generate "$1/关卡.yaml" -o "$1/一.json" -o "$1/一.tmx" -o "$1/一.png"
  build/bin/mapstage generate "$1/关卡.yaml" --format json | cmp - "$1/一.json"
  echo "windows: the same file under a non-ASCII path"
}

# windows_plugin FOLDER: the plugin that new-stage writes, built for both systems.
windows_plugin() {
  local source=$1/flowers
  quietly windows "${program[@]}" new-stage flowers "$source"
  quietly windows cmake -S "$source" -B "$source/windows" -G Ninja --toolchain "$PWD/build/windows/toolchain.cmake"
  quietly windows cmake -S "$source" -B "$source/linux" -G Ninja "-Dmapstage_DIR=$PWD/build"
  quietly windows cmake --build "$source/windows"
  quietly windows cmake --build "$source/linux"
  local generate=(generate "$source/flowers.yaml" --seeds 1..500 --jobs 2 --format hash)
  build/bin/mapstage "${generate[@]}" --plugin "$source/linux/flowers" > "$source/hashes.txt"
  MAPSTAGE_PLUGIN_PATH=$source/windows "${program[@]}" "${generate[@]}" | cmp - "$source/hashes.txt"
  # The plugin has a C++ runtime of its own, out of which its exceptions must find their way.
  generate+=(--plugin "$source/windows/flowers")
  says "seed 1: flowers: there is room for only" "${program[@]}" "${generate[@]}" --set flowers.count=100000
  says "from 0 to 100000" "${program[@]}" "${generate[@]}" --set flowers.count=-1
  echo "windows: a plugin gives the same maps, and reports its errors"
}

windows() {
  need wine wine64
  quietly windows framework/cmake/cross/build.sh windows mapstage_cli
  local -x WINEPREFIX=$PWD/build/matrix/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  compare windows "${program[@]}"
  local folder='build/matrix/地图 é'
  rm -rf "$folder"
  mkdir "$folder"
  windows_paths "$folder"
  windows_plugin "$folder"
}
