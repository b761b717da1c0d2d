"""gridray trace --enter, --best-entry and --explain."""

from harness import LIMIT, NO, YES, CliTest, gridray, main

# From the top left, light goes round the loop and misses only 0,1 and 2,1.
CAVE = ".|.\\\n....\n.-./\n"
LOST = ">*@*\n*...\n"


class Enter(CliTest):
    def test_prints_the_cells(self):
        self.assert_answer(gridray("trace", "--enter", "0,0,down", stdin=CAVE), YES, "3\n")
        self.assert_answer(gridray("trace", "--enter", "0,0,right", stdin=CAVE), YES, "10\n")

    def test_a_lost_level_exits_0_and_its_emitters_fire(self):
        result = gridray("trace", "--enter", "1,1,right", "--json", stdin=LOST)
        entry = {"x": 1, "y": 1, "direction": "right"}
        self.assert_fields(result, YES, result=False, cells=5, entry=entry)

    def test_bad_entries(self):
        for entry in ("0,0", "0,0,north", "a,0,up", "0.5,0,up", "0,99999999999,up", ""):
            self.assert_refused(gridray("trace", "--enter", entry, stdin=CAVE), "--enter takes")
        self.assert_refused(gridray("trace", "--enter", "4,0,left", stdin=CAVE), "entry")
        result = gridray("trace", "--enter", "0,0,up", "--best-entry", stdin=CAVE)
        self.assert_refused(result, "cannot be used with")


class BestEntry(CliTest):
    def test_prints_the_most_cells(self):
        self.assert_answer(gridray("trace", "--best-entry", stdin=CAVE), YES, "10\n")

    def test_json_names_the_entry(self):
        result = gridray("trace", "--best-entry", "--json", stdin=CAVE)
        self.assert_fields(result, YES, cells=10, entry={"x": 0, "y": 0, "direction": "right"})

    def test_any_first_row_of_day_16_is_a_row(self):
        for row in ("----", "|..|", "\\\\..", "//..", "....", "-.-.", "|---"):
            result = gridray("trace", "--enter", "0,1,right", stdin=f"{row}\n....\n")
            self.assertEqual((result.out, result.err), ("4\n", ""), row)

    def test_several_files(self):
        one, two = self.write_file("one", "...\n"), self.write_file("two", ".\n.\n")
        self.assert_answer(gridray("trace", "--best-entry", one, two), YES, f"{one}: 3\n{two}: 2\n")

    def test_a_limit_is_no_answer(self):
        result = gridray("trace", "--best-entry", "--max-work", 3, stdin=CAVE)
        self.assert_answer(result, LIMIT, "limit\n")


class Explain(CliTest):
    def test_a_won_level_needs_none(self):
        self.assert_answer(gridray("trace", "--explain", stdin=">*"), YES, "True\n")

    def test_text(self):
        self.assert_answer(
            gridray("trace", "--explain", stdin="rules: no-leaks all-used\n>!@*\n>../\n.../\n"),
            NO,
            "False\n"
            "  a beam enters the mine at 1,0\n"
            "  no-leaks: a beam stops at the wall at 2,0\n"
            "  no-leaks: a beam leaves by the top edge at 3,0\n"
            "  all-used: no beam touches the mirror at 3,2\n"
            "  the beam from 0,0 stops at the wall at 2,0\n"
            "  the beam from 0,1 leaves by the top edge at 3,0\n",
        )

    def test_json(self):
        result = gridray("trace", "--explain", "--json", stdin="targets: 2\n1 R> 1 *\n> . . H<\n")
        self.assert_fields(result, NO, truncated=False)
        faults = [(fault["kind"], fault["at"]) for fault in result.json["faults"]]
        self.assertEqual(faults, [("target-count", None), ("dark", [3, 0])])
        ends = [(end["kind"], end["from"], end["at"]) for end in result.json["ends"]]
        self.assertEqual(ends, [("loop", [1, 0], [1, 0]), ("target", [0, 1], [3, 1])])

    def test_output_is_bounded(self):
        board = ">@*\n" * 500
        lines = gridray("trace", "--explain", stdin=board).out.splitlines()
        self.assertEqual(len(lines), 1 + 21 + 21)
        self.assertEqual([lines[21], lines[42]], ["  ... and more like these"] * 2)
        result = gridray("trace", "--explain", "--json", stdin=board).json
        self.assertEqual((len(result["faults"]), len(result["ends"])), (20, 20))
        self.assertIs(result["truncated"], True)


if __name__ == "__main__":
    main()
