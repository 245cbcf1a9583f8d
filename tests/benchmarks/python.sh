#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/../.."
./dev build mapstage_python > /dev/null
# Debian's Python is the one that the module is built for.
exec /usr/bin/python3 -B tests/benchmarks/python.py
