"""What reaches the disk when a pack is written, and what stays when that fails."""

import json
import os
import pty
import signal
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from booklet import Booklet, contents
from harness import LIMIT, PROGRAM, YES, CliTest, gridray, gridray_on_a_full_disk, main


class Folder(CliTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.parent = Path(folder.name)
        self.pack = self.parent / "a pack"

    def make(self, *arguments):
        return gridray("generate", "--out", self.pack, *arguments)

    def command(self, *arguments):
        return [PROGRAM, "generate", "--out", self.pack, *map(str, arguments)]

    def test_a_pack_has_levels_pictures_data_and_a_booklet(self):
        for kind in ("turn", "place", "ball", "maze"):
            self.pack = self.parent / "packs" / kind
            self.assert_answer(self.make("--kind", kind, "--count", 5), YES, "")
            names = [f"00{n}.{ending}" for n in range(1, 6) for ending in ("svg", "txt")]
            self.assertEqual(sorted(contents(self.pack)), [*names, "index.html", "pack.json"])
            levels = json.loads((self.pack / "pack.json").read_text())["levels"]
            self.assertEqual([level["difficulty"] for level in levels], [1, 2, 3, 4, 5])
            for level in levels:
                file = self.pack / level["file"]
                self.assertEqual(file.read_text(), gridray("generate", "--id", level["id"]).out)
                answer = gridray("route" if kind == "maze" else "solve", file).out
                self.assertTrue(answer and level["solution"].endswith(answer), level)
                picture = ElementTree.parse(self.pack / level["picture"]).getroot()
                self.assertEqual(picture.tag, "{http://www.w3.org/2000/svg}svg")
                self.assertNotIn(level["id"][:3], "".join(picture.itertext()))
            booklet = Booklet(self.pack)
            self.assertEqual((len(booklet.puzzles), len(booklet.solutions)), (5, 5))

    def test_threads_do_not_change_a_byte(self):
        self.make("--count", 12, "--threads", 1)
        alone = contents(self.pack)
        self.assert_answer(self.make("--count", 12, "--threads", 5, "--force"), YES, "")
        self.assertEqual(contents(self.pack), alone)

    def test_only_force_replaces_a_pack_and_it_spares_other_files(self):
        self.make("--count", 4)
        (self.pack / "notes.txt").write_text("mine")
        before = contents(self.pack)
        self.assert_refused(self.make("--count", 2, "--seed", 2), "--force")
        self.assertEqual(contents(self.pack), before)
        self.assert_answer(self.make("--count", 1, "--seed", 2, "--force"), YES, "")
        self.assertEqual(sorted(contents(self.pack)),
                         ["001.svg", "001.txt", "index.html", "notes.txt", "pack.json"])

    def test_a_level_of_the_users_own_is_not_overwritten(self):
        self.pack.mkdir()
        (self.pack / "002.txt").write_text("mine")
        self.assert_refused(self.make("--count", 3), "002.txt")
        self.assertEqual(contents(self.pack), {"002.txt": b"mine"})

    def test_a_failed_write_leaves_the_older_pack(self):
        self.make("--count", 2)
        before = contents(self.pack)
        result = gridray_on_a_full_disk(
            30_000, "generate", "--out", self.pack, "--count", 20, "--seed", 2, "--force")
        self.assert_refused(result, "cannot write")
        self.assertEqual(contents(self.pack), before)

    def test_a_failed_request_leaves_no_folder(self):
        self.assert_refused(self.make("--size", "2x2", "--count", 5), "2x2")
        self.assertEqual(list(self.parent.iterdir()), [])

    def test_a_long_run_shows_a_bar_and_ctrl_c_leaves_nothing(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = self.command("--kind", "ball", "--difficulty", 5, "--count", 1_000_000)
        with subprocess.Popen(command, stderr=terminal) as run:
            shown = b""
            while b"/1000000" not in shown:
                shown += os.read(screen, 100)
            run.send_signal(signal.SIGINT)
        self.assertEqual(run.returncode, LIMIT)
        self.assertEqual(list(self.parent.iterdir()), [])


if __name__ == "__main__":
    main()
