#!/usr/bin/env bash
# ./dev tidy checks each file that it is given, even one that CMake has never seen.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
[ "$MAPSTAGE_BUILD" -ef "$top/build" ] || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# refuses FILE REASON
refuses() {
  local said
  ! said=$("$top/dev" tidy "$1" 2>&1) && [[ $said == *"$2"* ]] && return
  echo "$1 should be refused for $2: $said" >&2
  exit 1
}

echo 'int* nothing() { return nullptr; }' > 'a good one.cpp'
echo 'int* nothing() { return 0; }' > bad.cpp
"$top/dev" tidy 'a good one.cpp'
refuses bad.cpp modernize-use-nullptr
refuses missing.cpp missing.cpp
