"""Files as other tools write them give the right map, or a refusal that names the cause."""

import json

from harness import BAD_INPUT, CASES, YES, CliTest, gridray, main

# What it costs to reach 0,0 from each cell of the two grids that are in tests/cases/tools/:
#     2 9 1 4     0 1 0 0
#     1 9 3 1     0 1 1 0
#     5 1 1 7     0 0 0 0
COSTS = [[0, 2, 11, 12], [2, 3, 10, 13], [3, 8, 9, 10]]
WALLS = [[0, None, 8, 7], [1, None, None, 6], [2, 3, 4, 5]]
FIELD = "route", "--field", "--json", "--moves", 4, "--to", "0,0"
KINDS = {
    "costs": (["--cells", "costs"], COSTS),
    "walls": (["--cells", "walls"], WALLS),
    "holes": (["--cells", "costs"], WALLS),
    "image": ([], WALLS),
}


class RecordedCases(CliTest):
    def test_each_line(self):
        lines = (CASES / "files.jsonl").read_text().splitlines()
        self.assertEqual(len(lines), 33)
        for case in map(json.loads, lines):
            with self.subTest(case["name"]):
                folder = self.write_file("empty", "").parent
                for name, text in case["files"].items():
                    (folder / name).write_bytes(text.encode())
                result = gridray("route", "--json", *case["args"].split(), cwd=folder)
                if case.get("refused"):
                    self.assert_answer(result, BAD_INPUT, "")
                elif case.get("may_refuse") and result.status == BAD_INPUT:
                    self.assertIn("ambiguous", result.err)
                elif "avoids" in case:
                    self.assertEqual(result.status, YES)
                    self.assertNotIn(case["avoids"], result.json["path"])
                else:
                    key = "cost" if "cost" in case else "status"
                    self.assertEqual(result.json[key], case[key], result.err)


class WrittenByTools(CliTest):
    """A name is KIND.TOOL[.needs-LABELS].EXTENSION, or refused.CAUSE.TOOL.EXTENSION."""

    def files(self, kind):
        paths = sorted((CASES / "tools").glob(f"{kind}.*"))
        self.assertTrue(paths)
        return paths

    def test_each_gives_the_grid_that_was_saved(self):
        for kind, (options, field) in KINDS.items():
            for path in self.files(kind):
                with self.subTest(path.name):
                    labels = path.stem.partition(".needs-")[2]
                    more = ["--labels", labels] if labels else []
                    if labels:
                        self.assert_refused(gridray(*FIELD, path, *options), f"--labels {labels}")
                    self.assert_fields(gridray(*FIELD, path, *options, *more), YES, field=field)

    def test_a_row_or_column_of_totals_is_not_taken_for_cells(self):
        for table in (",a,b\nx,1,2\ny,3,4\nTotal,4,6\n", ",a,b,Sum\nx,1,2,3\ny,3,4,7\n"):
            options = (*FIELD, "--cells", "costs", "--format", "csv")
            self.assert_refused(gridray(*options, stdin=table), "may hold sums")
            self.assertEqual(gridray(*options, "--labels", "both", stdin=table).status, YES)

    def test_the_rest_are_refused_by_name(self):
        for path in self.files("refused"):
            with self.subTest(path.name):
                result = gridray(*FIELD, path, "--cells", "costs")
                self.assert_answer(result, BAD_INPUT, "")
                cause = path.name.split(".")[1].replace("-", " ")
                self.assertIn(cause, result.err.replace(str(path), ""))

    def test_text_formats_that_are_not_read_are_named(self):
        pam = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\nx"
        xml = '<?xml version="1.0"?>\n<map width="2">\n</map>\n'
        for text, name in ((pam, "PAM"), (xml, "XML"), (xml.encode("utf-16"), "XML"),
                           ("<svg>\n</svg>\n", "XML"), ("S.G".encode("utf-16-le"), "UTF-16")):
            for command in "route", "trace":
                with self.subTest(name, command=command):
                    self.assert_refused(gridray(command, stdin=text), name)


