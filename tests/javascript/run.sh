#!/usr/bin/env bash
# Tests the npm package, packed and installed, and the playground, against build/bin/mapstage.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
need chromium chromium-sandbox unzip
MAPSTAGE_PACKAGE=$(framework/npm/pack.sh)
export MAPSTAGE_PACKAGE
framework/preview/playground/build.sh > /dev/null
for file in tests/javascript/*.test.mjs; do timeout 900 node "$file"; done
