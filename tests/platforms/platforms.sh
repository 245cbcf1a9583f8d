#!/usr/bin/env bash
# platforms.sh [PLATFORM...]: packs the add-on for these platforms, or all. On each, an export of the
# test game and a caller of the C library must then give the results that they give on this machine.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/godot/scripts/unstable.sh
source framework/godot/scripts/unstable.sh
known=(linux_x86_64 linux_arm64 windows web web_threads)
platforms=("${@:-${known[@]}}")
for platform in "${platforms[@]}"; do
  [[ " ${known[*]} " == *" $platform "* ]] || fail "There is no platform $platform. Try: ${known[*]}"
done
[ "$(uname -m)" = x86_64 ] || fail "The cross-compilers and Wine need an x86-64 machine."
work=$PWD/build/platforms
plugin=$PWD/build/tests/platforms/drawing_plugin.so
godot=$(framework/godot/scripts/find_godot.sh)
export LC_ALL=C.UTF-8 WINEPREFIX=$work/wine WINEDEBUG=-all

# quietly NAME COMMAND...: shows the command's output only if it fails.
quietly() {
  "${@:2}" > "$work/$1.log" 2>&1 || fail "$(tail -n 40 "$work/$1.log")"
}

# results NAME COMMAND...: keeps the results that the game or the caller prints, in NAME.txt.
results() {
  quietly "$1" timeout 900 "${@:2}"
  tr -d '\r' < "$work/$1.log" | sed -n 's/^result //p' > "$work/$1.txt"
  if ! grep -qx finished "$work/$1.txt" || grep -q 'SCRIPT ERROR' "$work/$1.log"; then
    fail "$1 did not run cleanly to its end: $(tail -n 40 "$work/$1.log")"
  fi
}

# reference game|plugin|caller COMMAND...: the results here, whose hashes must be the program's.
reference() {
  local config seed hash
  results "$@"
  while read -r config seed hash; do
    [[ $(build/bin/mapstage generate "$config" --seed "${seed%:}" --format hash) == *" $hash" ]] ||
      fail "The $1 and the program differ on $config with the seed ${seed%:}."
  done < <(sed -n 's/^hash //p' "$work/$1.txt")
}

# compare game|plugin|caller COMMAND...: the results on $platform must be those of the reference.
compare() {
  results "$1-$platform" "${@:2}"
  diff "$work/$1.txt" "$work/$1-$platform.txt"
  echo "$platform: the $1 gives the same $(grep -cvx finished "$work/$1.txt") results"
}

# export_game GODOT_PLATFORM TEMPLATE FILE OPTION...: into a new folder, which it names in $exported.
export_game() {
  exported="$work/$platform 游戏"
  rm -rf "$exported"
  mkdir "$exported"
  printf '%s\n' '[preset.0]' 'name="Test"' "platform=\"$1\"" runnable=true 'export_filter="all_resources"' \
    {in,ex}'clude_filter=""' '[preset.0.options]' "custom_template/release=\"$2\"" "${@:4}" \
    > "$work/game/export_presets.cfg"
  quietly "export-$platform" "$godot" --headless --path "$work/game" --export-release Test "$exported/$3"
}

# build_caller COMPILER BUILD: builds BUILD/bin/caller for Linux.
build_caller() {
  mkdir -p "$2/bin"
  "$1" -std=c99 -I framework/c/include -I "$work" tests/platforms/caller.c -L "$2/lib" -lmapstage -lgcc_s \
    -o "$2/bin/caller"
}

# linux_caller PROCESSOR: on the oldest glibc, from the compiler's own copy. Godot cannot run there,
# but the add-on's library must load.
linux_caller() {
  local tools=$cache/cross/linux-compilers target=$1-conda-linux-gnu build=$PWD/build/$platform
  local system=$tools/$target/sysroot unwinder
  unwinder=$(dirname "$("$tools/bin/$target-gcc" -print-file-name=libgcc_s.so.1)")
  need qemu-user
  tests/platforms/check_library.sh "$build"/{godot/mapstage_godot,lib/libmapstage}.so
  build_caller "$tools/bin/$target-gcc" "$build"
  compare caller "qemu-$1" -L "$system" -E "LD_LIBRARY_PATH=$build/lib:$system/lib64:$unwinder" \
    -E LD_BIND_NOW=1 -E "LD_PRELOAD=$build/godot/mapstage_godot.so" "$build/bin/caller"
  ! grep 'cannot be preloaded' "$work/caller-$platform.log" || fail "The add-on does not load on glibc $oldest_glibc."
}

# linux_game [DEBIAN_ARCHITECTURE EMULATOR]: on Debian's template.
linux_game() {
  local template
  template=$(unpack_unstable godot-template-release "${1:-}")
  export_game Linux "$template/root/usr/bin/godot-template-release" game.bin \
    "binary_format/architecture=\"${platform#linux_}\""
  # The template needs its own loader, and Godot looks for a pack named after that.
  cp "$template/loader" "$exported/game"
  compare game "${@:2}" "$exported/game" --library-path "$(< "$template/library-path")" "$exported/game.bin" --headless
}

