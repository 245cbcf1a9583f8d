#!/usr/bin/env bash
# Packs the npm package, as build/mapstage-VERSION.tgz, and prints that path.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh
framework/cmake/cross/build.sh web mapstage_npm >&2

folder=build/web/package
rm -rf "$folder"
mkdir "$folder"
tsc --declaration --emitDeclarationOnly --allowJs --strict --skipLibCheck --target es2022 \
  --module es2022 --moduleResolution bundler --outDir "$folder" framework/npm/src/index.js >&2
cp framework/npm/package.json framework/npm/src/* build/web/web/mapstage.{js,wasm} LICENSE "$folder"
# The package has none of the pages and pictures that this one links to.
sed -E -e '/^!\[/,+1d' -e 's/\[([^]]+)\]\([a-z-]+\.md[^)]*\)/\1/g' docs/javascript.md > "$folder/README.md"
# shellcheck source=framework/cmake/web/emscripten.sh
source framework/cmake/web/emscripten.sh
copy_web_notices "$folder/licenses"

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/web/CMakeCache.txt)
cd "$folder"
npm pkg set "version=$version"
package=$(realpath ../..)/$(npm pack --silent --pack-destination ../..)
# The same archive, some 4% smaller than npm's gzip makes it.
need zopfli
gzip -dc "$package" > ../package.tar
zopfli --i3 -c ../package.tar > "$package"
echo "$package"
