"""gridray trace."""

import json

from harness import BAD_INPUT, NO, YES, CliTest, gridray, main

WON = ">.\\\n..*\n"
LOST = ">*@*\n*...\n"


class Trace(CliTest):
    def test_dash_reads_standard_input(self):
        self.assert_answer(gridray("trace", "-", stdin=WON), YES, "True\n")

    def test_json_of_a_won_level(self):
        result = gridray("trace", "--json", stdin=WON)
        self.assert_fields(result, YES, targets=1, lit=1, cells=3, dark=[])
        self.assertIs(result.json["result"], True)

    def test_json_lists_dark_targets(self):
        result = gridray("trace", "--json", stdin=LOST)
        self.assert_fields(result, NO, targets=3, lit=1, cells=2, dark=[[3, 0], [0, 1]])
        self.assertIs(result.json["result"], False)

    def test_several_files_get_a_line_each(self):
        won, lost = self.write_file("won", WON), self.write_file("lost", LOST)
        self.assert_answer(gridray("trace", won, won), YES, f"{won}: True\n{won}: True\n")
        self.assert_answer(gridray("trace", lost, won), NO, f"{lost}: False\n{won}: True\n")

    def test_several_files_get_a_json_object_each(self):
        won, lost = self.write_file("won", WON), self.write_file("lost", LOST)
        lines = gridray("trace", "--json", won, lost).out.splitlines()
        self.assertEqual([json.loads(line)["result"] for line in lines], [True, False])

    def test_a_bad_file_does_not_stop_the_others(self):
        bad, lost = self.write_file("bad", ">1*\n"), self.write_file("lost", LOST)
        result = gridray("trace", bad, lost)
        self.assert_answer(result, BAD_INPUT, f"{lost}: False\n")
        self.assertIn(f"{bad}:1:2: ", result.err)

    def test_legend(self):
        self.assert_answer(gridray("trace", "--legend", "x=*, o=@", stdin=">xo"), YES, "True\n")
        self.assert_answer(gridray("trace", "--legend", "x=*, o=@", stdin=">ox"), NO, "False\n")

    def test_format_overrides_the_guess(self):
        self.assert_fields(gridray("trace", "--json", stdin="> *"), YES, cells=1)
        result = gridray("trace", "--json", "--format", "compact", stdin="> *")
        self.assert_fields(result, YES, cells=2)

    def test_the_note_on_a_title_goes_to_standard_error(self):
        result = gridray("trace", stdin="My first level\n" + WON)
        self.assert_answer(result, YES, "True\n")
        self.assertIn("title", result.err)

    def test_a_piece_with_no_facing_points_to_solve(self):
        self.assert_refused(gridray("trace", stdin="> ? *\n"), "solve")


if __name__ == "__main__":
    main()
