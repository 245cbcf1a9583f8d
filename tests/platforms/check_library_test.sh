#!/usr/bin/env bash
# The check of a library's needs must refuse each thing that would stop it loading on an old Linux.
set -euo pipefail
check=$(cd "$(dirname "$0")" && pwd)/check_library.sh
command -v readelf > /dev/null || exit 77
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# verdict WORDS CODE OPTION...: what the check says of a library of this code must have these words.
verdict() {
  local said
  g++ -shared -fPIC -Wl,--as-needed -x c++ - -o library.so "${@:3}" <<< "$2"
  said=$("$check" library.so 2>&1 && echo passed || echo refused)
  [[ ${said//$'\n'/ } == *$1 ]] || { echo "Expected '$1', but it said: $said" && exit 1; }
}

plain='extern "C" int puts(const char*); void f() { puts("a"); }'
verdict 'needs only glibc 2.* passed' "$plain"
verdict 'built it: /opt/mine refused' "$plain" -Wl,-rpath,/opt/mine
verdict 'not every Linux has: libstdc++.so.6* refused' 'int* f() { return new int; }'
verdict 'needs glibc 2.30, which is later than 2.28 refused' 'extern "C" int gettid(); int f() { return gettid(); }'
