#!/usr/bin/env bash
# The committed atlases and description are what their generator draws.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
command -v node > /dev/null || need nodejs
need imagemagick

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/builtin"
cp -r configs/tilesets/builtin/source "$work/builtin"
node "$work/builtin/source/build.mjs"

diff configs/tilesets/builtin.yaml "$work/builtin.yaml"
for atlas in "$work"/builtin/*.png; do
  name=$(basename "$atlas")
  differing=$(compare -metric AE "configs/tilesets/builtin/$name" "$atlas" null: 2>&1 || true)
  # Versions of Node round some functions differently, which can move a few pixels.
  if ! [ "$differing" -le 32 ]; then
    echo "$name is stale ($differing pixels differ): run configs/tilesets/builtin/source/build.mjs"
    exit 1
  fi
done
