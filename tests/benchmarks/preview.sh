#!/usr/bin/env bash
# The preview in Chromium, from a change to the redrawn map.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
need chromium chromium-sandbox
timeout 600 node tests/benchmarks/preview.mjs
