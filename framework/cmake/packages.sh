# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, a way to get them, and what else its scripts share.
# To be sourced.

build_packages=(
  g++ cmake make ninja-build ccache catch2 libboost-dev libboost-program-options-dev libcpp-httplib-dev
  libfast-float-dev libfmt-dev libhwy-dev libminizip-dev libpugixml-dev libspng-dev libxxhash-dev
  libyaml-cpp-dev libzstd-dev nlohmann-json3-dev pkg-config tao-pegtl-dev zlib1g-dev dpkg-dev file
)
test_packages=(
  ca-certificates clang-tidy fish git locales python3 python3-jsonschema python3-yaml tiled zsh
  libgl1 libgl1-mesa-dri xauth xvfb pybind11-dev python3-dev python3-numpy python3-pil
)
bench_packages=(libstb-dev libtcod-dev python3 pybind11-dev python3-dev python3-numpy python3-scipy)
# The most that the add-on's Linux libraries may need. Godot's own builds need the same.
oldest_glibc=2.28

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
# What takes long to fetch or build, and is the same for every clone.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/mapstage

fail() {
  echo "$*" >&2
  exit 1
}

# sources PATTERN...: the project's files, those that are not yet committed too.
sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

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

# need_conda FOLDER PACKAGE...: for what Debian lacks. Installs them from conda-forge into a folder of
# their own, unless that has been done. Delete the folder to get newer ones.
need_conda() {
  [ ! -e "$1/complete" ] || return 0
  command -v micromamba > /dev/null || fail "Install micromamba, and put it on PATH: it is needed to get ${*:2}."
  echo "Installing ${*:2}" >&2
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
  touch "$1/complete"
}

# private_apt FOLDER deb|deb-src [SUITE [ARCHITECTURE]]: sets the array `apt` to an apt-get that keeps
# its lists and downloads in FOLDER, and for which nothing is installed. It uses the system's Debian
# mirror, and unless others are given, the system's release and architecture.
private_apt() {
  local mirror suite
  # shellcheck disable=SC2016
  read -r mirror suite < <(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' | grep '/debian/ ') ||
    fail "apt's sources name no Debian mirror."
  mkdir -p "$1"/{lists/partial,archives/partial,parts}
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${3:-$suite} main" > "$1/sources.list"
  touch "$1/status"
  apt=(
    apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o "Dir::Etc::SourceParts=$1/parts"
    -o "Dir::State::Lists=$1/lists" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true -o Acquire::Retries=3
  )
  [ -z "${4:-}" ] || apt+=(-o "APT::Architecture=$4" -o "APT::Architectures=$4")
  "${apt[@]}" update --error-on=any
}
