"""What the command-line tests share. GRIDRAY in the environment names the program to test."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
# Other people's maps and levels, which the repository may not hold.
SHARED = ROOT.parent / "shared"
PROGRAM = os.environ.get("GRIDRAY", str(ROOT / "build" / "gridray"))

YES, NO, BAD_INPUT, LIMIT = range(4)
CTEST_SKIP = 77
HANG_SECONDS = 600

needs_shared = unittest.skipUnless(SHARED.is_dir(), f"{SHARED} is absent")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def gridray(*arguments, stdin="", stdout=subprocess.PIPE, **process_options):
    """Runs the program. Line ends are left as they are, so outputs compare byte for byte."""
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=HANG_SECONDS,
        **process_options,
    )
    return Result(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())


def gridray_on_a_full_disk(largest_file, *arguments, stdin=""):
    """Runs the program so that a write past `largest_file` bytes fails."""
    # The cap would also cut short the coverage counts that all runs share, so this run keeps none.
    return gridray(
        *arguments, stdin=stdin,
        env={**os.environ, "GCOV_PREFIX": os.devnull, "GCOV_ERROR_FILE": os.devnull},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file)))


class CliTest(unittest.TestCase):
    def write_file(self, name, text):
        """Returns the path of a file that lasts as long as the test."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name) / name
        path.write_bytes(text.encode())
        return path

    def assert_answer(self, result, status, out):
        self.assertEqual((result.status, result.out), (status, out), result.err)

    def assert_fields(self, result, status, /, **fields):
        self.assertEqual(result.status, status, result.err)
        self.assertEqual({name: result.json[name] for name in fields}, fields)

    def assert_refused(self, result, cause):
        self.assert_answer(result, BAD_INPUT, "")
        self.assertIn(cause, result.err)


def main():
    """Runs the calling file's tests, and tells CTest if every one was skipped."""
    result = unittest.main(exit=False).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(CTEST_SKIP if len(result.skipped) >= result.testsRun else 0)
