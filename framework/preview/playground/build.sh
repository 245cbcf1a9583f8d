#!/usr/bin/env bash
# Makes build/playground: the preview's page over the WebAssembly build, as static files.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
# shellcheck source=framework/cmake/web/emscripten.sh
source framework/cmake/web/emscripten.sh
framework/cmake/cross/build.sh web mapstage_playground

folder=build/playground
rm -rf "$folder"
mkdir -p "$folder"/{page,playground}
cp -r framework/preview/page/. "$folder/page"
cp framework/preview/playground/*.{css,js} build/web/web/program.{js,wasm} "$folder/playground"
echo 'export { send } from "../playground/transport.js";' > "$folder/page/transport.js"
sed -E -e 's#(href|src)="([a-z]+\.)#\1="page/\2#' \
  -e 's#^  </head>#    <link rel="stylesheet" href="playground/playground.css" />\n&#' \
  "$folder/page/index.html" > "$folder/index.html"
rm "$folder/page/index.html"
cp LICENSE "$folder"
copy_web_notices "$folder/licenses"
echo "Put $PWD/$folder on any web server. To try it: python3 -m http.server -b 127.0.0.1 -d $folder"
