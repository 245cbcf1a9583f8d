# shellcheck shell=bash
# Gets programs that Debian's stable release lacks, without touching the system. To be sourced.

# shellcheck source=framework/cmake/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/packages.sh"

# unpack_unstable PACKAGE [ARCHITECTURE]: prints a folder in the user's cache. Its root/ holds the
# package from Debian unstable with everything that it depends on, and its bin/ starts the package's
# programs on those libraries. Returns 77, the status of a skipped test, where this is not Debian.
unpack_unstable() {
  local package=$1 prefix=$cache/$1${2:+-$2}
  if [ ! -e "$prefix/complete" ]; then
    if ! grep -qsx 'ID=debian' /etc/os-release; then
      echo "$package was not found, and only on Debian can it be fetched." >&2
      return 77
    fi
    mkdir -p "$cache"
    # A shell of its own, since `set -e` has no effect in a function whose status is tested.
    if ! flock "$prefix.lock" bash -euo pipefail -c \
      "$(declare -f); download_unstable \"\$@\"" bash "$package" "$prefix" "${2:-}" >&2; then
      echo "Could not get $package from Debian unstable." >&2
      return 1
    fi
  fi
  echo "$prefix"
}

# download_unstable PACKAGE PREFIX ARCHITECTURE
download_unstable() {
  local package=$1 prefix=$2
  # Whoever held the lock before may have done the work.
  [ ! -e "$prefix/complete" ] || return 0
  echo "Unpacking $package from Debian unstable into $prefix"
  # Godot complains at each start unless the system has these.
  need ca-certificates
  local state=$prefix/apt apt
  rm -rf "$prefix"
  mkdir -p "$prefix"/{root,bin}
  private_apt "$state" deb unstable "$3"
  "${apt[@]}" install -y --download-only --no-install-recommends "$package" > /dev/null
  find "$state/archives" -name '*.deb' -print0 | xargs -0 -I {} dpkg-deb -x {} "$prefix/root"

  # The system's C library is too old for these programs, so they start through their own loader.
  local libraries program
  libraries=$(dirname "$prefix"/root/usr/lib/*-linux-gnu/libc.so.6)
  cp "$libraries"/ld-linux-*.so.* "$prefix/loader"
  echo "$libraries:$libraries/pulseaudio" > "$prefix/library-path"
  for program in $(dpkg-deb --fsys-tarfile "$state/archives/${package}_"*.deb | tar -t | sed -n 's|^\./usr/bin/||p'); do
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
      "$prefix/loader" "$(cat "$prefix/library-path")" "$prefix/root/usr/bin/$program" > "$prefix/bin/$program"
    chmod +x "$prefix/bin/$program"
  done
  rm -rf "$state"
  touch "$prefix/complete"
}
