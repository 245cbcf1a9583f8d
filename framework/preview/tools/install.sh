# shellcheck shell=bash
# Installs Node and the versions in package-lock.json, unless they are there. To be sourced from the
# project's top folder; it leaves their programs on PATH.

# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
tools=$PWD/framework/preview/tools

# Debian packs npm apart from Node. Other builds of Node bring their own, and clash with Debian's.
command -v npm > /dev/null || need nodejs npm
if ! cmp -s "$tools/package-lock.json" "$tools/node_modules/.installed"; then
  (cd "$tools" && npm ci --loglevel=error >&2)
  cp "$tools/package-lock.json" "$tools/node_modules/.installed"
fi
export PATH=$tools/node_modules/.bin:$PATH NODE_PATH=$tools/node_modules
