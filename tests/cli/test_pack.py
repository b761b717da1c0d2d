"""`pack` makes a folder from chosen levels, and loses nothing of them."""

import json
import tempfile
from pathlib import Path

from booklet import Booklet, contents
from harness import LIMIT, NO, YES, CliTest, gridray, main

OWN = """\
; Drawn on the train.
name: One way
piece: W right=up down=left up=up left=left

.   .  *  .
; The triangle sends it back.
A>  *  W? <
"""
MAZE = "+--+--+\r\n|S |E |\r\n+  +  +\r\n|     |\r\n+--+--+"
BALLS = "2\n3 3  2 0 0  0 2 3  1  2 2 4\n2 4  1 0 0  0 3 3  1  1 3 2\n"
EASY = "> ?\n. *\n"


class Pack(CliTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.out = self.home / "book"

    def level(self, name, text):
        (self.home / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def pack(self, *arguments, **options):
        return gridray("pack", "--out", "book", *arguments, cwd=self.home, **options)

    def data(self):
        return json.loads((self.out / "pack.json").read_text(encoding="utf-8"))

    def of_levels(self, field):
        return [level.get(field) for level in self.data()["levels"]]

    def test_generated_levels_give_the_generated_folder(self):
        for kind in ("turn", "place", "ball", "maze"):
            made = self.home / kind
            gridray("generate", "--kind", kind, "--count", 5, "--title", "Five", "--out", made)
            self.assertEqual(self.pack(*sorted(made.glob("*.txt")), "--force"), (YES, "", ""))
            expected, picked = contents(made), contents(self.out)
            self.assertEqual(json.loads(picked.pop("pack.json")),
                             {**json.loads(expected.pop("pack.json")), "seed": None})
            self.assertEqual(picked, expected)

    def test_files_are_copied_as_they_are_and_in_the_order_given(self):
        texts = [OWN.encode(), MAZE.encode(), f"name: Über\n{EASY}".encode("utf-16"), OWN.encode()]
        names = [self.level(name, text) for name, text in zip("zyxw", texts)]
        result = self.pack(*names, "--json")
        self.assertEqual(result.json, self.data())
        self.assertEqual([(self.out / file).read_bytes() for file in self.of_levels("file")], texts)
        self.assertEqual(self.of_levels("board"), [OWN, MAZE, f"name: Über\n{EASY}", OWN])
        self.assert_fields(result, YES, version=1, title=None, kind=None, width=None, seed=None)
        self.assertEqual(Booklet(self.out).names, ["One way", "", "Über", "One way"])
        self.assert_answer(gridray("trace", stdin=self.of_levels("solution")[0]), YES, "True\n")

    def test_each_case_of_the_ball_format_is_a_level(self):
        self.assert_answer(self.pack("-", stdin=BALLS), YES, "")
        self.assertEqual(len(self.of_levels("file")), 2)
        for file, solution in zip(self.of_levels("file"), self.of_levels("solution")):
            self.assert_answer(gridray("solve", self.out / file), YES, solution)

    def test_a_level_that_needs_a_legend_opens_without_it_and_keeps_its_comments(self):
        name = self.level("odd", "\ufeff; first\r\n>-?\r\n  ; second\r\n--o")
        self.assert_answer(self.pack(name, "--legend", "-=., o=*"), YES, "")
        self.assert_answer(gridray("solve", "--count", self.out / "001.txt"), YES, "1\n")
        self.assertTrue((self.out / "001.txt").read_text().startswith("; first\n; second\n"))

    def test_chapters_hold_the_levels_that_follow_them(self):
        easy = self.level("easy", EASY)
        self.pack(easy, "--chapter", "One", easy, easy, "--chapter=Two", "--", easy)
        self.assertEqual(self.of_levels("chapter"), [None, "One", "One", "Two"])

    def test_a_level_of_ones_own_joins_a_pack(self):
        self.pack("--title", "Mine", "--chapter", "One", self.level("easy", EASY))
        result = self.pack("book/001.txt", self.level("again", EASY), "--force")
        self.assertIn("again: note: it is the same level as book/001.txt", result.err)
        self.assertEqual((self.data()["title"], self.of_levels("chapter")), ("Mine", ["One"] * 2))

    def test_an_edited_level_is_named_by_its_new_id(self):
        made = gridray("generate", "--id", "g2-7x5-3mp7m8tf348h2b29qqc9x").out
        edited = "; mine\n" + made.replace("..v", "@.v")
        self.pack(self.level("made", made), self.level("edited", edited))
        old, new = self.of_levels("id")
        self.assertNotEqual(old, new)
        self.assertEqual(self.of_levels("board"), [made, edited.replace(old, new)])

    def test_a_pack_is_reordered_in_its_own_folder(self):
        a, b, c = (self.level(name, f"name: {name}\n{EASY}") for name in "abc")
        self.pack("--title", "Mine", "--chapter", "One", a, b, "--chapter", "Two", c)
        before = contents(self.out)
        self.assert_refused(self.pack("book/003.txt", "book/001.txt"), "--force")
        self.assertEqual(contents(self.out), before)
        self.assert_answer(self.pack("book/003.txt", "book/001.txt", "--force"), YES, "")
        self.assertEqual({name: text for name, text in contents(self.out).items() if "txt" in name},
                         {"001.txt": before["003.txt"], "002.txt": before["001.txt"]})
        self.assertEqual((self.data()["title"], self.of_levels("chapter")),
                         ("Mine", ["Two", "One"]))
        gridray("pack", "--chapter", "", "001.txt", "--out", ".", "--force", cwd=self.out)
        self.assertEqual((self.data()["title"], self.of_levels("chapter")), ("Mine", [None]))

    def test_a_second_solution_is_told(self):
        loose = self.level("loose", "place: 2 ?\n> . .\n. . *\n")
        result = self.pack(self.level("easy", EASY), loose)
        self.assertEqual(result.status, YES)
        self.assertRegex(result.err, r"\Aloose: note: it has several solutions.*\n\Z")
        self.assertEqual(["several" in goal for goal in Booklet(self.out).goals], [False, True])

    def test_every_level_with_no_solution_is_named(self):
        result = self.pack(self.level("dark", "> ?\n* .\n"), self.level("easy", EASY),
                           self.level("shut", "S#G\n"), self.level("balls", "1 1 3 0 0 0 0 2 0 0"))
        self.assertEqual(result, (NO, "", "dark: it has no solution\nshut: it has no solution\n"
                                          "balls, case 1: it has no solution\n"))
        self.assertFalse(self.out.exists())

    def test_every_file_that_is_no_level_is_named(self):
        (self.home / "folder").mkdir()
        names = ["missing", "folder", self.level("empty", ""), self.level("ragged", ">..\n*.\n"),
                 self.level("table", "0,1\n1,0\n"), self.level("vast", ">" + "." * 65536),
                 self.level("no-cases", "0\n")]
        result = self.pack(self.level("easy", EASY), *names)
        for name in names:
            self.assert_refused(result, name)
        self.assert_refused(result, "ragged:2:3")
        self.assertFalse(self.out.exists())

    def test_a_board_with_nothing_to_play_is_refused(self):
        for text in ("S..\n...\n", "...\n", "place: 1 ?\n. *\n"):
            self.assert_refused(self.pack(self.level("draft", text)), "draft: a level needs")
        for text in ("place: 1 E?\n. *\n", "E? *\n"):
            self.assert_answer(self.pack(self.level("draft", text), "--force"), YES, "")

    def test_a_maze_keeps_the_rules_of_its_headers(self):
        for headers in ("wrap: x", "link: 0,0,3,0,1"):
            self.pack(self.level("maze", f"{headers}\nS#G.\n"), "--force")
            self.assertEqual(self.of_levels("solution"), ["S#GP\n"])
        self.assertEqual(self.pack(self.level("maze", "moves: 4\nS#\n#G\n"), "--force").status, NO)

    def test_a_limit_names_the_level_and_writes_nothing(self):
        hard = self.level("hard", gridray("generate", "--difficulty", 5).out)
        result = self.pack(hard, "--max-work", 10)
        self.assert_answer(result, LIMIT, "")
        self.assertIn("hard: ", result.err)
        self.assertFalse(self.out.exists())

    def test_bad_usage(self):
        easy = self.level("easy", EASY)
        self.assert_refused(self.pack(), "files")
        self.assert_refused(gridray("pack", self.home / easy), "--out")
        self.assert_refused(self.pack(easy, "--chapter", "Late"), "'Late' has no levels")
        for option in ("--title", "--chapter"):
            self.assert_refused(self.pack(option, "caf\udce9", easy), "not UTF-8")


if __name__ == "__main__":
    main()