class TypedTables(CliTest):
    def check_walls(self, text, *options):
        result = gridray(*FIELD, "--cells", "walls", *options, stdin=text)
        self.assert_fields(result, YES, field=WALLS)

    def test_forms_that_leave_no_doubt(self):
        for text in (
            "0,1,0,0,\n0,1,1,0,\n0,0,0,0\n",
            "0,1,0,0,,\n0,1,1,0,,\n0,0,0,0,,\n,,,,,\n",
            "a,b,c,d\n0,1,0,0,\n0,1,1,0,\n0,0,0,0,\n",
            "Ground floor,,,\n,,,\nwest,hall,yard,east\n0,1,0,0\n0,1,1,0\n0,0,0,0\n",
            ",0.0,1.0,2.0,3.0\n0.0,0,1,0,0\n,,,,\n1.0,0,1,1,0\n2.0,0,0,0,0\n,,,,\n",
            ",1,,\n,1,1,0\n,,,\n",
            "\t1\t\t\n\t1\t1\t\n\t\t\t\n",
            "0|1|0|0\n0|1|1|0\n0|0|0|0\n",
            "0,nan,0,0\n0,NA,#N/A,0\n0,0,0,0\n",
            "-1,4,-1,-1\n-1,7,7,-1\n-1,-1,-1,-1\n",
            "[0, 1, 0, 0]\n[0, 1, 1, 0]\n[0, 0, 0, 0]\n",
            "   west  hall  yard  east\n0  0 1 0 0\n1  0 1 1 0\n2  0 0 0 0\n",
            '["0100", "0110", "0000"]',
            "int grid[3][4] = {\n  {0, 1, 0, 0},\n  {0, 1, 1, 0},\n  {0, 0, 0, 0},\n};\n",
            "np.array([[0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, None]],\n         dtype=object)",
        ):
            with self.subTest(text):
                self.check_walls(text)

    def test_doubt_is_refused_and_an_option_settles_it(self):
        for text, option in (
            ("-1,0,-1,-1\n-1,7,0,-1\n-1,-1,-1,-1\n", "--floor -1"),
            ("0,-1,0,0\n0,-1,-1,0\n0,0,0,0\n", "--floor 0"),
            (",,0,1,0,0\n,,0,1,1,0\n,,0,0,0,0\n", "--labels rows"),
            (",,,\n0,1,0,0\n0,1,1,0\n0,0,0,0\n", "--labels columns"),
            (",,,,\n,0,1,0,0\n,0,1,1,0\n,0,0,0,0\n", "--labels both"),
            ("0,1,2,3\n0,5,0,0\n0,5,7,0\n0,0,0,0\n", "--labels columns"),
        ):
            with self.subTest(text):
                self.assert_refused(gridray(*FIELD, "--cells", "walls", stdin=text), option)
                self.check_walls(text, *option.split())

    def test_what_is_no_rectangle_is_refused(self):
        for text, cause in (("0 1\n0 0 0\n1 1 0\n", "ragged"), ("010\n00\n", "ragged"),
                            ("[0, 1, 0, 0]", "array of rows")):
            with self.subTest(text):
                self.assert_refused(gridray(*FIELD, "--cells", "walls", stdin=text), cause)

    def test_numbers_that_count_off_may_be_cells(self):
        for text, options, field in (
            ("1,2,3\n2,3,4\n3,4,5\n", [], [[0, 1, 3], [1, 3, 6], [3, 6, 10]]),
            ("1,2,3\n", [], [[0, 1, 3]]),
            ("5\n12\n3\n", [], [[0], [5], [17]]),
            ("1,1,2\n,1,1\n", ["--labels", "none"], [[0, 1, 2], [None, 2, 3]]),
        ):
            with self.subTest(text):
                result = gridray(*FIELD, "--cells", "costs", *options, stdin=text)
                self.assert_fields(result, YES, field=field)


