#!/usr/bin/env bash
# Debian's Python has NumPy and SciPy; another one on PATH may not.
PATH=/usr/bin:$PATH exec python3 -B "$(dirname "$0")/expressions.py"
