"""gridray solve."""

from harness import CASES, NO, YES, CliTest, gridray, main

SOLVABLE = "name: Corner\nrules: all-used\nR> .  A^?\n.  .  H^!\n"
UNSOLVABLE = "rules: all-used\nR> .  A^?\n.  .  Hv\n"


class Solve(CliTest):
    def test_the_solved_board_is_won(self):
        solved = gridray("solve", stdin=SOLVABLE)
        self.assertEqual(solved.status, YES, solved.err)
        self.assert_answer(gridray("trace", stdin=solved.out), YES, "True\n")

    def test_the_solved_board_keeps_headers_and_marks(self):
        solved = gridray("solve", stdin=SOLVABLE).out
        for kept in ("name: Corner\n", "rules: all-used\n", "H^!"):
            self.assertIn(kept, solved)
        self.assertNotIn("?", solved)

    def test_no_solution(self):
        self.assert_answer(gridray("solve", stdin=UNSOLVABLE), NO, "no solution\n")
        self.assert_fields(gridray("solve", "--json", stdin=UNSOLVABLE), NO, status="unsolvable")

    def test_json_has_the_board_and_the_moves(self):
        result = gridray("solve", "--json", stdin=SOLVABLE)
        self.assert_fields(result, YES, status="solved", board=gridray("solve", stdin=SOLVABLE).out)
        moves = [(m["x"], m["y"], m["cell"], m["clicks"]) for m in result.json["moves"]]
        self.assertEqual(moves, [(2, 0, "A>", 1)])

    def test_ball_json_has_an_object_for_each_case(self):
        result = gridray("solve", "--json", CASES / "ball" / "sample.in")
        self.assertEqual(result.status, YES, result.err)
        cases = result.json["cases"]
        self.assertEqual([case["status"] for case in cases], ["unsolvable", "solved", "solved"])
        moves = [(move["x"], move["y"], move["clicks"]) for move in cases[2]["moves"]]
        self.assertEqual(moves, [(1, 0, 3), (1, 1, 2), (3, 0, 0), (3, 4, 1)])

    def test_ball_numbers_may_be_laid_out_in_any_way(self):
        for text in ("1 3 3 2 0 0 0 2 3 1 2 2 4", "1\r\n\r\n3 3\r\n2 0 0\t0 2 3\r\n1\r\n2 2 4\r\n"):
            with self.subTest(text):
                self.assert_answer(gridray("solve", stdin=text), YES, "2 2 1\n\n")


if __name__ == "__main__":
    main()
