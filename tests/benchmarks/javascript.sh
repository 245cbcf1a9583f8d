#!/usr/bin/env bash
# The npm package in Node against the program, and its size. It needs micromamba, for Emscripten.
set -euo pipefail
cd "$(dirname "$0")/../.."
if ! command -v micromamba > /dev/null; then
  echo "javascript: skipped, as there is no micromamba to install Emscripten with"
  exit 0
fi
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
MAPSTAGE_PACKAGE=$(framework/npm/pack.sh)
export MAPSTAGE_PACKAGE
timeout 900 node tests/benchmarks/javascript.mjs
