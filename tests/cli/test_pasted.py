"""Every text format, as people save and paste it, gives the answer of the plain file."""

import json
import re
import textwrap

from harness import BAD_INPUT, YES, CliTest, gridray, main

ENDS = "--from", "0,0", "--to", "2,0"
WALLS = "route", *ENDS, "--cells", "walls"
COSTS = "route", *ENDS, "--cells", "costs"
AROUND = "cost 4\n0,0\n0,1\n2,1\n2,0\n"
DEAR = "cost 4.5\n0,0\n0,1\n2,1\n2,0\n"
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
SCENARIO = "version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t4.0\n0\tm.map\t3\t2\t0\t1\t2\t1\t2.0\n"
SETTINGS = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"
RASTER = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1 0\n0 0 0\n"
ROS_ENDS = "--from", "0.5,1.5", "--to", "2.5,1.5"
ROS_AROUND = "cost 4\n0.5,1.5\n0.5,0.5\n2.5,0.5\n2.5,1.5\n"

SAMPLES = {
    "compact": (["trace"], ">..\\\n*../\n", "True\n"),
    "spaced": (["trace"], "> 1 @ 1 \\\n. . . . *\n", "True\n"),
    "triangles": (["trace"], ">.◥\n*.◢\n", "True\n"),
    "to solve": (["solve"], "> . ?\n. . *\n", "> . \\\n. . *\n"),
    "headers": (["route"], "name: Ford\nterrain: ~=3\nS~.\nXXG\n", "SP.\nXXG\n"),
    "route": (["route"], "SXX\n..G\n", "SXX\n.PG\n"),
    "maze": (["route", "--moves", 4], "####\nS  #\n## G\n", "####\nSPP#\n##PG\n"),
    "ball": (["solve"], "1\n3 3\n2 0 0\n0 2 3\n1\n2 2 4\n", "2 2 1\n\n"),
    "Moving AI": (["route", *ENDS], MOVING_AI, AROUND),
    "PBM": (["route", *ENDS], "P1\n3 2\n0 1 0\n0 0 0\n", AROUND),
    "PGM": (["route", *ENDS], "P2\n# a plan\n3 2\n9\n9 0 9\n9 9 9\n", AROUND),
    "commas": (WALLS, "0,1,0\n0,0,0\n", AROUND),
    "blanks": (WALLS, "0 1 0\n0 0 0\n", AROUND),
    "semicolons": (COSTS, "1;0;1\n1;1,5;1\n", DEAR),
    "tabs": (COSTS, "1\t0\t1\n1\t1.5\t1\n", DEAR),
    "printed array": (WALLS, "[[0 1 0]\n [0 0 0]]\n", AROUND),
    "digits": (WALLS, "010\n000\n", AROUND),
    "raster": (["route", *ROS_ENDS, "--cells", "walls"], RASTER, ROS_AROUND),
    "box lines": (["route", "--moves", 4], "┌──┐\nS  │\n└─ G\n", "┌──┐\nSPP│\n└─PG\n"),
    "JSON": (COSTS, "[\n  [1, null, 1],\n  [1, 1.5, 1]\n]\n", DEAR),
}


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def rows(text):
    return text.splitlines()


def indented(form):
    return lambda text: textwrap.indent(form(text), "    ")


def doubled(text):
    return text.replace("\\", "\\\\")


def literal(text):
    return text.replace("\n", "\\n")


SAVED = {
    "plain": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Ctrl-Z": lambda text: text + "\x1a",
    "no last line end": lambda text: text[:-1],
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + " \n",
    "trailing blanks": each_line(lambda line: line + "  "),
    "trailing no-break spaces": each_line(lambda line: line + "\u00a0"),
    "indented": each_line(lambda line: "    " + line),
    "indented by no-break spaces": each_line(lambda line: "\u00a0\u00a0" + line),
    "keys in capitals": lambda text: re.sub(
        r"(?m)^(\w+:|type|height|width|map|version)", lambda key: key[0].upper(), text
    ),
    "fence": lambda text: f"```c++\n{text}```\n",
    "indented fence": indented(lambda text: f"```\n{text}```\n"),
    "tilde fence": lambda text: f"~~~\n{text}~~~\n",
    "fence on the last row": lambda text: f"```\n{text[:-1]}```\n",
    "fence on both rows": lambda text: f"```{text[:-1]}```",
    "fence on the first row": lambda text: f"```{text}```\n",
}

