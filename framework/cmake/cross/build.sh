#!/usr/bin/env bash
# build.sh PLATFORM TARGET...: cross-builds into build/PLATFORM, by the file PLATFORM.cmake here.
# The libraries are built first, statically and once, from Debian's source packages.
# It leaves a toolchain.cmake there, with which a plugin is built for the same platform.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
platform=$1
shift
sources=$cache/cross/sources
root=$cache/cross/$platform
toolchain=$PWD/build/$platform/toolchain.cmake
common=(
  -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release --toolchain "$toolchain"
  "-DCMAKE_"{C,CXX}"_COMPILER_LAUNCHER=ccache"
)

# Debian's compilers link against its own glibc, which is newer than many players have.
linux_compilers=$cache/cross/linux-compilers

tests=OFF
zstd_flags=-O1
case $platform in
  libc++)
    need "${build_packages[@]}" clang-19 libc++-19-dev libc++abi-19-dev
    tests=ON
    ;;
  linux_*)
    need "${build_packages[@]}"
    need_conda "$linux_compilers" gxx_impl_linux-{64,aarch64}=14 sysroot_linux-{64,aarch64}="$oldest_glibc"
    # These compilers write their own folder into every file as a path to search for libraries.
    sed -i 's/%{!static:-rpath [^}]*}//' "$linux_compilers"/lib/gcc/*/*/specs
    ;;
  windows) need "${build_packages[@]}" g++-mingw-w64-x86-64-posix ;;
  arm64) need "${build_packages[@]}" g++-aarch64-linux-gnu ;;
  web | web_threads)
    need "${build_packages[@]}"
    # shellcheck source=framework/cmake/web/emscripten.sh
    source framework/cmake/web/emscripten.sh
    use_emscripten
    build_runtime "$platform" "$root/runtime"
    zstd_flags='-Oz -DZSTD_NO_INLINE -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT'
    ;;
esac

# fetch_sources PACKAGE...: unpacks those that are not there yet, each under its name without digits.
fetch_sources() {
  local work=$root/download apt package name
  rm -rf "$work"
  mkdir -p "$sources"
  for package in "$@"; do
    name=${package%%[0-9]*}
    [ ! -d "$sources/$name" ] || continue
    [ -d "$work" ] || private_apt "$work" deb-src
    (cd "$work" && "${apt[@]}" source --download-only --only-source "$package" > /dev/null)
    dpkg-source --no-check -x "$work/${package}_"*.dsc "$work/$name" > /dev/null
    mv "$work/$name" "$sources"
  done
  rm -rf "$work"
}

# library SOURCE_FOLDER CMAKE_OPTION...: builds it again only when its options or its CMake file change.
library() {
  local tree=$root/tree built
  built=$root/built/$(md5sum <<< "$* $(< "$1/CMakeLists.txt")" | cut -c -32)
  [ ! -e "$built" ] || return 0
  rm -rf "$tree"
  cmake -S "$1" -B "$tree" "${common[@]}" "-DCMAKE_INSTALL_PREFIX=$root" -DCMAKE_INSTALL_LIBDIR=lib \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON --no-warn-unused-cli "${@:2}" > /dev/null
  cmake --build "$tree" --parallel "$jobs" --target install > "$tree/log" || fail "$(tail -n 40 "$tree/log")"
  rm -rf "$tree"
  install -D /dev/null "$built"
}

build_libraries() {
  fetch_sources "boost$boost_version" cpp-httplib fmtlib libspng libzstd pugixml yaml-cpp zlib
  mkdir -p "$root/include"
  ln -sf /usr/include/{boost,fast_float,hwy,nlohmann,tao,xxhash.h} "$sources/cpp-httplib/httplib.h" "$root/include"
  library framework/cmake/cross "-DSOURCES=$sources" "-DBOOST_VERSION=$boost_version"
  library "$sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF
  library "$sources/libzstd/build/cmake" -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF \
    -DZSTD_LEGACY_SUPPORT=OFF -DZSTD_MULTITHREAD_SUPPORT=OFF "-DCMAKE_C_FLAGS_RELEASE=$zstd_flags"
  library "$sources/pugixml"
  library "$sources/yaml-cpp" -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF
}

boost_version=$(sed -n 's/^#define BOOST_LIB_VERSION "\(.*\)_\(.*\)"/\1.\2/p' /usr/include/boost/version.hpp)
mkdir -p "build/$platform"
cat > "$toolchain" << TOOLCHAIN
set(MAPSTAGE_LINUX_COMPILERS [[$linux_compilers]])
include([[$PWD/framework/cmake/cross/$platform.cmake]])
set(CMAKE_FIND_ROOT_PATH [[$root]])
set(CMAKE_PREFIX_PATH /)
set(mapstage_DIR [[$PWD/build/$platform]])
TOOLCHAIN
build_libraries
cmake -S . -B "build/$platform" "${common[@]}" "-DMAPSTAGE_TESTS=$tests" > /dev/null
cmake --build "build/$platform" --parallel "$jobs" --target "$@"
