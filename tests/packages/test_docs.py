"""The C in the manual compiles against the gridray that pkg-config finds, and prints what it says.

A `c` block is a whole program, or else statements that use `context`, after any static functions.
The `text` block that comes next is its output.
"""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STRICT = "-std=c99 -Wall -Wextra -Wpedantic -Wno-unused-parameter -Werror -fsanitize=address"
FRAME = """
#include <gridray/gridray.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
%s
int main(void) {
gridray_context *context = gridray_context_new();
%s
gridray_context_free(context);
}
"""


def program_of(code):
    if "int main(" in code:
        return code
    return FRAME % re.fullmatch(r"((?:static .*?\n}\n\n)*)(.*)", code, re.DOTALL).groups()


def read_page(name):
    """Returns its fenced blocks, as kind and text, and the commands that compile first.c."""
    page = (ROOT / name).read_text("utf-8")
    return (re.findall(r"^```(\w+)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL),
            re.findall(r"^    (cc first\.c .*)$", page, re.MULTILINE))


def output_of(code, command):
    with tempfile.TemporaryDirectory() as folder:
        # What a command for use in a checkout expects to find.
        for name, variable in ("include", "includedir"), ("build", "libdir"):
            installed = subprocess.check_output(["pkg-config", "--variable", variable, "gridray"])
            Path(folder, name).symlink_to(installed.decode().strip())
        Path(folder, "first.c").write_text(program_of(code), "utf-8")
        subprocess.run(f"{command} {STRICT} -o first", shell=True, cwd=folder, check=True)
        return subprocess.check_output(Path(folder, "first"), encoding="utf-8")


class Pages(unittest.TestCase):
    def test_the_library_page(self):
        blocks, (when_installed, in_checkout) = read_page("docs/library.md")
        self.assertEqual([kind for kind, _ in blocks], ["c", "text"] * (len(blocks) // 2))
        self.assertEqual(output_of(blocks[0][1], in_checkout), blocks[1][1])
        for (_, code), (_, shown) in zip(blocks[::2], blocks[1::2]):
            with self.subTest(code):
                self.assertEqual(output_of(code, when_installed), shown)

    def test_the_games_page(self):
        (_, world), *blocks = read_page("docs/games.md")[0]
        self.assertEqual([kind for kind, _ in blocks], ["c", "text"] * (len(blocks) // 2))
        command = "cc first.c $(pkg-config --cflags --libs gridray)"
        for (_, code), (_, shown) in zip(blocks[::2], blocks[1::2]):
            with self.subTest(code):
                self.assertEqual(output_of(world.replace("/* ... */", code), command), shown)

    def test_the_readme_program_prints_the_cost(self):
        blocks, commands = read_page("README.md")
        code = next(text for kind, text in blocks if kind == "c")
        self.assertEqual(output_of(code, commands[0]).split(), re.findall(r"// (.*)", code))


if __name__ == "__main__":
    unittest.main()
