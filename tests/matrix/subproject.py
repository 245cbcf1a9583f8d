"""Mapstage built as a part of another project, in the two ways that the manual names."""

import shutil
import tempfile
import unittest
from pathlib import Path

from outsider import battle_picture, build, run, write_game
from program import ROOT


def make_repository(folder):
    """The working tree as a git repository, whether or not the checkout is one."""
    for name in ["configs", "framework", "stages"]:
        skipped = shutil.ignore_patterns("node_modules", ".godot", "build")
        shutil.copytree(ROOT / name, folder / name, ignore=skipped)
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *identity, "commit", "--message=Mapstage", cwd=folder)
    return folder.as_uri()


class Subproject(unittest.TestCase):
    def test_fetch_content_and_add_subdirectory(self):
        top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        url = make_repository(top / "repository")
        game = write_game(top)
        project = (game / "CMakeLists.txt").read_text()
        # Both ways use the same source and build folders, so the library is compiled once.
        ways = [
            f"""include(FetchContent)
            FetchContent_Declare(mapstage GIT_REPOSITORY {url} GIT_TAG main
              SOURCE_DIR {game}/mapstage BINARY_DIR {game}/build/mapstage)
            FetchContent_MakeAvailable(mapstage)
            """,
            "add_subdirectory(mapstage)\n",
        ]
        for way in ways:
            lists = project.replace("find_package(mapstage 0.1 REQUIRED)\n", way)
            self.assertNotEqual(lists, project)
            (game / "CMakeLists.txt").write_text(lists)
            # Relative paths let ccache serve a later run, which has another folder.
            build(game, CCACHE_BASEDIR=str(top), CCACHE_NOHASHDIR="1")
            run(game / "build" / "game", cwd=game)
            self.assertEqual((game / "map.png").read_bytes(), battle_picture(top))
            (game / "map.png").unlink()
            (game / "build" / "game").unlink()

        self.assertEqual(list(game.glob("build/**/bin/*")), [], "only what is linked is built")
        run("cmake", "--install", "build", "--prefix", top / "prefix", cwd=game)
        self.assertFalse((top / "prefix").exists())


if __name__ == "__main__":
    unittest.main()
