# shellcheck shell=bash
# Gets programs that Debian's stable release lacks, without touching the system. To be sourced.

# unpack_unstable PACKAGE: prints a folder in the user's cache. Its root/ holds the package from
# Debian unstable with everything that it depends on, and its bin/ starts the package's programs
# on those libraries. Returns 77, the status of a skipped test, where this is not Debian.
unpack_unstable() {
  local package=$1 cache=${XDG_CACHE_HOME:-$HOME/.cache}/mapstage
  local prefix=$cache/$package
  if [ ! -e "$prefix/complete" ]; then
    if ! grep -qsx 'ID=debian' /etc/os-release; then
      echo "$package was not found, and only on Debian can it be fetched." >&2
      return 77
    fi
    mkdir -p "$cache"
    # A shell of its own, since `set -e` has no effect in a function whose status is tested.
    if ! flock "$prefix.lock" bash -euo pipefail -c \
      "$(declare -f download_unstable); download_unstable \"\$@\"" bash "$package" "$prefix" >&2; then
      echo "Could not get $package from Debian unstable." >&2
      return 1
    fi
  fi
  echo "$prefix"
}

# download_unstable PACKAGE PREFIX
download_unstable() {
  local package=$1 prefix=$2
  # Whoever held the lock before may have done the work.
  [ ! -e "$prefix/complete" ] || return 0
  echo "Unpacking $package from Debian unstable into $prefix"
  local state=$prefix/apt
  rm -rf "$prefix"
  mkdir -p "$state"/{lists/partial,archives/partial,parts} "$prefix"/{root,bin}

  # apt gets a state of its own, in which nothing is installed, and the mirror that it already uses.
  local mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '\|/debian/$|p' | sed -n 1p)
  [ -n "$mirror" ] || { echo "apt's sources name no Debian mirror." && return 1; }
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" > "$state/sources.list"
  touch "$state/status"
  local apt=(
    apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts"
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o Debug::NoLocking=true -o Acquire::Retries=3
  )
  "${apt[@]}" update --error-on=any
  "${apt[@]}" install -y --download-only --no-install-recommends "$package" > /dev/null
  find "$state/archives" -name '*.deb' -print0 | xargs -0 -I {} dpkg-deb -x {} "$prefix/root"

  # The system's C library is too old for these programs, so they start through their own loader.
  local libraries program
  libraries=$prefix/root/usr/lib/$(uname -m)-linux-gnu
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
