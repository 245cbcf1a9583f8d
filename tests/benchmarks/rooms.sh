#!/usr/bin/env bash
cd "$(dirname "$0")/../.." && exec build/bin/bench_rooms "$@"
