#!/usr/bin/env bash
# Every shipped config passes the independent checker. `./dev sweep` asks for many more seeds.
set -euo pipefail
for file in "$(dirname "$0")"/../../configs/*.yaml; do
  config=$(basename "$file" .yaml)
  seeds=${OTHER_SEEDS:-200}
  [ "$config" != battle_tank ] || seeds=${BATTLE_SEEDS:-20000}
  "$MAPSTAGE_BUILD/bin/sweep" "$config" "1..$seeds"
done
for file in "$(dirname "$0")"/../../docs/examples/*.yaml; do
  "$MAPSTAGE_BUILD/bin/mapstage" check "$file" --seeds 1..100
done
