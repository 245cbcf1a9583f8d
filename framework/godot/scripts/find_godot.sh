#!/usr/bin/env bash
# Prints the path of Godot 4.4 or later: $GODOT, else one on PATH, else one that it unpacks from
# Debian unstable into ~/.cache/mapstage. Off Debian, where it finds none, it says so and exits
# with 77, the status of a skipped test. Any other failure is status 1.
set -euo pipefail
# shellcheck source=framework/godot/scripts/unstable.sh
source "$(dirname "$0")/unstable.sh"

is_recent() { "$1" --headless --version 2> /dev/null | grep -E '^4\.([4-9]|[1-9][0-9])' > /dev/null; }

if [ -n "${GODOT:-}" ]; then
  is_recent "$GODOT" || fail "GODOT is $GODOT, which is not Godot 4.4 or later."
  realpath -s "$(command -v "$GODOT")"
  exit
fi

for name in godot4 godot; do
  if is_recent "$name"; then
    command -v "$name"
    exit
  fi
done

prefix=$(unpack_unstable godot) || {
  status=$?
  echo "Install Godot 4.4 or later, and put it on PATH as godot or set GODOT to it." >&2
  exit "$status"
}
echo "$prefix/bin/godot"
