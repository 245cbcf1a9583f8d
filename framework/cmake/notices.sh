# shellcheck shell=bash disable=SC2034
# The licences of what a build holds of other people's code. To be sourced.

# Libraries whose code is compiled in from their headers.
header_packages=(
  libboost-dev libfast-float-dev libhwy-dev libxxhash-dev nlohmann-json3-dev tao-pegtl-dev
)
# Those that every cross-build links in too.
static_packages=(libfmt-dev libpugixml-dev libspng-dev libyaml-cpp-dev libzstd-dev zlib1g-dev)

# copy_notices FOLDER PACKAGE...: Debian's notices, with the texts that they only point to.
copy_notices() {
  local folder=$1 package file name
  mkdir -p "$folder/texts"
  for package in "${@:2}"; do
    file=/usr/share/doc/$package/copyright
    # This package only depends on the one that holds Boost.
    [ "$package" != libboost-dev ] || file=$(printf '%s\n' /usr/share/doc/libboost1.*[0-9]-dev/copyright | tail -n 1)
    if [ ! -e "$file" ]; then
      echo "No licence notice was found for $package. Add it to $folder before passing this on." >&2
      continue
    fi
    if [ "$package" = libboost-dev ]; then
      # The rest is two megabytes of file names, and this licence asks for no notice in a binary.
      awk -v RS= '/^License: BSL-1.0\n /' "$file" > "$folder/$package.txt"
      continue
    fi
    sed 's|/usr/share/common-licenses/|texts/|g' "$file" > "$folder/$package.txt"
    while read -r name; do
      cp -L "/usr/share/common-licenses/$name" "$folder/texts"
    done < <(grep -oP '/usr/share/common-licenses/\K[\w.-]*\w' "$file" | sort -u)
  done
}
