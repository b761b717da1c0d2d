"""The manual page and the completions that are installed below the folder PREFIX."""

import os
import pty
import re
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path(os.environ["PREFIX"])
HANG_SECONDS = 300


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True)


def options_by_command():
    def help_of(*command):
        return output_of(PREFIX / "bin" / "gridray", *command, "--help").stdout

    listing = help_of().split("Commands:\n")[1].split("\n\n")[0]
    return {
        command: re.findall(r"^ +(?:-\w, )?(--[\w-]+)", help_of(command), re.MULTILINE)
        for command in re.findall(r"^  (\w+)", listing, re.MULTILINE)
    }


class ManualPage(unittest.TestCase):
    def test_it_renders_without_warnings_and_has_every_option(self):
        page = PREFIX / "share" / "man" / "man1" / "gridray.1"
        rendered = output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", page)
        self.assertEqual(rendered.stderr, "")
        commands = options_by_command()
        self.assertIn("--from", commands["route"])
        for command, options in commands.items():
            self.assertIn(f"gridray {command} [OPTION...]", rendered.stdout)
            for option in options:
                self.assertIn(option, rendered.stdout)


class Completions:
    """Types into a real shell on a terminal, in which `gridray` prints its arguments."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "my level.txt").touch()
        Path(folder.name, "pack.txt").touch()
        Path(folder.name, "packs").mkdir()
        shell, self.terminal = pty.fork()
        if shell == 0:
            os.chdir(folder.name)
            environment = {"PATH": os.environ["PATH"], "HOME": folder.name, "TERM": "vt100"}
            os.execvpe(self.SHELL[0], self.SHELL, environment)
        self.addCleanup(os.waitpid, shell, 0)
        self.addCleanup(os.close, self.terminal)
        self.run_line("unset HISTFILE; PS1=$(printf '%s> ' ready); "
                      f"gridray() {{ printf '[%s]' \"$@\"; }}; {self.LOAD}")

    def run_line(self, keys):
        """Returns the arguments that `gridray` was given."""
        os.write(self.terminal, keys.encode() + b"\n")
        shown = b""
        # The prompt that follows the line, and not one that is drawn again while it is edited.
        while not re.search(rb"\n.*ready> ", shown, re.DOTALL):
            self.assertTrue(select.select([self.terminal], [], [], HANG_SECONDS)[0], shown)
            shown += os.read(self.terminal, 4096)
        return re.findall(r"\[([^][\x1b]*)\]", shown.decode())

    def assert_completes(self, keys, *arguments):
        given = self.run_line(f"gridray {keys}\t")
        # zsh ends an option that takes a value with `=`, and shells differ on a folder's `/`.
        self.assertEqual([word.rstrip("=/") for word in given], list(arguments))

    def test_commands_and_every_option(self):
        for command, options in options_by_command().items():
            self.assert_completes(command[:-1], command)
            for option in options:
                if sum(other.startswith(option[:-1]) for other in options) == 1:
                    self.assert_completes(f"{command} {option[:-1]}", command, option)

    def test_no_option_of_another_command(self):
        self.assert_completes("trace --smoo", "trace", "--smoo")

    def test_values(self):
        self.assert_completes("route --metric oc", "route", "--metric", "octile")
        self.assert_completes("route --metric=oc", "route", "--metric=octile")

    def test_files_and_folders(self):
        self.assert_completes("solve my", "solve", "my level.txt")
        self.assert_completes("route --scen my", "route", "--scen", "my level.txt")
        self.assert_completes("generate --out pa", "generate", "--out", "packs")


class Bash(Completions, unittest.TestCase):
    SHELL = ["bash", "--norc", "-i"]
    LOAD = f"source '{PREFIX}/share/bash-completion/completions/gridray'"


class Zsh(Completions, unittest.TestCase):
    SHELL = ["zsh", "--no-rcs", "-i"]
    LOAD = f"fpath+=('{PREFIX}/share/zsh/site-functions'); autoload compinit; compinit -u -D"


if __name__ == "__main__":
    unittest.main()
