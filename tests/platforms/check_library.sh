#!/usr/bin/env bash
# check_library.sh FILE...: fails unless each library needs only what every player's system has.
set -euo pipefail
export LC_ALL=C
# shellcheck source=framework/cmake/packages.sh
source "$(dirname "$0")/../../framework/cmake/packages.sh"

# refuse FILE WHAT LINES: fails if there are any.
refuse() { [ -z "$3" ] || fail "$1 needs $2: ${3//$'\n'/, }"; }

# newest FILE PREFIX LIMIT: prints the newest version of symbols on its input, unless that is too new.
newest() {
  local version
  version=$(sed -n "s/.*Name: $2_\([^ ]*\).*/\1/p" | sort -V | tail -n 1)
  printf '%s\n' "$version" "$3" | sort -V -C || fail "$1 needs ${2,,} $version, which is later than $3"
  echo "$version"
}

check_linux() {
  local headers glibc gcc
  headers=$(readelf --wide --dynamic --version-info "$1")
  refuse "$1" "libraries that not every Linux has" \
    "$(sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<< "$headers" | grep -vE '^(ld-linux|lib(c|m|dl|pthread|rt|gcc_s)\.so)')"
  refuse "$1" "folders of the machine that built it" \
    "$(sed -n 's/.*(R\(UN\)\?PATH).*\[\(.*\)\]/\2/p' <<< "$headers" | tr : '\n' | grep '^/')"
  glibc=$(newest "$1" GLIBC "$oldest_glibc" <<< "$headers")
  # The systems that have the oldest glibc have the libgcc_s of GCC 8.
  gcc=$(newest "$1" GCC 8 <<< "$headers")
  echo "$1 needs only glibc ${glibc:-of any age}${gcc:+, and the libgcc_s of GCC $gcc}"
}

check_windows() {
  local needed
  needed=$(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')
  refuse "$1" "libraries that are no part of Windows" "$(grep -viE '^(kernel32|msvcrt)\.dll$' <<< "$needed")"
  echo "$1 needs only ${needed//$'\n'/ and }"
}

for file in "$@"; do
  case $file in
    *.dll) check_windows "$file" ;;
    *.wasm) node "$(dirname "$0")/web_imports.mjs" "$file" ;;
    *) check_linux "$file" ;;
  esac
done
