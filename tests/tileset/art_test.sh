#!/usr/bin/env bash
# The committed atlases and descriptions are what their generators draw.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
command -v node > /dev/null || need nodejs
need imagemagick

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sets=(builtin isometric)
for set in "${sets[@]}"; do
  mkdir "$work/$set"
  cp -r "configs/tilesets/$set/source" "$work/$set"
done

for set in "${sets[@]}"; do
  node "$work/$set/source/build.mjs"
  diff "configs/tilesets/$set.yaml" "$work/$set.yaml"
  for atlas in "$work/$set"/*.png; do
    name=$(basename "$atlas")
    differing=$(compare -metric AE "configs/tilesets/$set/$name" "$atlas" null: 2>&1 || true)
    # Versions of Node round some functions differently, which can move a few pixels.
    if ! [ "$differing" -le 32 ]; then
      echo "$name is stale ($differing pixels differ): run configs/tilesets/$set/source/build.mjs"
      exit 1
    fi
  done
done