class Rasters(CliTest):
    CELLS = "1 -9999 1\n1 -9999 3\n1 1 1\n"
    PLAIN = "ncols 3\nnrows 3\nxllcorner 100\nyllcorner 200\ncellsize 10\n"
    ROUTE = "route", "--cells", "costs", "--from", "105,225", "--to", "125,225"

    def test_the_forms_of_the_header(self):
        for text in (
            self.PLAIN + self.CELLS,
            self.PLAIN.upper() + "NODATA_VALUE -9999.0\n" + self.CELLS.replace("\n", " "),
            self.PLAIN.replace("corner 100", "center 105").replace("corner 200", "center 205")
            + self.CELLS,
            self.PLAIN.replace("cellsize 10", "dx 10,0\ndy 10,0") + self.CELLS,
            self.PLAIN + "NODATA_value nan\n" + self.CELLS.replace("-9999", "nan"),
            self.PLAIN + "NODATA_value 255\n" + self.CELLS.replace("-9999", "255"),
            self.PLAIN + "NODATA_value -3.4028234663852886e+38\n"
            + self.CELLS.replace("-9999", "-3.402823e+38"),
        ):
            with self.subTest(text):
                result = gridray(*self.ROUTE, "--json", stdin=text)
                turns = [[105, 225], [105, 205], [125, 205], [125, 225]]
                self.assert_fields(result, YES, cost=80, length=60, turns=turns)
        result = gridray(*self.ROUTE, stdin=self.PLAIN + self.CELLS)
        self.assertEqual(result.out.splitlines()[0], "cost 80 length 60")

    def test_faults(self):
        for text, cause in (
            (self.PLAIN.replace("cellsize 10", "dx 10\ndy 20") + self.CELLS, "square"),
            (self.PLAIN.replace("yllcorner 200\n", "") + self.CELLS, "yllcorner is missing"),
            (self.PLAIN + self.CELLS[:-3], "cut short"),
            (self.PLAIN + self.CELLS + "1", ":9:1: "),
        ):
            with self.subTest(cause):
                self.assert_refused(gridray(*self.ROUTE, stdin=text), cause)


class Mazes(CliTest):
    def test_drawings(self):
        for text, cost in (
            ("+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+\n", 8),
            ("+-+-+\nS | E\n+ + +\n|   |\n+-+-+\n", 8),
            ("╔═╦═╗\n║S║G║\n║ ╨ ║\n║   ║\n╚═══╝\n", 6),
            ("██████████\n██S ██ G██\n██      ██\n██████████\n", 7),
            ("█ █ █ █ █\n█ S █ G █\n█ . . . █\n█ █ █ █ █\n", 4),
            ("   \nS#G\n###\n", 4),
            ("  S\n ##\n  G\n", 6),
            ("S # G\n     \n# # #\n", 6),
            ("S # G\n  #  \n     \n", 8),
            ("    S#G\n       \n    ###\n", 4),
            ('["S ", "# ", "G "]', 4),
            ('"""\nS#G\n   \n###\n"""\n', 4),
            ('"S #\n  #\n  G"\n', 4),
            ("####\n#S ###\n#   G#\n######\n", 4),
            ("S #G\n  #\n.\n", 7),
        ):
            for name, saved in ("LF", text), ("CRLF", text.replace("\n", "\r\n")):
                with self.subTest(text, ends=name):
                    result = gridray("route", "--moves", 4, "--json", stdin=saved)
                    self.assert_fields(result, YES, cost=cost)

    def test_margins_are_no_way_round(self):
        for text in "S#G  \n.#.  \n     \n", "  S#G\n  .#.\n  \n", "S#G\n.#.\n   \n":
            with self.subTest(text):
                self.assertEqual(gridray("route", "--json", stdin=text).json["status"],
                                 "unreachable")

    def test_refusals_point_at_the_cause(self):
        for text, cause in (
            ("#####\n#S o#\n# # #\n#  G#\n#####\n", ":2:4: unknown cell 'o'; --legend"),
            ("# # #\nS q G\n# # #\n", ":2:3: unknown cell 'q'"),
            ("S.E\n..G\n", ":1:3: unknown cell 'E'"),
            ("█████\n█S░G█\n█████\n", ":2:3: unknown cell '░'"),
            ("S #\n\n# # G\n##\n", ":2:1: this empty line is ambiguous"),
            ("*****\n*S*G*\n*   *\n*****\n", "--legend"),
            ("*****\n*S*G*\n*...*\n*****\n", "--legend"),
            (".--.--.\n|S |G |\n.  .  .\n|     |\n.--.--.\n", "--legend"),
            ("._._._.\n|S| |G|\n|_._._|\n", "underscores"),
            ("+--+--+\n|S |G |\n+  +\n|     |\n+--+--+\n", ":3:5: ragged rows"),
        ):
            with self.subTest(text):
                self.assert_refused(gridray("route", stdin=text), cause)

    def test_a_legend_changes_a_moving_ai_map(self):
        text = "type octile\nheight 1\nwidth 4\nmap\n.TeG\n"
        self.assert_refused(gridray(*FIELD, stdin=text), ":5:3: unknown cell 'e'")
        result = gridray(*FIELD, "--legend", "T=., e=., G=@", stdin=text)
        self.assert_fields(result, YES, field=[[0, 1, 2, None]])


if __name__ == "__main__":
    main()
