#!/usr/bin/env bash
# Checks all of the project's JavaScript: *.js runs in a browser, and *.mjs in Node.
# With --fix, it only formats the files.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/preview/tools/install.sh
source framework/preview/tools/install.sh

check_types() {
  xargs tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 \
    --module es2022 --moduleResolution bundler "$@"
}

action=--check
[ "${1:-}" != --fix ] || action=--write
sources '*.js' '*.mjs' 'framework/preview/*.css' 'framework/preview/*.html' |
  xargs prettier "$action" --print-width 100 --log-level warn
[ "$action" = --check ] || exit 0
sources '*.js' '*.mjs' | xargs eslint --max-warnings 0 -c framework/preview/tools/eslint.config.mjs
sources '*.js' ':!tests' | check_types --lib es2022,dom,dom.iterable
sources '*.mjs' ':!tests' ':!framework/preview/tools' | check_types --lib es2022 --typeRoots "$NODE_PATH/@types" --types node
