"""--show, in a pipe and on a terminal."""

import contextlib
import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import tty

from harness import NO, PROGRAM, YES, CliTest, gridray, main

LEVEL = ">..\\\n*...\n...*\n"
PICTURE = "►─→───╲\n○ · · ↓\n· · · ★\n"
STYLE = re.compile("\033\\[[0-9;]*m")


def on_terminal(*arguments, stdin, columns=80, **environment):
    near, far = pty.openpty()
    tty.setraw(far)
    fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with subprocess.Popen([PROGRAM, *arguments], stdin=subprocess.PIPE, stdout=far,
                          env={**inherited, "TERM": "xterm", **environment}) as process:
        os.close(far)
        process.stdin.write(stdin.encode())
        process.stdin.close()
        output = b""
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(near, 4096):
                output += chunk
    os.close(near)
    return output.decode()


class Piped(CliTest):
    def test_trace_shows_the_beams_and_then_answers(self):
        self.assert_answer(gridray("trace", "--show", stdin=LEVEL), NO, PICTURE + "False\n")

    def test_solve_shows_the_solution_in_place_of_the_board(self):
        self.assert_answer(gridray("solve", "--show", stdin=">?\n.*\n"), YES, "►─╲\n· ★\n")

    def test_unique_shows_two_solutions(self):
        result = gridray("solve", "--show", "--unique", stdin=">*?\n")
        self.assertEqual(result.status, NO)
        self.assertEqual(sorted(result.out.split()), ["►─★─╱", "►─★─╲"])

    def test_route_shows_the_way_and_the_cost(self):
        self.assert_answer(gridray("route", "--show", stdin="S.X\nXX.\nG..\n"), YES,
                           "S ↘ ██\n████↙\nG ← ·\ncost 4\n")

    def test_a_field_is_shown_in_tenths(self):
        result = gridray("route", "--show", "--field", stdin="G....X.\n")
        self.assertEqual(result.out.splitlines()[0], "G 2 5 7 9 ██·")

    def test_controls_in_a_title_never_come_through(self):
        for control in ("\033[2J", "\033]0;x\a", "\b", "\x7f", "\u009b", "\u202e", "\u2028"):
            for options in ([], ["--show"]):
                with self.subTest(repr(control), options=options):
                    result = gridray("render", *options, stdin=f"name: a{control}b\n>*\n")
                    self.assertNotIn(control[0], result.out + result.err)
                    self.assertRegex(result.out, r"(^|>)a.+b(\n|<)")


class Terminal(CliTest):
    def test_colour_adds_nothing_but_colour(self):
        output = on_terminal("render", stdin=LEVEL)
        self.assertIn("\033[0;1;91m►", output)
        self.assertEqual(STYLE.sub("", output), PICTURE)
        for line in output.splitlines():
            self.assertEqual(STYLE.findall(line)[-1], "\033[0m")

    def test_colour_can_be_turned_off(self):
        self.assertEqual(on_terminal("render", stdin=LEVEL, NO_COLOR="1"), PICTURE)
        self.assertEqual(on_terminal("render", stdin=LEVEL, TERM="dumb"), PICTURE)
        self.assertIn("\033", on_terminal("render", stdin=LEVEL, NO_COLOR=""))

    def test_a_narrow_window_closes_the_gaps(self):
        output = on_terminal("render", stdin=LEVEL, columns=7, NO_COLOR="1")
        self.assertEqual(output, "►→─╲\n○··↓\n···★\n")

    def test_a_wide_grid_is_shrunk_to_the_window(self):
        board = "S" + "." * 38 + "G\n" + ("." * 40 + "\n") * 7 + ("X" * 20 + "." * 20 + "\n") * 8
        output = on_terminal("route", "--show", stdin=board, columns=10, NO_COLOR="1")
        self.assertEqual(output, "S→→→→→→→→G\n█████\nA character is 4x8 cells.\ncost 39\n")

    def test_a_picture_of_a_field_spares_the_terminal_its_numbers(self):
        path = self.write_file("heat.svg", "")
        self.assertEqual(on_terminal("route", "--field", "-o", path, stdin="G..\n"), "")
        self.assertIn("Near", path.read_text())


if __name__ == "__main__":
    main()
