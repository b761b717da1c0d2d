"""Boards and ball cases as people save and paste them give the answer of the plain file."""

import json
import textwrap

from harness import YES, CliTest, gridray, main

SAMPLES = (
    ("trace", ">..\\\n*../\n", "True\n"),
    ("trace", "> 1 @ 1 \\\n. . . . *\n", "True\n"),
    ("route", "name: Ford\nterrain: ~=3\nS~.\nXXG\n", "SP.\nXXG\n"),
    ("route", "SXX\n..G\n", "SXX\n.PG\n"),
    ("solve", "1\n3 3\n2 0 0\n0 2 3\n1\n2 2 4\n", "2 2 1\n\n"),
)

FORMS = {
    "CR": lambda text: text.replace("\n", "\r"),
    "Ctrl-Z": lambda text: text + "\x1a",
    "UTF-16": lambda text: text.encode("utf-16"),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "title": lambda text: "Example 1:\n\n" + text,
    "fence": lambda text: f"```c++\n{text}```\n",
    "tilde fence": lambda text: f"~~~\n{text}~~~\n",
    "fence on the last row": lambda text: f"```\n{text[:-1]}```\n",
    "fence on both rows": lambda text: f"```{text[:-1]}```",
    "fence on the first row": lambda text: f"```{text}```\n",
    "string": json.dumps,
    "literal line ends": lambda text: text.replace("\n", "\\n"),
    "curly quotes": lambda text: f"“{text[:-1]}”\n",
}


class PastedForms(CliTest):
    def test_every_form_reads_as_the_plain_one(self):
        for command, text, answer in SAMPLES:
            for name, form in FORMS.items():
                with self.subTest(name, text=text):
                    self.assert_answer(gridray(command, stdin=form(text)), YES, answer)


if __name__ == "__main__":
    main()
