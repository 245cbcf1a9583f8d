#!/usr/bin/env bash
# The preview's server on loopback, and its page in Chromium and Firefox, and its downloads in Godot
# and Tiled.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
need chromium chromium-sandbox firefox-esr tiled unzip
for file in tests/preview/*.test.mjs; do timeout 1200 node "$file"; done
