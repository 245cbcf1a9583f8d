#!/usr/bin/env bash
# Choosing tiles: by links, by the terrains at their corners, and on a dual grid.
set -euo pipefail
cd "$(dirname "$0")/../.."
build/bin/bench_terrains
