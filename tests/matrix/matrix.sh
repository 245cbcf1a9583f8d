#!/usr/bin/env bash
# matrix.sh [BUILD...]: checks that other compilers, options, CPUs and systems give the same maps
# as build/bin/mapstage, which the tests hold to the golden hashes.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
builds=("$@")
[ $# -gt 0 ] || builds=(cpus clang-O0 clang-O3 gcc-O0 gcc-O3 arm64 windows)

# hashes PROGRAM...
hashes() {
  local file road
  for file in configs/*.yaml; do "$@" generate "$file" --seeds 1..20 --format hash; done
  for road in walk network maze spline; do "$@" generate --set "road.use=road_$road" --seeds 1..50 --format hash; done
  "$@" generate island --set 'parameters.size=[301, 203]' --seed 'a text seed' --format hash
}

# compare NAME PROGRAM...
compare() {
  hashes "${@:2}" > "build/matrix/$1.txt"
  diff build/matrix/reference.txt "build/matrix/$1.txt"
  echo "$1: the same $(wc -l < "build/matrix/$1.txt") maps"
}

# native NAME COMPILER FLAGS
native() {
  need "$2"
  cmake -S . -B "build/matrix/$1" -G Ninja --log-level=WARNING -DMAPSTAGE_TESTS=OFF -DCMAKE_BUILD_TYPE=None \
    "-DCMAKE_CXX_COMPILER=${2/clang/clang++}" "-DCMAKE_CXX_FLAGS=$3" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache > /dev/null
  cmake --build "build/matrix/$1" --parallel "$jobs" --target mapstage_cli > "build/matrix/$1.log" ||
    { cat "build/matrix/$1.log" && exit 1; }
  compare "$1" "build/matrix/$1/bin/mapstage"
}

windows() {
  need wine wine64
  framework/cmake/cross/build.sh windows mapstage_cli > build/matrix/windows.log
  export WINEPREFIX=$PWD/build/matrix/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  local program=(wine build/windows/bin/mapstage.exe) folder='build/matrix/地图 é'
  compare windows "${program[@]}"
  rm -rf "$folder"
  mkdir "$folder"
  printf 'extends: classic\r\nseed: 橡树\r\n' > "$folder/关卡.yaml"
  "${program[@]}" generate "$folder/关卡.yaml" -o "$folder/一.json" -o "$folder/一.tmx" -o "$folder/一.png"
  build/bin/mapstage generate "$folder/关卡.yaml" --format json | cmp - "$folder/一.json"
  echo "windows: the same file under a non-ASCII path"
}

mkdir -p build/matrix
hashes build/bin/mapstage > build/matrix/reference.txt
for build in "${builds[@]}"; do
  case $build in
    cpus)
      # The noise picks its vector width at run time: none, SSSE3, SSE4 and AVX2.
      [ "$(uname -m)" = x86_64 ] || continue
      need qemu-user
      for cpu in qemu64 Conroe Westmere max; do compare "cpu-$cpu" qemu-x86_64 -cpu "$cpu" build/bin/mapstage; done
      ;;
    clang-O0) native "$build" clang -O0 ;;
    clang-O3) native "$build" clang '-O3 -march=native' ;;
    gcc-O0) native "$build" g++ -O0 ;;
    gcc-O3) native "$build" g++ '-O3 -march=native' ;;
    arm64)
      need qemu-user
      framework/cmake/cross/build.sh arm64 mapstage_cli > build/matrix/arm64.log
      compare arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu build/arm64/bin/mapstage
      ;;
    windows) windows ;;
    *) echo "unknown build $build" >&2 && exit 2 ;;
  esac
done
