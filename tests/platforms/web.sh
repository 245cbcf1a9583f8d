#!/usr/bin/env bash
# web.sh web|web_threads PROJECT: exports the test game, runs it in Chromium, and prints what it does.
set -euo pipefail
platform=$1
project=$(realpath "$2")
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
# shellcheck source=framework/cmake/web/emscripten.sh
source framework/cmake/web/emscripten.sh
need chromium chromium-sandbox
use_emscripten
threads=false
[ "$platform" = web ] || threads=true

tests/platforms/check_library.sh "$project"/addons/mapstage/bin/web.*/*.wasm
template=$(tests/platforms/template.sh "$platform" platform=web dlink_enabled=yes "threads=$threads")
# In a copy, since the preset depends on the platform.
folder=$project-$platform
rm -rf "$folder"
mkdir -p "$folder/site"
cp -r "$project" "$folder/project"
cat > "$folder/project/export_presets.cfg" << PRESET
[preset.0]
name="Web"
platform="Web"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/debug="$(echo "$template"/*.zip)"
variant/extensions_support=true
variant/thread_support=$threads
vram_texture_compression/for_desktop=false
PRESET
"$(framework/godot/scripts/find_godot.sh)" --headless --quiet --path "$folder/project" \
  --export-debug Web "$folder/site/index.html"
node tests/platforms/web_game.mjs "$folder/site" "$platform"
