"""Bad input and failed writes: exit status 2, a message with its place, and no answer."""

import os
import unittest

from harness import BAD_INPUT, CliTest, gridray, main

BAD_FILES = {
    "ragged rows": ("trace", ">..\n..\n", "2:3"),
    "an unknown cell": ("trace", ">..\n.q*\n", "2:2"),
    "a portal with no twin": ("trace", ">.1\n..*\n", "1:3"),
    "a portal with two twins": ("route", "S11\n.1G\n", "2:2"),
    "a piece with no facing": ("trace", "> . .\n. ? *\n", "2:3"),
    "no start": ("route", "...\n..G\n", "1:1"),
    "no goal": ("route", "S..\n...\n", "1:1"),
    "two starts": ("route", "S..\nG.S\n", "2:3"),
    "a ball case that is cut short": ("solve", "1\n3 3\n2 0 0\n0 2 3\n1\n2 2", "6:4"),
    "a triangle off the board": ("solve", "1\n3 3\n2 0 0\n0 2 3\n1\n2 3 1\n", "6:3"),
    "two things in one cell": ("solve", "1\n3 3\n2 0 0\n0 2 3\n1\n2 0 1\n", "6:1"),
    "a good case before a bad one": ("solve", "2\n1 2\n0 0 0\n0 1 2\n0\n1 2\n5 0 0\n", "7:1"),
    "nothing to trace": ("trace", "", "1:1"),
    "nothing to solve": ("solve", "", "1:1"),
    "nothing to route": ("route", "", "1:1"),
}


class Errors(CliTest):
    def test_an_error_starts_with_file_line_and_column(self):
        for name, (command, text, place) in BAD_FILES.items():
            with self.subTest(name):
                path = self.write_file("bad.txt", text)
                result = gridray(command, path)
                self.assert_answer(result, BAD_INPUT, "")
                self.assertTrue(result.err.startswith(f"{path}:{place}: "), result.err)

    def test_the_line_at_fault_is_shown(self):
        result = gridray("trace", stdin=">...\n.q.*\n")
        self.assert_refused(result, ":2:2: ")
        self.assertIn(".q.*", result.err)

    def test_a_missing_file_is_named(self):
        missing = self.write_file("present.txt", "").with_name("absent.txt")
        for command in ("trace", "solve", "route"):
            with self.subTest(command):
                self.assert_refused(gridray(command, missing), str(missing))

    def test_binary_data_is_refused(self):
        for command in ("trace", "solve", "route"):
            with self.subTest(command):
                self.assert_refused(gridray(command, stdin=bytes(range(256))), ":")

    def test_a_board_past_the_limits_is_refused(self):
        self.assert_refused(gridray("trace", stdin="." * 1_000_001), "000")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_failed_write_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.assert_refused(gridray("route", stdin="S.G\n", stdout=full), "write")


if __name__ == "__main__":
    main()
