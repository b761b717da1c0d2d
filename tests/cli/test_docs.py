"""The commands shown in the manual print what the pages say."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import HANG_SECONDS, PROGRAM, ROOT, gridray, main

INDENT = " " * 4
# A command, and the indented or empty lines up to the next one.
EXAMPLE = re.compile(rf"^{INDENT}\$ (.*)\n((?:{INDENT}(?!\$ ).*\n|\n)*)", re.MULTILINE)


def examples_of(page):
    for command, shown in EXAMPLE.findall((ROOT / "docs" / page).read_text(encoding="utf-8")):
        command = command.replace("build/gridray", "gridray")
        yield command, "\n".join(line[len(INDENT):] for line in shown.rstrip().split("\n"))


@unittest.skipUnless(shutil.which("sh"), "needs a POSIX shell")
class Pages(unittest.TestCase):
    def replay(self, page):
        """Returns the outputs. `cat FILE` shows a file that the reader is to write."""
        outputs = []
        with tempfile.TemporaryDirectory() as folder:
            for command, shown in examples_of(page):
                if re.fullmatch(r"cat \S+", command):
                    Path(folder, command.split()[1]).write_text(shown + "\n", encoding="utf-8")
                    continue
                done = subprocess.run(
                    ["sh", "-c", f'gridray() {{ "$GRIDRAY" "$@"; }}; {command}'],
                    cwd=folder, env={**os.environ, "GRIDRAY": os.path.abspath(PROGRAM)},
                    stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                    encoding="utf-8", timeout=HANG_SECONDS,
                )
                outputs.append(done.stdout.rstrip())
                self.assertEqual(outputs[-1], shown, command)
        return outputs

    def test_the_worked_example_goes_from_two_solutions_to_one(self):
        counts = [output for output in self.replay("designing.md") if output.isdigit()]
        self.assertEqual(counts, ["2", "1"])

    def test_the_other_pages(self):
        for page in ("../README", "any-angle", "boards", "campaigns", "commands", "fleet",
                     "generate", "limits", "maps", "packs", "pictures", "route", "solve", "tables",
                     "trace"):
            with self.subTest(page):
                self.assertTrue(self.replay(f"{page}.md"))

    def test_the_pictures_are_what_their_commands_draw(self):
        level = gridray("generate", "--id", "g1-turn-16x6-d4-p1-s1-w4-3").out
        for name, result in [("level.svg", gridray("solve", "-o", "-", stdin=level)),
                             ("pieces.svg", gridray("render", ROOT / "docs" / "pieces.txt"))]:
            self.assertEqual(result.out, (ROOT / "docs" / name).read_text(encoding="utf-8"), name)


if __name__ == "__main__":
    main()
