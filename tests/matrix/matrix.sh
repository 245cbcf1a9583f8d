#!/usr/bin/env bash
# matrix.sh [BUILD...]: checks that other compilers, options, libraries, CPUs and systems give the
# same maps as build/bin/mapstage, which the tests hold to the golden hashes.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
# shellcheck source=tests/matrix/windows.sh
source tests/matrix/windows.sh
known=(cpus subproject clang-O0 clang-O3 gcc-O0 gcc-O3 libc++ arm64 windows current)
builds=("${@:-${known[@]}}")
for build in "${builds[@]}"; do
  [[ " ${known[*]} " == *" $build "* ]] || fail "There is no build $build. Try: ${known[*]}"
done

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

# quietly NAME COMMAND...: shows the command's output only if it fails.
quietly() {
  "${@:2}" > "build/matrix/$1.log" 2>&1 || fail "$(cat "build/matrix/$1.log")"
}

# build_with NAME COMPILER FLAGS CMAKE_OPTION...: builds the program in build/matrix/NAME.
build_with() {
  quietly "$1" cmake -S . -B "build/matrix/$1" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    "-DCMAKE_CXX_COMPILER=$2" "-DCMAKE_CXX_FLAGS=$3" "${@:4}"
  quietly "$1" cmake --build "build/matrix/$1" --parallel "$jobs" --target mapstage_cli
  compare "$1" "build/matrix/$1/bin/mapstage"
}

# unit_tests NAME TOOLS [TREE]
unit_tests() {
  local tree=${3:-build/matrix/$1}
  quietly "$1" cmake --build "$tree" --parallel "$jobs" --target unit_tests
  quietly "$1" ctest --test-dir "$tree" --output-on-failure --no-tests=error --parallel "$jobs" --label-regex unit
  echo "$1: the unit tests pass with $2"
}

# native NAME PACKAGE FLAGS
native() {
  need "$2"
  build_with "$1" "${2/clang/clang++}" "$3" -DMAPSTAGE_TESTS=OFF
}

# The newest compiler and libraries, where every other build has the oldest.
current() {
  local prefix=$cache/current
  need_conda "$prefix" "gxx_linux-$(uname -m | sed s/x86_//)" 'libboost-devel>=1.85' 'yaml-cpp>=0.8' 'fmt>=11' 'catch2>=3' \
    cpp-httplib libhwy nlohmann_json pugixml xxhash zlib zstd
  # conda-forge has no PEGTL or libspng, and only a fork of minizip.
  cp -r /usr/include/{tao,spng.h,minizip} "$prefix/include"
  cp /usr/lib/*/lib{spng,minizip}.so "$prefix/lib"
  cp -r /usr/share/pegtl "$prefix/share"
  local compiler
  compiler=$prefix/bin/$(uname -m)-conda-linux-gnu-g++
  build_with current "$compiler" -O0 "-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_BUILD_RPATH=$prefix/lib" \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined
  unit_tests current "g++ $("$compiler" -dumpversion)"
}

# The C++ library of macOS and Android. Debian's libraries are for the other one, so this is built as
# another platform is.
with_libcxx() {
  quietly libc++ framework/cmake/cross/build.sh libc++ mapstage_cli mapstage_godot
  compare libc++ build/libc++/bin/mapstage
  unit_tests libc++ "clang $(clang++-19 -dumpversion) and libc++" build/libc++
}

mkdir -p build/matrix
hashes build/bin/mapstage > build/matrix/reference.txt
for build in "${builds[@]}"; do
  case $build in
    cpus)
      # The noise picks its vector width at run time: none, SSSE3, SSE4 and AVX2.
      [ "$(uname -m)" = x86_64 ] || { echo "cpus: skipped, as this is no x86-64" && continue; }
      need qemu-user
      for cpu in qemu64 Conroe Westmere max; do compare "cpu-$cpu" qemu-x86_64 -cpu "$cpu" build/bin/mapstage; done
      ;;
    subproject)
      MAPSTAGE=$PWD/build/bin/mapstage MAPSTAGE_BUILD=$PWD/build PYTHONPATH=tests/support \
        quietly subproject python3 -B tests/matrix/subproject.py
      echo "subproject: the same picture"
      ;;
    clang-O0) native "$build" clang -O0 ;;
    clang-O3) native "$build" clang '-O3 -march=native' ;;
    gcc-O0) native "$build" g++ -O0 ;;
    gcc-O3) native "$build" g++ '-O3 -march=native' ;;
    libc++) with_libcxx ;;
    arm64)
      need qemu-user
      quietly arm64 framework/cmake/cross/build.sh arm64 mapstage_cli
      compare arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu build/arm64/bin/mapstage
      ;;
    windows) windows ;;
    current) current ;;
  esac
done
