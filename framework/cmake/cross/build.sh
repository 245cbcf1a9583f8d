#!/usr/bin/env bash
# build.sh windows|arm64 TARGET...: cross-builds into build/windows or build/arm64.
# The libraries are built first, statically and once, from Debian's source packages.
# It leaves a toolchain.cmake there, with which a plugin is built for the same platform.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
platform=$1
shift
# These numbers rise with each library that is added, so that an older cache is built again.
sources=$cache/cross/sources-3
root=$cache/cross/$platform
complete=$root/complete-3
toolchain=$PWD/build/$platform/toolchain.cmake
common=(-G Ninja --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release --toolchain "$toolchain")

case $platform in
  windows) need "${build_packages[@]}" g++-mingw-w64-x86-64-posix ;;
  arm64) need "${build_packages[@]}" g++-aarch64-linux-gnu ;;
  web | web_threads)
    need "${build_packages[@]}"
    # shellcheck source=framework/cmake/web/emscripten.sh
    source framework/cmake/web/emscripten.sh
    use_emscripten
    build_runtime "$platform" "$root/runtime"
    ;;
esac

fetch_sources() {
  local work=$cache/cross/download apt package
  rm -rf "$work"
  mkdir -p "$work/unpacked"
  private_apt "$work" deb-src
  for package in "boost$boost_version" cpp-httplib fmtlib libspng libzstd pugixml yaml-cpp zlib; do
    (cd "$work" && "${apt[@]}" source --download-only --only-source "$package" > /dev/null)
    dpkg-source --no-check -x "$work/${package}_"*.dsc "$work/unpacked/${package%%[0-9]*}" > /dev/null
  done
  mv "$work/unpacked" "$sources"
  rm -rf "$work"
}

# library SOURCE_FOLDER CMAKE_OPTION...
library() {
  local tree=$root/tree
  rm -rf "$tree"
  cmake -S "$1" -B "$tree" "${common[@]}" "-DCMAKE_INSTALL_PREFIX=$root" -DCMAKE_INSTALL_LIBDIR=lib \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON --no-warn-unused-cli "${@:2}" > /dev/null
  cmake --build "$tree" --parallel "$jobs" --target install > /dev/null
  rm -rf "$tree"
}

build_libraries() {
  mkdir -p "$root/include"
  ln -sf /usr/include/{boost,fast_float,hwy,nlohmann,tao,xxhash.h} "$sources/cpp-httplib/httplib.h" "$root/include"
  library framework/cmake/cross "-DSOURCES=$sources" "-DBOOST_VERSION=$boost_version"
  library "$sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF
  library "$sources/libzstd/build/cmake" -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF \
    -DZSTD_LEGACY_SUPPORT=OFF -DZSTD_MULTITHREAD_SUPPORT=OFF -DCMAKE_C_FLAGS_RELEASE=-O1
  library "$sources/pugixml"
  library "$sources/yaml-cpp" -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF
  touch "$complete"
}

boost_version=$(sed -n 's/^#define BOOST_LIB_VERSION "\(.*\)_\(.*\)"/\1.\2/p' /usr/include/boost/version.hpp)
mkdir -p "build/$platform"
cat > "$toolchain" << TOOLCHAIN
include([[$PWD/framework/cmake/cross/$platform.cmake]])
set(CMAKE_FIND_ROOT_PATH [[$root]])
set(CMAKE_PREFIX_PATH /)
set(mapstage_DIR [[$PWD/build/$platform]])
TOOLCHAIN
[ -d "$sources" ] || fetch_sources
[ -e "$complete" ] || build_libraries
cmake -S . -B "build/$platform" "${common[@]}" -DMAPSTAGE_TESTS=OFF -DCMAKE_CXX_COMPILER_LAUNCHER=ccache > /dev/null
cmake --build "build/$platform" --parallel "$jobs" --target "$@"
