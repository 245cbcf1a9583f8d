"""runtime.py web|web_threads FOLDER: builds a C++ runtime with exceptions and hidden symbols.

Godot's web build has no exceptions, so a library that throws cannot use its runtime (Godot issue
104835). The files and flags are Emscripten's own.
"""

import importlib
import os
import sys
from pathlib import Path

HIDDEN = Path(__file__).with_name("hidden.txt").read_text().split()


def main() -> None:
    folder = Path(sys.argv[2])
    threads = sys.argv[1] == "web_threads"
    sys.path.insert(0, os.environ["EMSCRIPTEN_ROOT"])
    libraries = importlib.import_module("tools.system_libs")
    libraries.ensure_sysroot()
    variants = libraries.Library.get_all_variations()
    suffix = "-mt-legacyexcept" if threads else "-legacyexcept"
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("libc++", "libc++abi", "libunwind"):
        library = variants[name + suffix]
        objects = folder / name
        objects.mkdir(exist_ok=True)
        library.build_dir = str(objects)
        flags = library.get_cflags() + ["-fPIC", "-w"] + HIDDEN
        library.get_cflags = flags.copy
        libraries.create_lib(str(folder / f"{name}.a"), library.build_objects(str(objects)))
    (folder / "complete").touch()


if __name__ == "__main__":
    main()
