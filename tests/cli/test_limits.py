"""What is past a limit is refused at once, under a cap on memory and time; and failed writes."""

import os
import resource
import signal
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from harness import BAD_INPUT, HANG_SECONDS, LIMIT, PROGRAM, YES, CliTest, Result, gridray, main
from test_maps import GREY, RGBA, chunk, png

MEGABYTE = 1 << 20
MEMORY_CAP = 96 * MEGABYTE
BINARY = Path(PROGRAM).read_bytes()
# Sanitizers reserve terabytes of addresses, and so cannot start under a cap.
SANITIZED = b"__asan_init" in BINARY or b"__tsan_init" in BINARY
CPU_SECONDS = 30 if SANITIZED or b".gcda" in BINARY else 3

BILLIONS = 2_000_000_000
TABLE = "route", "--cells", "walls"
SETTINGS = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"


def capped(*arguments, stdin=""):
    """`stdin` is text, bytes or an open file."""
    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        **{"input" if isinstance(stdin, bytes) else "stdin": stdin},
        capture_output=True,
        preexec_fn=set_caps,
        timeout=HANG_SECONDS,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def packed_zeros(megabytes):
    """The start of a zlib stream, made by repeating one block."""
    packer = zlib.compressobj(9)
    first, later = (packer.compress(bytes(MEGABYTE)) + packer.flush(zlib.Z_FULL_FLUSH)
                    for _ in range(2))
    return first + later * (megabytes - 1)


