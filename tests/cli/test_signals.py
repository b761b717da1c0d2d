"""Ctrl-C and other signals end the tool promptly, and leave the user's files as they were."""

import os
import select
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import HANG_SECONDS, LIMIT, PROGRAM, YES, CliTest, gridray, main

ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM)


def open_map(side):
    return "S" + (("." * side + "\n") * side)[1:-2] + "G\n"


# What is printed of each is several times what a pipe holds.
OPEN_MAP = open_map(500)
OPEN_LEVEL = OPEN_MAP.replace("S", ">").replace("G", ".")
BALL_CASE = "1  1000 100  0 0 0  0 99 2  0"


def status_after(number):
    return LIMIT if number == signal.SIGINT else -number


def contents(folder):
    return {path.name: path.is_dir() or path.read_bytes() for path in folder.iterdir()}


class SignalTest(CliTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments, ignored=(), cores=None, stdout=subprocess.PIPE):
        def prepare():
            for number in ENDING:
                signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)
            if cores:
                os.sched_setaffinity(0, cores)

        run = subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=stdout,
                               stderr=subprocess.DEVNULL, preexec_fn=prepare)
        self.addCleanup(run.communicate)
        self.addCleanup(run.kill)
        return run

    def wait_until(self, run, condition):
        while not condition():
            self.assertIsNone(run.poll(), "it ended too soon")
            time.sleep(0.001)

    def has_drafts(self):
        return any(self.folder.glob(".gridray*"))


class Output(SignalTest):
    def interrupt_printing(self, *arguments):
        """Nothing reads the pipe, so the tool cannot get to the end of its output."""
        run = self.start(*arguments)
        select.select([run.stdout], [], [], HANG_SECONDS)
        run.send_signal(signal.SIGINT)
        return run.wait(20)

    def test_the_first_ctrl_c_stops_long_output(self):
        field = self.write_file("map.txt", open_map(250))
        for arguments in (
            ("route", "--field", field),
            ("route", "--field", "--json", field),
            ("route", "-o", "-", "--field", field),
            ("route", "--json", self.write_file("row.txt", "S" + "." * 99_998 + "G\n")),
            ("solve", self.write_file("level.txt", OPEN_LEVEL)),
            ("generate", "--kind", "maze", "--size", "501x501"),
            ("generate", "--count", 300, "--difficulty", 1, "--json"),
        ):
            with self.subTest(arguments):
                self.assertEqual(self.interrupt_printing(*arguments), LIMIT)

    def test_ctrl_c_while_drawing_keeps_the_old_picture(self):
        picture = self.folder / "old.png"
        picture.write_text("old")
        for command, text, status in (("route", OPEN_MAP, LIMIT), ("solve", OPEN_LEVEL, LIMIT),
                                      ("solve", BALL_CASE, LIMIT),
                                      ("render", OPEN_MAP, -signal.SIGINT)):
            with self.subTest(command, text=text[:9]):
                source = self.write_file("in.txt", text)
                self.assertEqual(
                    self.interrupt_printing(command, "--show", "-o", picture, source), status)
                self.assertEqual(contents(self.folder), {"old.png": b"old"})


class Packs(SignalTest):
    def pack(self, count):
        return "generate", "--kind", "maze", "--count", count, "--force", "--out", self.folder

    def test_a_signal_while_drafting_leaves_the_old_pack(self):
        self.assertEqual(gridray(*self.pack(2), "--seed", 2).status, YES)
        before = contents(self.folder)
        for number in ENDING:
            with self.subTest(number):
                run = self.start(*self.pack(1000), "--difficulty", 1)
                self.wait_until(run, self.has_drafts)
                # An impatient user sends it twice, and so does timeout(1).
                run.send_signal(number)
                run.send_signal(number)
                self.assertEqual(run.wait(HANG_SECONDS), status_after(number))
                self.assertEqual(contents(self.folder), before)

    def test_a_signal_while_making_levels_leaves_no_folder(self):
        new = self.folder / "new"
        run = self.start("generate", "--count", 1_000_000, "--out", new)
        self.wait_until(run, new.exists)
        run.terminate()
        self.assertEqual(run.wait(HANG_SECONDS), -signal.SIGTERM)
        self.assertEqual(contents(self.folder), {})

    def test_nohup_is_respected(self):
        run = self.start(*self.pack(300), "--difficulty", 1, ignored=[signal.SIGHUP])
        self.wait_until(run, lambda: contents(self.folder))
        run.send_signal(signal.SIGHUP)
        self.assertEqual(run.wait(HANG_SECONDS), YES)

    def test_a_closed_pipe_leaves_no_drafts(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        run = self.start(*self.pack(50), "--json", stdout=writing)
        self.assertEqual(run.wait(HANG_SECONDS), -signal.SIGPIPE)
        self.assertFalse(self.has_drafts())
        self.assertIn("pack.json", contents(self.folder))


@unittest.skipUnless(Path("/proc/self/task").exists(), "needs Linux")
class Threads(SignalTest):
    def test_the_default_follows_the_affinity(self):
        cores = sorted(os.sched_getaffinity(0))
        for count in range(1, min(len(cores), 2) + 1):
            with self.subTest(count):
                run = self.start("generate", "--count", 1_000_000, "--json", "--time-limit", 1,
                                 cores=cores[:count])
                most = 0
                while run.poll() is None:
                    most = max(most, len(os.listdir(f"/proc/{run.pid}/task")))
                    time.sleep(0.01)
                self.assertEqual(most, count)


if __name__ == "__main__":
    main()
