# shellcheck shell=bash disable=SC2154
# Emscripten, for the scripts that build for the web. To be sourced, after packages.sh.

emscripten_version=4.0.9
# conda-forge pairs that with a Binaryen too old to optimise what it links. This is its newest.
binaryen_version=121

# Puts Emscripten on PATH, and installs it first if need be. Debian's is too old for Godot.
use_emscripten() {
  local prefix=$cache/emscripten-$emscripten_version
  export EM_BINARYEN_ROOT=$cache/binaryen-$binaryen_version BINARYEN_CORES=$jobs
  need_conda "$prefix" "emscripten=$emscripten_version"
  need_conda "$EM_BINARYEN_ROOT" "binaryen=$binaryen_version"
  export EMSCRIPTEN_ROOT=$prefix/lib/emscripten-$emscripten_version EMCC_CORES=$jobs
  # Its Python and Node stay behind the system's.
  export EMSDK_PYTHON=$prefix/bin/python3 PATH=$EMSCRIPTEN_ROOT:$PATH
}

# build_runtime web|web_threads FOLDER
build_runtime() {
  [ -e "$2/complete" ] || "$EMSDK_PYTHON" -B framework/cmake/web/runtime.py "$@"
}

# copy_runtime_notices FOLDER: those of what every module has compiled in of Emscripten.
copy_runtime_notices() {
  local part
  use_emscripten
  cp "$EMSCRIPTEN_ROOT/LICENSE" "$1/emscripten.txt"
  for part in compiler-rt libcxx libcxxabi libunwind; do
    cp "$EMSCRIPTEN_ROOT/system/lib/$part/LICENSE.TXT" "$1/llvm-$part.txt"
  done
}

# copy_web_notices FOLDER: all those of a module that stands alone, and so has the C library too.
copy_web_notices() {
  # shellcheck source=framework/cmake/notices.sh
  source framework/cmake/notices.sh
  copy_notices "$1" "${header_packages[@]}" "${static_packages[@]}"
  copy_runtime_notices "$1"
  cp "$EMSCRIPTEN_ROOT/system/lib/libc/musl/COPYRIGHT" "$1/musl.txt"
}
