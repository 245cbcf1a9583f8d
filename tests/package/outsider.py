"""What the packaging tests share: commands run outside the checkout, and the manual's code."""

import os
import re
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MAPSTAGE_BUILD"])


def run(*command, cwd=None, status=0, **variables):
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **variables}, capture_output=True)
    said = (result.stdout + result.stderr).decode(errors="replace")
    if result.returncode != status:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{said[-4000:]}")
    return result.stdout.decode() or said


def blocks(page, language):
    text = (SOURCE / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def toolchain():
    """CMake's options for the compiler and libraries that the build under test has."""
    cache = (BUILD / "CMakeCache.txt").read_text(encoding="utf-8")
    pattern = r"^(CMAKE_CXX_COMPILER|CMAKE_CXX_COMPILER_LAUNCHER|CMAKE_CXX_FLAGS|CMAKE_PREFIX_PATH)"
    return [f"-D{k}={v}" for k, v in re.findall(pattern + r":\w+=(.+)$", cache, re.MULTILINE)]


def build(project, *options, **variables):
    run("cmake", "-GNinja", "-Bbuild", *toolchain(), *options, cwd=project, **variables)
    jobs = os.environ.get("JOBS", str(os.cpu_count()))
    run("cmake", "--build", "build", "--parallel", jobs, cwd=project, **variables)


def write_game(folder, program=0):
    """The manual's project, with one of its programs."""
    folder.mkdir(exist_ok=True)
    (folder / "CMakeLists.txt").write_text(blocks("library.md", "cmake")[0])
    (folder / "main.cpp").write_text(blocks("library.md", "cpp")[program])
    return folder


def battle_picture(folder, program=os.environ["MAPSTAGE"]):
    run(program, "generate", "--seed", "7", "-o", "expected.png", cwd=folder)
    return (folder / "expected.png").read_bytes()
