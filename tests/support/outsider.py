"""Commands and CMake projects outside the checkout, as a user of the package has them."""

import os
import re
import subprocess
from pathlib import Path

from manual import save_files

BUILD = Path(os.environ["MAPSTAGE_BUILD"])
# Goes before a command that installs. That writes into the build tree, which the tests share.
ALONE = ["flock", BUILD]


def run(*command, cwd=None, status=0, **variables):
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **variables}, capture_output=True)
    said = (result.stdout + result.stderr).decode(errors="replace")
    if result.returncode != status:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{said[-4000:]}")
    return result.stdout.decode() or said


def toolchain():
    """Variables that give CMake the compiler and libraries that the build under test has."""
    cache = (BUILD / "CMakeCache.txt").read_text(encoding="utf-8")
    cached = dict(re.findall(r"^CMAKE_(\w+):\w+=(.*)$", cache, re.MULTILINE))
    return {
        "CXX": cached["CXX_COMPILER"],
        "CXXFLAGS": cached["CXX_FLAGS"],
        "CMAKE_CXX_COMPILER_LAUNCHER": cached.get("CXX_COMPILER_LAUNCHER", ""),
        "CMAKE_PREFIX_PATH": cached.get("PREFIX_PATH", "").replace(";", os.pathsep),
    }


def build(project, *options, **variables):
    run("cmake", "-GNinja", "-Bbuild", *options, cwd=project, **toolchain(), **variables)
    jobs = os.environ.get("JOBS", str(os.cpu_count()))
    run("cmake", "--build", "build", "--parallel", jobs, cwd=project, **variables)


def write_game(folder):
    """The manual's project."""
    save_files("writing-a-stage.md", folder)
    return folder / "game"


def battle_picture(folder, program=os.environ["MAPSTAGE"]):
    run(program, "generate", "--seed", "7", "-o", "expected.png", cwd=folder)
    return (folder / "expected.png").read_bytes()
