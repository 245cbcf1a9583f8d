#!/usr/bin/env bash
# The tile lookup (all tile layers together), drawing and PNG encoding.
set -euo pipefail
cd "$(dirname "$0")/../.."
build/bin/bench_picture battle_tank