def png_of_zeros(side, megabytes):
    header = struct.pack(">IIBBBBB", side, side, 8, GREY, 0, 0, 0)
    chunks = chunk(b"IHDR", header), chunk(b"IDAT", packed_zeros(megabytes)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def headers_claiming(side):
    yield f"type octile\nheight {side}\nwidth {side}\nmap\n....\n"
    for kind in range(1, 7):
        yield f"P{kind}\n{side} {side}\n255\n0 0\n"
    yield png([[(0, 0, 0, 0)]], RGBA, size=(side, side))


class Refusals(CliTest):
    def check_refusals(self, *refusals):
        for arguments, text, cause in refusals:
            with self.subTest(arguments=arguments, text=text[:60]):
                self.assert_refused(capped(*arguments, stdin=text), cause)

    @unittest.skipIf(SANITIZED, "with sanitizers, the other tests run without the cap on memory")
    def test_the_cap_on_memory_holds(self):
        image = b"P4 16000 8000\n" + bytes(16 * 1000 * 1000)
        result = capped("route", "--field", "--to", "0,0", stdin=image)
        self.assert_refused(result, "memory")

    def test_a_header_past_the_limits(self):
        for command in ("route", "render"):
            for text in headers_claiming(65536):
                self.check_refusals(([command], text, "too large"))
        self.check_refusals((["solve"], "1\n65536 65536\n0 0 0\n1 1 0\n0\n", "too large"))

    def test_a_header_that_the_file_cannot_live_up_to(self):
        for text in headers_claiming(16384):
            with self.subTest(text[:30]):
                result = capped("route", stdin=text)
                self.assert_answer(result, BAD_INPUT, "")
                self.assertRegex(result.err, "cut short|ragged")

    def test_the_image_of_a_ros_map(self):
        image = self.write_file("m.pgm", "P5 65536 65536 255\n")
        self.check_refusals((["route"], f"image: {image}\n{SETTINGS}", "too large"),
                            (["route"], f"image: /dev/zero\n{SETTINGS}", "no regular file"))

    def test_rows_past_the_limits(self):
        # Padding would make 65536 x 65536 cells of this.
        maze = "##" + " " * 65533 + "#\n" + "#\n" * 65535
        row = "0," * 1_000_000 + "0"
        self.check_refusals(
            *(([command], maze, "too large") for command in ("trace", "solve", "route", "render")),
            (["trace"], "." * 1_000_001, "too large"),
            (["trace"], ".\n" * 1_000_001, "too large"),
            (TABLE, row, "too large"),
            (TABLE, f"[[{row}]]", "too large"),
        )

    def test_a_png_that_unpacks_to_gigabytes(self):
        self.check_refusals((["route"], png_of_zeros(65536, 4097), "too large"),
                            (["route"], png_of_zeros(1, 4097), "far more data"))
        for kind, start in ((b"zTXt", b"note\0\0"), (b"iCCP", b"profile\0\0")):
            with self.subTest(kind):
                image = png([[(255,)]], GREY, extra=chunk(kind, start + packed_zeros(4097)))
                result = capped("route", "--field", "--to", "0,0", stdin=image)
                self.assert_answer(result, YES, "0\n")

    def test_a_count_of_two_billion_in_a_file(self):
        case = "0 0 0\n1 1 0\n"
        self.check_refusals(
            (["solve"], f"{BILLIONS}\n3 3\n{case}0\n", "number of cases"),
            (["solve"], f"200000000\n3 3\n{case}0\n", "cut short"),
            (["solve"], f"1\n{BILLIONS} 3\n{case}0\n", "too large"),
            (["solve"], f"1\n3 3\n{case}{BILLIONS}\n", "number of triangles"),
            (["solve"], f"1\n16000 16000\n{case}200000000\n2 2 1\n", "cut short"),
            (["solve"], f"place: {BILLIONS} ?\n>.*\n", "too many"),
            (["solve"], "place: 200000000 ?, 200000000 ?\n>.*\n", "at most"),
            (["trace"], f"targets: {BILLIONS}\n>.*\n", "too many"),
        )

    def test_too_many_kinds_of_cell(self):
        def board(defined, used):
            characters = [chr(0x4E00 + i) for i in range(defined)]
            return f"legend: {'=., '.join(characters)}=.\n{''.join(characters[:used])}\n"

        def stock(kinds):
            pieces = [letter + facing + mark for letter in "EARHT" for facing in "^>v<"
                      for mark in ("", "?")]
            return f"place: 1 {', 1 '.join(pieces[:kinds])}\n.\n"

        for text in (board(256, 160), stock(32)):
            self.assert_answer(capped("trace", stdin=text), YES, "True\n")
        self.check_refusals((["trace"], board(257, 1), "at most 256"),
                            (["trace"], board(161, 161), "at most 160"),
                            (["trace"], stock(33), "at most 32"))

    def test_a_large_stock_takes_no_memory(self):
        board = "place: 200000000 ?\n>.\n.*\n"
        self.assert_answer(capped("solve", stdin=board), YES, ">\\\n.*\n")
        self.assertEqual(capped("render", "-o", "-", stdin=board).status, YES)

    def test_a_count_of_two_billion_in_an_option(self):
        with tempfile.TemporaryDirectory() as folder:
            self.check_refusals(
                (["generate", "--count", BILLIONS, "--out", folder], "", "1 to 1000000 levels"),
                (["generate", "--size", "65536x65536"], "", "side"),
                (["generate", "--kind", "maze", "--size", f"{BILLIONS}x9"], "", "--size"),
                *((["generate", f"--{name}", BILLIONS], "", name)
                  for name in ("portals", "splitters", "walls", "emitters")),
                (["route", "--to", f"{BILLIONS},0"], "S.G\n", "3x1"),
                (["trace", "--enter", f"{BILLIONS},0,up"], ">.*\n", "3x1"),
                (["render", "--case", BILLIONS], "1  1 2  0 0 0  0 1 2  0", "case"),
            )
            self.assertEqual(os.listdir(folder), [])

    def test_options_of_two_billion_that_do_no_harm(self):
        self.assert_answer(capped("route", "--radius", BILLIONS, stdin="S.G\n"), YES, "SPG\n")
        scenario = self.write_file("m.scen", "0 m 3 1 0 0 2 0 2\n")
        result = capped("route", "--scen", scenario, "--threads", BILLIONS, stdin="...\n")
        self.assert_answer(result, YES, "1 queries, 0 mismatches\n")

    def test_aliases_and_nesting(self):
        laughs = "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}*a{i}]\n" for i in range(12))
        start = "image: m.pgm\n"
        self.check_refusals(
            (["route"], f"{start}a0: &a0 [x]\n{laughs}", "resolution is missing"),
            (["route"], f"{start}a: {'[' * 500_000}", "too large"),
            (["route"], f"{start}a: {'{a: ' * 200_000}", "too large"),
            (["route"], f"{start}a:\n{'- ' * 400_000}", "too large"),
            (["route"], start + "# padding\n" * 200_000, "too large"),
            (TABLE, "[" * 2_000_000, "expected a number"),
            (TABLE, '{"a":' * 500_000, "array of rows"),
        )

    def test_text_that_would_make_a_careless_reader_quadratic(self):
        count = 200_000
        for text in ('"' * count, '"S", ' * count, " " * count + "q\\n" * count, "'\n" * count,
                     '"' + '" ' * count, "\r" * count + "q", "name: a\n" * count, "= " * count,
                     "~~~\n" * count, "\n" * count + '["q', "a" * count + "\n" + "," * count):
            for arguments in (["trace"], TABLE):
                with self.subTest(arguments=arguments, text=text[-12:]):
                    self.assert_answer(capped(*arguments, stdin=text), BAD_INPUT, "")

    def test_endless_binary_input(self):
        self.check_refusals(
            *(([command, "/dev/zero"], "", "neither text nor an image")
              for command in ("trace", "solve", "route", "render")),
            (["route", "--scen", "/dev/zero"], "S.G\n", "neither text nor an image"),
            (["solve", "--hint", "--level", "/dev/zero"], ">.*\n", "neither text nor an image"),
        )

    @unittest.skipIf(SANITIZED, "without the cap, it would take 2 GiB")
    def test_endless_text_ends_where_memory_does(self):
        with subprocess.Popen(["yes", "...."], stdout=subprocess.PIPE) as source:
            self.assert_refused(capped("trace", stdin=source.stdout), "cannot read <stdin>")

    def test_a_file_past_the_limit(self):
        path = self.write_file("sparse.txt", "S.G\n")
        os.truncate(path, (2 << 30) + 1)
        self.assert_refused(capped("route", path), "the limit is 2 GiB")

    def test_a_long_stream_of_black_pixels_is_an_image(self):
        image = b"P5 3000 2000 255\n\xff" + bytes(3000 * 2000 - 1)
        result = gridray("route", "--from", "0,0", "--to", "0,0", stdin=image)
        self.assert_answer(result, YES, "cost 0\n0,0\n")

    def test_the_time_limit_holds_for_a_radius(self):
        result = gridray("route", "--radius", 1, "--time-limit", 1e-9, "--json", stdin="S..G\n")
        self.assert_fields(result, LIMIT, status="limit")