QUOTED = {
    "string": json.dumps,
    "string with CRLF": lambda text: json.dumps(text.replace("\n", "\r\n")),
    "Python's repr": repr,
    "assigned string": lambda text: f"const char *text = {json.dumps(text)};\n",
    "raw string": lambda text: f'"{literal(text[:-1])}"\n',
    "literal line ends": literal,
    "indented literal line ends": indented(literal),
    "literal and real line ends": lambda text: text.replace("\n", "\\n\n"),
    "string over several lines": lambda text: '"' + text[:-1].replace("\n", "\\n\n") + '"\n',
    "indented string": indented(lambda text: '"' + text[:-1].replace("\n", "\\n\n") + '"\n'),
    "aligned string": lambda text: '"' + text[:-1].replace("\n", "\\n\n ") + '"\n',
    "continued string": lambda text: '"' + doubled(text).replace("\n", "\\n\\\n") + '"\n',
    "triple quotes": indented(lambda text: f'text = """\\\n{doubled(text)}"""\n'),
    "raw triple quotes": lambda text: f"r'''\n{text}'''\n",
    "curly quotes": lambda text: f"“{text[:-1]}”\n",
    "adjacent strings": each_line(lambda line: json.dumps(line + "\n")),
    "added strings": lambda text: " + ".join(json.dumps(row + "\n") for row in rows(text)),
    "wrapped string": lambda text: f"{json.dumps(text[:2])}\n{json.dumps(text[2:])}\n",
    "quoted rows": each_line(lambda line: f'"{line}"'),
    "rows in curly quotes": each_line(lambda line: f"“{line}”"),
    "quoted rows with commas": each_line(lambda line: f"  {json.dumps(line)},"),
    "JSON list": lambda text: json.dumps(rows(text)),
    "JSON list over several lines": lambda text: json.dumps(rows(text), indent=2),
    "Python list": lambda text: f"rows = {rows(text)!r}\n",
    "C array": lambda text: "char *rows[] = {\n" + json.dumps(rows(text))[1:-1] + ",\n};\n",
    "string in a fence": lambda text: f"```json\n{json.dumps(text)}\n```\n",
}

TITLES = "Example 1:", "My first level", "**Ground floor**", "Maze", "Map", "Bob's maze", "Übung 3"
UNDER_A_TITLE = (
    "plain", "fence", "tilde fence", "fence on the last row", "indented", "string", "JSON list",
    "literal line ends",
)


class Forms(CliTest):
    def check_forms(self, arguments, text, answer):
        forms = {**SAVED, **QUOTED}
        for name, form in forms.items():
            with self.subTest(name):
                result = gridray(*arguments, stdin=form(text))
                self.assertEqual(result, (YES, answer, ""))
        titled = [(title, "plain") for title in TITLES]
        for title, name in titled + [(TITLES[0], name) for name in UNDER_A_TITLE]:
            with self.subTest(name, title=title):
                result = gridray(*arguments, stdin=f"{title}\n\n{forms[name](text)}")
                note = f"<stdin>:1: note: skipped the title '{title}'\n"
                self.assertEqual(result, (YES, answer, note))

    def test_boards_ball_cases_maps_and_tables(self):
        for name, sample in SAMPLES.items():
            with self.subTest(sample=name):
                self.check_forms(*sample)

    def test_scenarios(self):
        arguments = "route", self.write_file("m.map", MOVING_AI), "--scen", "-"
        self.check_forms(arguments, SCENARIO, "2 queries, 0 mismatches\n")
        for start in ("version 1\n0 maps\\new.map", "Short trips\n0 m.map"):
            text = start + " 3 2 0 0 2 0 4\n"
            self.assert_answer(gridray(*arguments, stdin=text), YES, "1 queries, 0 mismatches\n")

    def test_ros_maps(self):
        image = self.write_file("m.pbm", "P1 3 2 010 000")
        self.check_forms(("route", *ROS_ENDS), f"---\nimage: {image}\n{SETTINGS}", ROS_AROUND)
        for name in ("maps\\new.pbm", '"quoted".pbm'):
            image = self.write_file(name, "P1 3 2 010 000")
            result = gridray("route", *ROS_ENDS, stdin=f"'image': {image}\n{SETTINGS}")
            self.assert_answer(result, YES, ROS_AROUND)

    def test_pictures(self):
        for name in ("compact", "Moving AI"):
            text = SAMPLES[name][1]
            with self.subTest(sample=name):
                plain = gridray("render", "-o", "-", stdin=text)
                self.assertIn("<svg", plain.out)
                self.check_forms(("render", "-o", "-"), text, plain.out)

    def test_indentation_by_tabs(self):
        for name, (arguments, text, answer) in SAMPLES.items():
            with self.subTest(name):
                result = gridray(*arguments, stdin=textwrap.indent(text, "\t"))
                if name == "tabs":
                    self.assert_refused(result, "--labels rows")
                else:
                    self.assertEqual(result, (YES, answer, ""))

    def test_small_letters_on_a_route_board(self):
        self.assert_answer(gridray("route", stdin="sxx\n..g\n"), YES, "sxx\n.Pg\n")

    def test_binary_pixels_are_not_tidied(self):
        image = b"P5 3 2 26\n\x1a\0\x1a\x1a\x1a\x1a"
        self.assert_answer(gridray("route", *ENDS, stdin=image), YES, AROUND)

    def test_a_legend_keeps_its_characters(self):
        boards = {"n=.": ">\\n\n.*.\n", "t=.": '">\\t\\n.*."', "~=.": "~~~\n>.*\n~~~"}
        for legend, text in boards.items():
            with self.subTest(legend):
                result = gridray("trace", "--json", "--legend", legend, stdin=text)
                self.assertEqual((result.json["lit"], result.json["cells"]), (1, 2))
        result = gridray("route", "--legend", "~=.", stdin="~~~\nS#G\n~~~\n")
        self.assertEqual(len(result.out.splitlines()), 3)


