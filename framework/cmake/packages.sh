# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and a way to get them. To be sourced.

build_packages=(
  g++ cmake ninja-build ccache catch2 libboost-dev libboost-program-options-dev libcpp-httplib-dev
  libfmt-dev libhwy-dev libpng-dev libpugixml-dev libxxhash-dev libyaml-cpp-dev libzstd-dev
  nlohmann-json3-dev pkg-config zlib1g-dev
)
test_packages=(dpkg-dev file git make python3 python3-jsonschema python3-yaml tiled)
bench_packages=(libstb-dev libtcod-dev python3)
# What a build for Windows links in, and so must carry the notices of.
windows_packages=(
  libboost-dev libcpp-httplib-dev libfmt-dev libhwy-dev libpng-dev libpugixml-dev libxxhash-dev
  libyaml-cpp-dev libzstd-dev mingw-w64-common nlohmann-json3-dev zlib1g-dev
)

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# need PACKAGE...: installs those that are missing. Off Debian and its kin it does nothing, and
# CMake names whatever it cannot find.
need() {
  command -v apt-get > /dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2> /dev/null | grep -qx installed || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" > /dev/null
}