# import_library LINKER DLL FUNCTION...: what MSVC's linker needs in order to call a DLL.
import_library() {
  printf '%s\n' "LIBRARY $2.dll" EXPORTS "${@:3}" > "$work/$2.def"
  "$1" /machine:x64 "/def:$work/$2.def" "/out:$work/$2.lib"
}

windows_caller() {
  local functions linker
  need clang lld wine wine64
  tests/platforms/check_library.sh build/windows/godot/mapstage_godot.dll build/windows/bin/*mapstage.dll
  linker=$(clang -print-prog-name=lld-link)
  mapfile -t functions < <(grep -oP '^MAPSTAGE_API [^(]*\K\bmapstage_\w+(?=\()' framework/c/include/mapstage.h)
  cp build/windows/bin/*mapstage.dll "$work/mapstage.dll"
  import_library "$linker" mapstage "${functions[@]}"
  import_library "$linker" msvcrt printf exit
  clang --driver-mode=cl /c /GS- /Zl /W4 /WX /clang:-ffreestanding /I framework/c/include /I "$work" \
    "/Fo$work/caller.obj" -- tests/platforms/caller.c
  "$linker" /nodefaultlib /entry:start /subsystem:console "/out:$work/caller.exe" \
    "$work"/{caller.obj,mapstage.lib,msvcrt.lib}
  compare caller wine "$work/caller.exe"
}

windows_game() {
  local template
  # Without what is deprecated, this template also proves that the add-on calls none of that.
  template=$(tests/platforms/template.sh windows platform=windows arch=x86_64 use_mingw=yes d3d12=no \
    vulkan=no opengl3=no sdl=no accesskit=no deprecated=no {c,cpp}_compiler_launcher=ccache)
  export_game 'Windows Desktop' "$template/godot.windows.template_debug.x86_64.exe" game.exe \
    application/modify_resources=false debug/export_console_wrapper=0
  compare game wine "$exported/game.exe" --headless
}

# web_game true|false: with threads or without.
web_game() {
  local template
  # shellcheck source=framework/preview/tools/install.sh
  source framework/preview/tools/install.sh
  # shellcheck source=framework/cmake/web/emscripten.sh
  source framework/cmake/web/emscripten.sh
  need chromium chromium-sandbox
  use_emscripten
  tests/platforms/check_library.sh "build/$platform/godot/mapstage_godot.wasm"
  template=$(tests/platforms/template.sh "$platform" platform=web dlink_enabled=yes "threads=$1")
  export_game Web "$(echo "$template"/*.zip)" index.html variant/extensions_support=true \
    "variant/thread_support=$1" vram_texture_compression/for_desktop=false
  compare game node tests/platforms/web_game.mjs "$exported" "$platform"
}

mkdir -p "$work"
libraries=()
# The editor that exports needs a library too.
[[ " ${platforms[*]} " == *" linux_x86_64 "* ]] || libraries+=("$PWD/build/godot/mapstage_godot.so")
for platform in "${platforms[@]}"; do
  echo "Building for $platform"
  targets=(mapstage_godot)
  [[ $platform == web* ]] || targets+=(mapstage_shared)
  quietly "build-$platform" framework/cmake/cross/build.sh "$platform" "${targets[@]}"
  libraries+=("$PWD/build/$platform"/godot/mapstage_godot.*)
done
framework/godot/scripts/addon.sh "${libraries[@]}"
tests/platforms/game.sh "$work/game"
cmake -E chdir "$work/game" cmake -E tar xf "$PWD/build/mapstage-godot.zip"
framework/godot/scripts/import.sh "$godot" "$work/game"

tests/platforms/game.sh "$work/native"
framework/godot/scripts/assemble.sh "$work/native" build/godot/mapstage_godot.so
framework/godot/scripts/import.sh "$godot" "$work/native"
reference game "$godot" --headless --path "$work/native"
basename -a -s .yaml configs/*.yaml | sed 's/.*/"&",/' > "$work/configs.inc"
build_caller gcc build
reference caller env LD_LIBRARY_PATH=build/lib build/bin/caller
reference plugin env LD_LIBRARY_PATH=build/lib build/bin/caller "$plugin"

for platform in "${platforms[@]}"; do
  case $platform in
    linux_x86_64)
      linux_caller x86_64
      compare plugin env "LD_LIBRARY_PATH=build/$platform/lib" build/bin/caller "$plugin"
      linux_game
      ;;
    linux_arm64)
      linux_caller aarch64
      linux_game arm64 qemu-aarch64
      ;;
    windows)
      windows_caller
      windows_game
      ;;
    web) web_game false ;;
    web_threads) web_game true ;;
  esac
done
