"""`generate` as a designer uses it: single levels, IDs, templates and campaigns."""

import os
import re

from harness import LIMIT, NO, YES, CliTest, gridray, main

KINDS = ["turn", "place", "ball", "maze"]

# A release may never change what an ID gives.
PINNED = {
    "g2-7x5-3mp7m8tf348h2b29qqc9x": r"""
place: 3 ?
..v...*
.......
.......
../....
.*.....
""",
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


class Ids(CliTest):
    def id_of(self, level):
        return gridray("pack", self.write_file("level.txt", level), "--out",
                       self.write_file("x", "").parent, "--json").json["levels"][0]["id"]

    def test_an_id_holds_all_that_decides_a_level(self):
        for level in ["rules: all-used no-leaks\ntargets: 1\nplace: 1 T?!\n>? . _\n! _ _\n",
                      "piece: W right=down down=right up=up left=left\n> W? 1\n1 *  @\n",
                      "place: any ?\n>..\n..*\n",
                      "terrain: ~=3\nmoves: 4\nS~~.\n.X.G\n",
                      "S. X\n.X G\n",
                      "legend: .=@\nS X.\n.  G\n",
                      "legend: .=@\nX.S \n G. \nX   \n",
                      "legend: █=@, ·=.\nS·█\n█ G\n",
                      "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n"]:
            with self.subTest(level):
                again = gridray("generate", "--id", self.id_of(level)).out.split("\n", 1)[1]
                self.assertEqual(self.id_of(again), self.id_of(level))
                job = "route" if "S" in level else "solve"
                self.assert_answer(gridray(job, "--json", stdin=again), YES,
                                   gridray(job, "--json", stdin=level).out)

    def test_a_mistyped_id_is_refused(self):
        right = "g2-7x5-3mp7m8tf348h2b29qqc9x"
        for place in range(len("g2-"), len(right)):
            changed = right[:place] + ("6" if right[place] != "6" else "5") + right[place + 1:]
            for wrong in (changed, right[:place] + right[place + 1:], right[:place]):
                self.assert_refused(gridray("generate", "--id", wrong), "ID")

    def test_the_first_id_of_a_released_pack_gives_the_pack(self):
        for first, options, last in [
            ("g1-turn-7x6-d1-p1-25", ["--count", 10], "g1-turn-7x6-d5-p1-zp5osory8"),
            ("g1-place-6x6-d3-5", ["--count", 6, "--difficulty", 3], "g1-place-6x6-d3-2bu26e6sxz"),
            ("g1-maze-9x9-d1-9", ["--count", 12], "g1-maze-9x9-d5-1a4ealqfim"),
            ("g1-turn-9x9-d2-4", ["--first", 5, "--count", 3, "--difficulty", 2],
             "g1-turn-9x9-d2-1g6d3czwn5"),
        ]:
            levels = gridray("generate", "--id", first, *options, "--json").json["levels"]
            self.assertEqual(levels[-1]["id"], last)


class Templates(CliTest):
    def test_a_piece_of_ones_own_is_kept_and_used(self):
        piece = "piece: W right=down down=right left=left up=up\n"
        template = self.write_file("game.txt", piece + "......\n" * 6)
        for level in gridray("generate", "--from", template, "--count", 5, "--json").json["levels"]:
            self.assertIn("piece: W", level["board"])
            self.assert_answer(gridray("solve", "--count", stdin=level["board"]), YES, "1\n")
            without = re.sub(r"(?<!piece: )W[\^>v<]?", ".", level["solution"])
            self.assert_answer(gridray("trace", stdin=without), NO, "False\n")

    def test_a_piece_of_ones_own_may_be_a_target_or_a_wall(self):
        for effect in ("light", "absorb"):
            sides = " ".join(f"{way}={effect}" for way in ("up", "right", "down", "left"))
            template = self.write_file("game.txt", f"piece: K {sides}\n" + "......\n" * 6)
            self.assertEqual(gridray("generate", "--from", template).out.count("K"), 2)

    def test_few_moves_may_be_what_gives_a_card_its_difficulty(self):
        template = self.write_file("card.txt", "rules: all-used no-leaks\ntargets: 3\n"
                                               "place: 1 E?, 1 T?, 1 B?\n" + ".....\n" * 5)
        self.assert_fields(gridray("generate", "--from", template, "--difficulty", 3, "--json"),
                           YES, difficulty=3)

    def test_a_template_that_cannot_be_kept_says_why(self):
        for template, cause in [(">@.\n@@.\n..*\n", "keeps this template"),
                                (">..\n.%.\n", "game.txt:2:2")]:
            self.assert_refused(
                gridray("generate", "--from", self.write_file("game.txt", template)), cause)


class Campaigns(CliTest):
    CLEAN = "title: Über\nchapter: One\nlevels: 2\nsize: 5x5\ndifficulty: 1-2\n"

    def make(self, text):
        return gridray("generate", "--campaign", self.write_file("c.txt", text), "--json")

    def test_a_file_as_people_type_it_gives_the_same_levels(self):
        clean = self.make(self.CLEAN)
        self.assert_fields(clean, YES, title="Über")
        for text in ["\ufeff" + self.CLEAN.replace("\n", "\r\n"),
                     "# mine\n\n" + self.CLEAN.replace(": ", " :\t").rstrip(),
                     self.CLEAN.replace("size: 5x5", "  Size: 5 x 5 ; small").replace("-", " - ")]:
            self.assert_answer(self.make(text), YES, clean.out)

    def test_a_comment_ends_a_template_and_a_wall_does_not(self):
        result = self.make("chapter: A\nlevels: 3\ntemplate:\n# . . . #\n" + ". . . . .\n" * 4 +
                           "\n# the next one\nchapter: B\nlevels: 1\n")
        self.assertEqual(result.json["levels"][2]["board"].count("#"), 2)

    def test_lessons_leave_a_short_chapter_a_level_of_its_own(self):
        result = self.make("chapter: Boss\nlevels: 3\ndifficulty: 5\nportals: 1\nsplitters: 1\n")
        self.assertEqual([level["difficulty"] for level in result.json["levels"]], [1, 1, 5])
        self.assertIn("lessons take 2 of this chapter's 3 levels", result.err)

    def test_a_mistake_is_shown_in_its_place(self):
        for text, place, cause in [
            ("title: T\n", "2:1", "at least one 'chapter:'"),
            ("size: 5x5\nchapter: A\n", "1:1", "below a 'chapter:'"),
            ("chapter: A\ntitle: T\n", "2:1", "above the first chapter"),
            ("chapter:\n", "1:9", "a name must follow"),
            ("chapter: A\nportal: 1\n", "2:1", "no line of a campaign"),
            ("chapter: A\ntemplate:\n...\ndificulty: 2\n", "4:1", "no line of a campaign"),
            ("chapter: A\nlevels: 2\nlevels: 3\n", "3:1", "already, on line 2"),
            ("chapter: A\nlevels: 0\n", "2:9", "from 1 to"),
            ("chapter: A\ndifficulty: 4-2\n", "2:13", "rising range"),
            ("chapter: A\nkind: laser\n", "2:7", "turn, place, ball or maze"),
            ("chapter: A\nsize: 9\n", "2:7", "WIDTHxHEIGHT"),
            ("chapter: A\nsize: 1x9\n", "2:7", "sides of 2"),
            ("chapter: A\nwalls: some\n", "2:8", "must be a count"),
            ("chapter: A\nkind: ball\nportals: 1\n", "3:10", "turn and place"),
            ("chapter: A\ntemplate: game.txt\n", "2:11", "lines below"),
            ("chapter: A\nsize: 5x5\ntemplate:\n...\n...\n", "2:7", "takes its size"),
            ("chapter: A\ntemplate:\n  >..\n  .%.\n", "4:4", "%"),
            ("chapter: A\nlevels: 1\nchapter: B\nsize: 2x2\ndifficulty: 5\n", "3:10", "2x2"),
        ]:
            with self.subTest(text):
                result = self.make(text)
                self.assert_refused(result, f"c.txt:{place}")
                self.assertIn(cause, result.err)


if __name__ == "__main__":
    main()