WIDE = "S" + "." * 99_998 + "G\n"
WRITERS = (
    (["--help"], ""),
    (["--version"], ""),
    (["route", "--help"], ""),
    (["trace"], ">.*\n"),
    (["trace", "--json"], ">.*\n"),
    (["solve"], "> ?\n. *\n"),
    (["solve"], "1  1 2  0 0 0  0 1 2  0"),
    (["solve", "--count"], "> ?\n. *\n"),
    (["route"], "S.G\n"),
    (["route"], WIDE),
    (["route", "--json"], WIDE),
    (["route", "--field"], WIDE),
    (["generate"], ""),
    (["generate", "--kind", "maze", "--size", "201x201"], ""),
    (["render"], ">.*\n"),
    (["render", "--show"], ">.*\n"),
    (["render", "-o", "-"], ">.*\n"),
)


class Writes(CliTest):
    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        for arguments, text in WRITERS:
            with self.subTest(arguments), open("/dev/full", "wb") as full:
                self.assert_refused(gridray(*arguments, stdin=text, stdout=full), "No space left")
        for suffix in (".svg", ".png"):
            picture = self.write_file("other", "").with_name("full" + suffix)
            picture.symlink_to("/dev/full")
            for command in ("trace", "solve", "route", "render"):
                with self.subTest(command, suffix=suffix):
                    result = gridray(command, "-o", picture, stdin="S.G\n")
                    self.assertEqual(result.status, BAD_INPUT)
                    self.assertIn("No space left", result.err)

    def test_a_closed_pipe_is_quiet(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        # Python ignores SIGPIPE, and its children do too unless signals are restored.
        for restore, status in ((True, -signal.SIGPIPE), (False, BAD_INPUT)):
            for arguments, text in WRITERS:
                with self.subTest(arguments, restore=restore):
                    done = subprocess.run(
                        [PROGRAM, *arguments], input=text.encode(), stdout=writing,
                        stderr=subprocess.PIPE, restore_signals=restore,
                    )
                    self.assertEqual((done.returncode, done.stderr), (status, b""))


if __name__ == "__main__":
    main()