class NothingIsMisreadInSilence(CliTest):
    def test_a_slip_in_the_first_row_is_no_title(self):
        for name in ("compact", "spaced", "route", "maze", "ball", "commas", "blanks", "tabs"):
            arguments, text, _ = SAMPLES[name]
            first = rows(text)[0]
            slips = [first[:i] + slip + first[i + dropped:]
                     for i in range(len(first)) for slip in ("O", "qw") for dropped in (0, 1)]
            for slip in slips:
                with self.subTest(slip):
                    result = gridray(*arguments, stdin=text.replace(first, slip, 1))
                    self.assert_answer(result, BAD_INPUT, "")
                    self.assertNotIn("skipped", result.err)

    def test_a_header_without_its_colon_is_no_title(self):
        for line in ("place 1 ?", "Place 1 ?", "Rules all-used", "RULES no-leaks", "Targets 0",
                     "Targets=0", "Legend o=*", "Terrain ~=3"):
            with self.subTest(line):
                self.assert_refused(gridray("solve", stdin=f"{line}\n>..\n..*\n"), ":1:")
        self.assert_answer(gridray("trace", stdin="Place the mirrors\n>.*\n"), YES, "True\n")

    def test_short_column_names_are_told_from_a_mistyped_row(self):
        field = "route", "--cells", "costs", "--field", "--to", "0,0"
        for names in '"V1","V2","V3"', "A,B,C", "x, y, z", "c0,c1,c2":
            with self.subTest(names):
                result = gridray(*field, stdin=f"{names}\n1,1,1\n")
                self.assert_answer(result, YES, "0,1,2\n")
                self.assertIn("skipped the labels", result.err)
        for row in "l,O,l", "a,b,1", "X,X,X":
            with self.subTest(row):
                self.assert_refused(gridray(*field, stdin=f"{row}\n1,1,1\n"), ":1:")

    def test_a_legend_may_take_a_character_that_answers_use(self):
        self.assert_answer(gridray("route", stdin="legend: .=@, o=.\nSoG\nP.P\n"), YES,
                           "SPG\no.o\n")
        self.assert_answer(gridray("solve", "--count", stdin="legend: \\=@\n>.?\n..*\n"), YES,
                           "1\n")

    def test_a_ball_file_is_sent_to_solve(self):
        result = gridray("trace", stdin="1 3 3 2 0 0 0 2 3 1 2 2 4\n")
        self.assert_refused(result, "gridray solve")

    def test_what_could_be_read_two_ways_is_refused(self):
        for arguments, text, cause in (
            (["route"], '"S",".","X"\n".",".","G"\n', "unknown cell"),
            (["route"], '"S.X" "..G"\n', "unknown cell"),
            (["route"], '[\n["S", "."],\n[".", "G"]\n]\n', ":1:1: "),
            (["route"], "~~~\nS.G\n", "unknown cell '~'"),
            (["route"], "S.G\n~~~\n...\n~~~\n", "unknown cell '~'"),
            (["route"], "S..\n+++\n..G\n", "unknown cell '+'"),
            (COSTS, '"1,5"\n"2,5"\n', "ambiguous"),
            (["route"], f"mode raw\nimage: m.pgm\n{SETTINGS}", "bad YAML"),
        ):
            with self.subTest(text):
                self.assert_refused(gridray(*arguments, stdin=text), cause)

    def test_an_error_in_a_string_has_its_place_in_the_file(self):
        for arguments, text, wrong in (
            (["route"], '["S.X", "Xq.", "..G"]', "q"),
            (["route"], json.dumps(MOVING_AI.replace("...", ".q.")), "q"),
            (COSTS, json.dumps("[[1, 2],\n [3, -4]]"), "-"),
            (["route"], json.dumps("image: m\norigin: x\n" + SETTINGS.replace("origin", "o")), "x"),
        ):
            with self.subTest(text):
                place = f":1:{text.index(wrong) + 1}: "
                self.assert_refused(gridray(*arguments, stdin=text), place)


if __name__ == "__main__":
    main()
