"""gridray solve: its options, its limits, and the shared levels."""

import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import (HANG_SECONDS, LIMIT, NO, PROGRAM, ROOT, SHARED, YES, CliTest, gridray, main,
                     needs_shared)

ONE = "> . ?\n. . *\n"
TWO = "place: 2 ?\n> . .\n_ . *\n"
NONE = "> . ?\n* . .\n"
ONLY_SPARE = "rules: all-used\n> * .\n? . .\n"
# Far more solutions than any run can count.
ENDLESS = "place: 30 ?\n>" + "." * 29 + "\n" + ("." * 30 + "\n") * 29
BALL_ONE = "3 3  2 0 0  0 2 3  1  2 2 4"
BALL_SPARE = "3 3  0 0 0  0 2 2  1  2 1 1"


def solve(text, *options):
    return gridray("solve", *options, stdin=text)


class SolveTest(CliTest):
    def assert_won(self, board):
        self.assert_answer(gridray("trace", stdin=board), YES, "True\n")


class Options(SolveTest):
    def test_count(self):
        for text, status, count in ((NONE, NO, 0), (ONE, YES, 1), (TWO, YES, 2)):
            with self.subTest(text):
                self.assert_answer(solve(text, "--count"), status, f"{count}\n")
                self.assert_fields(
                    solve(text, "--count", "--json"), status, count=count, exact=True)

    def test_a_count_too_large_is_a_lower_bound(self):
        rooms = "E? !\n@ @\n" * 50
        self.assert_answer(solve(rooms, "--count"), YES, f"at least {2**63 - 1}\n")
        self.assert_fields(solve(rooms, "--count", "--json"), YES, count=2**63 - 1, exact=False)

    def test_unique(self):
        self.assert_answer(solve(ONE, "--unique"), YES, solve(ONE).out)
        self.assert_answer(solve(NONE, "--unique"), NO, "no solution\n")
        self.assert_fields(solve(ONE, "--unique", "--json"), YES, unique=True)

    def test_unique_shows_two_of_several(self):
        result = solve(TWO, "--unique")
        self.assertEqual(result.status, NO)
        boards = [board.strip() for board in result.out.split("\n\n")]
        self.assertEqual(len(set(boards)), 2)
        for board in boards:
            self.assert_won(board)
        answer = solve(TWO, "--unique", "--json").json
        self.assertEqual([answer["board"].strip(), answer["second"]["board"].strip()], boards)
        self.assertIs(answer["unique"], False)

    def test_fewest(self):
        self.assert_fields(solve(TWO, "--fewest", "--json"), YES,
                           moves=[{"x": 2, "y": 0, "cell": "\\", "clicks": 0}])

    def test_spare(self):
        self.assert_answer(solve(ONLY_SPARE), NO, "no solution\n")
        self.assert_won(solve(ONLY_SPARE, "--spare").out)

    def test_options_that_do_not_go_together(self):
        for option in ("--count", "--unique", "--spare"):
            self.assert_refused(solve(ONE, "--hint", option), option)
        self.assert_refused(solve(ONE, "--level", "level.txt"), "--hint")
        self.assert_refused(solve(f"1 {BALL_ONE}", "--hint"), "ball")

    def test_the_one_way_mirror(self):
        level = (ROOT / "examples" / "one-way-mirror.txt").read_text()
        solved = solve(level, "--unique")
        self.assertEqual(solved.status, YES, solved.err)
        self.assert_won(solved.out)
        self.assert_answer(solve(level.replace("W?", "?")), NO, "no solution\n")


