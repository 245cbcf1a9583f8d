#!/usr/bin/env bash
# fuzz.sh SECONDS [KIND...]: fuzzes each reader for that long, starting from our own files.
# The corpus grows in build/fuzz/corpus, and finds land in build/fuzz/finds.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=$1
shift
kinds=("$@")
[ $# -gt 0 ] || kinds=(config expression guard tileset baseline changes json txt csv map scen png tmx tmj tsx)
corpus=build/fuzz/corpus
# The other kinds have a folder in seeds/.
mkdir -p build/fuzz/finds "$corpus"/{config,tileset,txt}

cp configs/*.yaml "$corpus/config"
cp configs/tilesets/*.yaml "$corpus/tileset"
cp configs/samples/*.txt "$corpus/txt"
cp -r tests/fuzz/seeds/* "$corpus"
for kind in json txt; do
  build/bin/mapstage generate tests/golden/format_1/config.yaml -o "build/fuzz/ours/ours.$kind"
  cp "build/fuzz/ours/ours.$kind" "$corpus/$kind"
done

status=0
for kind in "${kinds[@]}"; do
  FUZZ_KIND=$kind build/fuzz/bin/fuzzer "$corpus/$kind" -max_total_time="$seconds" -max_len=16384 -timeout=60 \
    -rss_limit_mb=3000 -artifact_prefix="build/fuzz/finds/$kind-" 2> "build/fuzz/$kind.log" || status=1
  echo "$kind: $(tail -n 1 "build/fuzz/$kind.log")"
done
exit $status
