"""`generate` as a designer uses it: single levels, IDs, packs, and what reaches the disk."""

import json
import os
import pty
import signal
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

from harness import LIMIT, NO, PROGRAM, YES, CliTest, gridray, gridray_on_a_full_disk, main

KINDS = ["turn", "place", "ball", "maze"]

# A release may never change what an ID gives.
PINNED = {
    "g1-turn-7x5-d3-1": r"""
/? . \? .  /? /? .
.  . \? \? \? *  \?
.  . *  *  *  \? /?
/? * *  /? .  \? .
.  . .  ^  .  .  .
""",
    "g1-turn-8x6-d2-p1-s1-w3-e2-2k7": r"""
> .  v  . .  . . /
@ \? *  . *  . . |
. .  .  1 .  . * /?
. \? /? . 1  @ . .
. .  @  . .  . . .
. .  .  . \? . . /?
""",
    "g1-place-7x6-d4-3w5e11264sgsf": r"""
place: 4 ?
..\v...
.*.*.\.
.*.*...
**.**..
.../...
.......
""",
    "g1-ball-6x5-d2-0": r"""
rules: all-used
.   .   .   Rv  .   .
.   .   Av? .   .   A^?
A<? Av? .   .   .   .
.   .   .   A^? Av? .
Av? H^  Av? .   Av? A>?
""",
    "g1-maze-11x7-d4-z": r"""
..........S
.X.XXXXXXX.
.X.X...X...
.X.XXX.X.X.
.X...X.X.X.
.XXX.X.X.XX
...XG..X...
""",
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Outline(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in ("svg", "h2", "script", "link", "img"):
            self.tags.append(tag)


class Levels(CliTest):
    def test_an_id_gives_its_pinned_level(self):
        for level_id, text in PINNED.items():
            expected = f"name: {level_id}{text}"
            self.assert_answer(gridray("generate", "--id", level_id), YES, expected)
            self.assert_answer(gridray("generate", "--id", level_id.upper()), YES, expected)

    def test_a_level_has_one_solution_and_the_grade_that_was_asked_for(self):
        for kind in KINDS:
            for difficulty in range(1, 6):
                level = gridray("generate", "--kind", kind, "--size", "9x8", "--seed", 7,
                                "--difficulty", difficulty).out
                self.assert_fields(gridray("solve", "--grade", "--json", stdin=level), YES,
                                   difficulty=difficulty)
                if kind == "maze":
                    self.assertEqual(gridray("route", stdin=level).status, YES)
                else:
                    self.assert_answer(gridray("solve", "--count", stdin=level), YES, "1\n")
                    self.assert_answer(gridray("trace", stdin=level), NO, "False\n")

    def test_the_way_through_a_large_maze_is_long(self):
        pack = gridray("generate", "--kind", "maze", "--size", "81x81", "--difficulty", 3,
                       "--count", 5, "--json").json
        self.assertGreater(sum(level["solution"].count("P") for level in pack["levels"]), 5 * 81)

    def test_a_seed_keeps_all_its_bits(self):
        most = 2**64 - 1
        result = gridray("generate", "--seed", most, "--count", 1, "--json")
        self.assert_fields(result, YES, seed=str(most))
        self.assertNotEqual(result.json["levels"][0]["board"].split("\n", 1)[1],
                            gridray("generate", "--seed", most // 2).out.split("\n", 1)[1])

    def test_requests_that_cannot_be_met_say_why(self):
        for kind in KINDS:
            self.assert_refused(
                gridray("generate", "--kind", kind, "--size", "2x2", "--difficulty", 5), "2x2")
        for arguments, cause in [
            (["--size", "3x2", "--difficulty", 1, "--count", 999, "--json"], "different levels"),
            (["--size", "1x9"], "sides of 2 to 128"),
            (["--size", "65536x65536"], "sides of 2 to 128"),
            (["--count", 2_000_000_000, "--json"], "1 to 1000000 levels"),
            (["--count", 2], "--out"),
            (["--kind", "maze", "--size", "257x256", "--out", os.devnull], "65536 cells"),
            (["--seed", 2**64], "--seed"),
            (["--kind", "ball", "--portals", 1], "turn and place"),
            (["--id", "g2-turn-9x9-d1-1"], "no level ID"),
            (["--id", "g1-turn-9x9-d1-1", "--seed", 2], "--seed"),
        ]:
            self.assert_refused(gridray("generate", *arguments), cause)

    def test_a_limit_gives_no_level(self):
        result = gridray("generate", "--difficulty", 5, "--max-work", 10)
        self.assert_answer(result, LIMIT, "")


class Grades(CliTest):
    def measures(self, level):
        return gridray("solve", "--grade", "--json", stdin=level).json["measures"]

    def test_moves_whose_rivals_fail_at_once_are_forced(self):
        self.assertEqual(self.measures(">.?.\n..?*\n"),
                         {"wrong_turns": 0, "look_ahead": 0, "forced_moves": 2, "exact": True})

    def test_a_move_that_leads_on_to_another_choice_is_a_wrong_turn(self):
        self.assertEqual(self.measures("..?.\n>.?.\n..?*\n"),
                         {"wrong_turns": 1, "look_ahead": 1, "forced_moves": 1, "exact": True})

    def test_a_level_with_no_solution_has_no_grade(self):
        self.assertEqual(gridray("solve", "--grade", stdin=">?\n*.\n").status, NO)


class Packs(CliTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.parent = Path(folder.name)
        self.pack = self.parent / "a pack"

    def make(self, *arguments):
        return gridray("generate", "--out", self.pack, *arguments)

    def command(self, *arguments):
        return [PROGRAM, "generate", "--out", self.pack, *map(str, arguments)]

    def test_a_pack_has_levels_pictures_data_and_a_sheet(self):
        for kind in KINDS:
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
            sheet = Outline((self.pack / "index.html").read_text(encoding="utf-8"))
            self.assertEqual(sheet.tags, ["svg"] * 5 + ["h2"] + ["svg"] * 5)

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
