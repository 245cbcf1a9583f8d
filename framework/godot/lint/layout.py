"""Checks GDScript files against the layout and naming rules of Godot's style guide.

The usual tools, gdformat and gdlint, are packaged by neither Debian nor conda-forge.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

COLUMNS = 100
TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
# What must not occur in a line, once its strings and comment are blanked.
RULES = {
    r"^\t* ": "indent with tabs",
    r"\s$": "remove the space at the end",
    r"\S  +[^ #]": "use one space",
    r",[^\s)\]}]| ,": "put one space after a comma, and none before",
    r"[(\[] | [)\]]": "put no space inside brackets",
    r"\S(==|!=|<=|>=|\+=|-=|->)|(==|!=|<=|>=|\+=|-=|->)\S": "put spaces around the operator",
    r";": "write one statement a line",
    r"&&|\|\||!(?!=)": "write and, or and not",
    r"\b(func|var|signal|for) \w*[A-Z]": "name it in snake_case",
    r"\b(const|enum|class|class_name) _?[a-z]": "start this name with a capital",
}


def problems(text: str) -> Iterator[tuple[int, str]]:
    """Each line number, from 1, with what is wrong there."""
    lines = text.split("\n")
    if lines[-1] != "" or text.endswith("\n\n"):
        yield len(lines), "end the file with one line break"
    for index, line in enumerate(lines):
        if len(line.expandtabs(4)) > COLUMNS:
            yield index + 1, f"keep within {COLUMNS} columns"
        code = TEXT_OR_COMMENT.sub(lambda match: match[0][0] * 2, line)
        for pattern, message in RULES.items():
            if re.search(pattern, code):
                yield index + 1, message
        if re.match(r"(static )?func ", line):
            start = index
            while start > 0 and lines[start - 1].startswith(("#", "@")):
                start -= 1
            if [above == "" for above in lines[:start][-3:]] != [False, True, True]:
                yield index + 1, "put two blank lines before a function"


def main(paths: list[str]) -> int:
    found = [
        f"{path}:{line}: {message}"
        for path in paths
        for line, message in problems(Path(path).read_bytes().decode())
    ]
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
