#!/usr/bin/env bash
# Prints the path of the newest Tiled's tmxrasterizer, which it unpacks from Debian unstable. Off
# Debian it exits with 77, the status of a skipped test.
set -euo pipefail
# shellcheck source=framework/godot/scripts/unstable.sh
source "$(dirname "$0")/../../../framework/godot/scripts/unstable.sh"

prefix=$(unpack_unstable tiled)
programs=$prefix/root/usr/bin
# Tiled seeks its plugins, that for JSON among them, from the program that was started: the loader.
[ -e "$programs/loader" ] || cp "$prefix/loader" "$programs/loader"
printf '#!/usr/bin/env bash\nQT_PLUGIN_PATH=%q exec %q --library-path %q %q "$@"\n' \
  "$(printf '%s:' "$prefix"/root/usr/lib/*/qt?/plugins)" "$programs/loader" \
  "$(cat "$prefix/library-path")" "$programs/tmxrasterizer" > "$prefix/rasterizer.$$"
chmod +x "$prefix/rasterizer.$$"
mv "$prefix/rasterizer.$$" "$prefix/rasterizer"
echo "$prefix/rasterizer"
