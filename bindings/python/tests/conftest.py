import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[3]
CASES = ROOT / "tests" / "cases"


def shared(name):
    """A file or folder of the data that is not part of the project."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"there is no {path}")
    return path


@pytest.fixture
def tool():
    """Runs the command-line tool that $GRIDRAY names, and gives its output."""
    program = os.environ.get("GRIDRAY") or pytest.skip("$GRIDRAY does not name the tool")

    def run(*arguments, stdin=""):
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run