class Ball(SolveTest):
    def test_count_is_a_line_for_each_case(self):
        cases = f"2  {BALL_ONE}  {BALL_SPARE}"
        self.assert_answer(solve(cases, "--count"), YES, "1\n0\n")
        self.assert_answer(solve(cases, "--count", "--spare"), YES, "1\n1\n")

    def test_unique_wants_one_solution_of_every_case(self):
        self.assert_answer(solve(f"1 {BALL_ONE}", "--unique"), YES, "2 2 1\n\n")
        self.assertEqual(solve(f"2 {BALL_ONE} {BALL_SPARE}", "--unique").status, NO)

    def test_the_note_about_spare(self):
        result = solve(f"2 {BALL_ONE} {BALL_SPARE}")
        self.assert_answer(result, YES, "2 2 1\n\nno solution\n\n")
        self.assertRegex(result.err, "case 2 .*--spare")


class Hints(SolveTest):
    def test_each_kind(self):
        for text, status, hint in (
            (ONE, YES, "turn ? at 2,0 to \\"),
            (TWO, YES, "place \\ at 2,0"),
            ("> . *\n", YES, "already won"),
            ("> . /\n. . *\n", NO, "undo / at 2,0: turn it another way"),
            (NONE, NO, "no solution"),
        ):
            with self.subTest(text):
                self.assert_answer(solve(text, "--hint"), status, hint + "\n")

    def test_with_the_level(self):
        level = self.write_file("level.txt", TWO)
        played = "> / .\n_ . *\n"
        self.assert_answer(solve(played, "--hint", "--level", level), NO,
                           "undo / at 1,0: take it back\n")
        self.assert_fields(solve(played, "--hint", "--level", level, "--json"), NO,
                           hint={"x": 1, "y": 0, "cell": ".", "clicks": 0, "action": "undo"})

    def test_a_board_that_is_not_of_the_level(self):
        level = self.write_file("level.txt", TWO)
        for played, cause in (("> .\n", "3x2"), ("> . .\n/ . *\n", "0,1"),
                              ("> / /\n_ / *\n", "stock")):
            with self.subTest(played):
                self.assert_refused(solve(played, "--hint", "--level", level), cause)


def catches_interrupts(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGINT - 1) & 1


class Limits(SolveTest):
    def test_stopped_is_not_no(self):
        self.assert_answer(solve(NONE, "--max-work", 1), LIMIT, "limit\n")
        self.assert_fields(solve(NONE, "--max-work", 1, "--json"), LIMIT, status="limit")
        self.assert_answer(solve(NONE, "--max-work", 1, "--hint"), LIMIT, "limit\n")

    def test_a_stopped_count_says_at_least(self):
        for limit in (("--max-work", 100000), ("--time-limit", 0.05)):
            with self.subTest(limit):
                result = solve(ENDLESS, "--count", *limit)
                self.assertEqual(result.status, LIMIT)
                self.assertRegex(result.out, r"^at least \d+\n$")
                self.assert_fields(solve(ENDLESS, "--count", "--json", *limit), LIMIT, exact=False)

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_ctrl_c(self):
        with subprocess.Popen(
            [PROGRAM, "solve", "--count", self.write_file("level.txt", ENDLESS)],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            self.addCleanup(process.kill)
            while process.poll() is None and not catches_interrupts(process):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=HANG_SECONDS)
        self.assertEqual(process.returncode, LIMIT)
        self.assertIn("at least", out)
        self.assertIn("Ctrl-C", err)


@needs_shared
class SharedLevels(SolveTest):
    def test_each_card_has_one_solution(self):
        cards = sorted((SHARED / "levels" / "cards").glob("*.txt"))
        self.assertEqual(len(cards), 13)
        for card in cards:
            with self.subTest(card.name):
                self.assert_answer(gridray("solve", "--count", card), YES, "1\n")
                self.assert_won(gridray("solve", "--unique", card).out)

    def test_generated_levels(self):
        for name in ("turn/turn-12", "place/place-9", "place/place-12", "place/place-16"):
            for number in (1, 2):
                with self.subTest(name, number=number):
                    self.assert_won(gridray("solve", SHARED / f"levels/{name}-{number}.txt").out)


if __name__ == "__main__":
    main()
