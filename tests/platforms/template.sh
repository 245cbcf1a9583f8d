#!/usr/bin/env bash
# template.sh NAME SCONS_OPTION...: prints a folder in the cache that holds an export template of
# Godot, which it builds the first time, from Debian's source. The template is the least that can
# run the test game: unoptimised, in 2D, and with no text.
set -euo pipefail
shopt -s extglob
# shellcheck source=framework/cmake/packages.sh
source "$(dirname "$0")/../../framework/cmake/packages.sh"
templates=$cache/templates
source=$templates/source
template=$templates/$1
shift

common=(
  target=template_debug optimize=none debug_symbols=no lto=none scu_build=yes warnings=no
  disable_3d=yes disable_advanced_gui=yes brotli=no builtin_certs=no modules_enabled_by_default=no
  module_gdscript_enabled=yes module_navigation_2d_enabled=yes module_godot_physics_2d_enabled=yes
  module_text_server_fb_enabled=yes
)

# upstream PACKAGE FOLDER: a package's source as its authors released it, by the current `apt`.
upstream() {
  "${apt[@]}" source --download-only --tar-only --only-source "$1" > /dev/null
  mkdir -p "$2"
  tar -xf "$1"_*.orig.tar.!(*.asc) --strip-components=1 -C "$2"
}

# Godot's own few files for the part of Mbed TLS that its core uses.
write_mbedtls_files() {
  printf '#include "%s.c"\n' platform_util platform > "$1/library/godot_core_mbedtls_platform.c"
  {
    echo '#include <limits.h>'
    printf '#define MBEDTLS_%s\n' {PLATFORM,AES,BASE64,CTR_DRBG,ENTROPY,MD,MD5,SHA1,SHA256}_C \
      CIPHER_MODE_{CBC,CFB} NO_DEFAULT_ENTROPY_SOURCES NO_PLATFORM_ENTROPY
  } > "$1/include/godot_core_mbedtls_config.h"
}

# Debian strips from Godot the libraries that it has packages of, so they are put back.
prepare_source() (
  local work=$templates/download apt libraries=godot/thirdparty
  rm -rf "$work"
  mkdir -p "$work"
  cd "$work"
  private_apt "$work/unstable" deb-src unstable
  upstream godot godot
  upstream mbedtls "$libraries/mbedtls"
  upstream libzstd zstd
  private_apt "$work/stable" deb-src
  upstream zlib "$libraries/zlib"
  upstream libpng1.6 "$libraries/libpng"
  mv zstd/lib "$libraries/zstd"
  cp "$libraries/libpng/scripts/pnglibconf.h.prebuilt" "$libraries/libpng/pnglibconf.h"
  write_mbedtls_files "$libraries/mbedtls"
  install -D /dev/null "$libraries/certs/ca-bundle.crt"
  mv godot "$source"
  rm -rf "$work"
)

# In a copy of its own, since Godot builds inside its source. An interrupted build goes on from there.
build() {
  echo "Building Godot's export template in $template, which takes some ten minutes of CPU."
  [ -d "$template.tree" ] || { cp -r "$source" "$template.copy" && mv "$template.copy" "$template.tree"; }
  /usr/bin/scons -C "$template.tree" -j "$jobs" "${common[@]}" "$@" > "$template.log" 2>&1 ||
    fail "$(tail -n 30 "$template.log")"
  rm -rf "$template.tree/bin/obj"
  mv "$template.tree/bin" "$template"
  rm -rf "$template.tree"
}

if [ ! -d "$template" ]; then
  need scons xz-utils bzip2
  mkdir -p "$templates"
  {
    flock 9
    [ -d "$source" ] || prepare_source
  } 9> "$source.lock" >&2
  build "$@" >&2
fi
echo "$template"
