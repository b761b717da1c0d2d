"""Help, the version, and command lines that make no sense."""

import re

from harness import ROOT, YES, CliTest, gridray, main

COMMANDS = ("trace", "solve", "route", "prepare", "fleet", "generate", "pack", "render")


class Usage(CliTest):
    def test_help_has_an_example_for_each_command(self):
        result = gridray("--help")
        self.assertEqual((result.status, result.err), (YES, ""))
        for command in COMMANDS:
            self.assertIn(f"gridray {command}", result.out)

    def test_each_command_has_its_own_help(self):
        for command in COMMANDS:
            with self.subTest(command):
                result = gridray(command, "--help")
                self.assertEqual((result.status, result.err), (YES, ""))
                self.assertIn("--show" if command == "render" else "--json", result.out)
                self.assertIn("example", result.out.lower())

    def test_the_version_is_that_of_the_header(self):
        header = (ROOT / "include" / "gridray" / "context.h").read_text()
        version = re.search(r'GRIDRAY_VERSION "(.*)"', header).group(1)
        self.assert_answer(gridray("--version"), YES, f"gridray {version}\n")

    def test_bad_usage_is_named(self):
        mistakes = {
            "": "trace",
            "fly": "fly",
            "trace --colour": "--colour",
            "trace --moves 4": "--moves",
            "trace --format pdf": "pdf",
            "route --moves 6": "--moves",
            "route --corners some": "--corners",
            "route --metric miles": "--metric",
            "route --from 1": "--from",
            "route --from 0,0,0": "--from",
            "route --to": "--to",
            "route --to 1,0 --to 2,0": "only once",
            "trace --enter 0,0,up --enter 1,0,up": "only once",
            "route --max-work -1": "--max-work",
            "route --time-limit soon": "--time-limit",
        }
        for line, cause in mistakes.items():
            with self.subTest(line):
                self.assert_refused(gridray(*line.split(), stdin="S.G\n"), cause)


if __name__ == "__main__":
    main()
