"""The options of gridray route that games use."""

import math

from harness import LIMIT, NO, YES, CliTest, gridray, main

BEND = "S..\nXX.\nXXG\n"


class RouteOptions(CliTest):
    def test_turns(self):
        turns = [[0, 0], [2, 0], [2, 2]]
        options = "route", "--moves", 4
        self.assert_fields(gridray(*options, "--json", stdin=BEND), YES, turns=turns)
        self.assert_fields(gridray(*options, "--json", "--turns", stdin=BEND), YES, path=turns)
        self.assert_answer(gridray(*options, "--turns", stdin=BEND), YES, "cost 4\n0,0\n2,0\n2,2\n")

    def test_smooth_takes_a_straight_line(self):
        result = gridray("route", "--smooth", "--metric", "octile", "--json", stdin="S...\n...G\n")
        self.assert_fields(result, YES, turns=[[0, 0], [3, 1]])
        self.assertAlmostEqual(result.json["cost"], math.sqrt(10))

    def test_nearest_is_no_success(self):
        result = gridray("route", "--nearest", stdin="S..XG\n")
        self.assert_answer(result, NO, "SPPXG\n")
        self.assertIn("2,0", result.err)
        result = gridray("route", "--nearest", "--smooth", "--json", stdin="S..XG\n")
        self.assert_fields(result, NO, status="partial", cost=2)

    def test_nearest_when_the_goal_is_a_wall(self):
        options = "--from", "0,0", "--to", "4,0", "--moves", 4, "--nearest", "--json"
        result = gridray("route", *options, stdin="....#\n...##\n")
        self.assert_fields(result, NO, status="partial", cost=3)

    def test_radius_closes_a_gap(self):
        board = "..X..\nS...G\n..X..\n"
        self.assert_fields(gridray("route", "--json", "--radius", 0.9, stdin=board), YES, cost=4)
        result = gridray("route", "--json", "--radius", 1, stdin=board)
        self.assert_fields(result, NO, status="unreachable")

    def test_field_needs_no_start(self):
        board = "G..G\nXXXX\n.XXX\n"
        text = "0,1,1,0\n" + "inf,inf,inf,inf\n" * 2
        self.assert_answer(gridray("route", "--field", stdin=board), YES, text)
        result = gridray("route", "--field", "--json", stdin="G.X\n")
        self.assert_fields(result, YES, status="found", field=[[0, 1, None]])

    def test_field_without_an_answer(self):
        result = gridray("route", "--field", "--json", "--to", "1,0", stdin=".X\n")
        self.assert_fields(result, NO, status="goal-blocked", field=[[None, None]])
        result = gridray("route", "--field", "--json", "--max-work", 1, stdin="G" + "." * 9999)
        self.assert_fields(result, LIMIT, status="limit", field=[])

    def test_a_blocked_end_is_named(self):
        for option, name in (("--from", "start"), ("--to", "goal")):
            result = gridray("route", option, "0,1", stdin=BEND)
            self.assertEqual(result.status, NO)
            self.assertIn(f"the {name}, at 0,1, is blocked", result.err)

    def test_options_that_make_no_sense_are_refused(self):
        for options in (
            ("--field", "--nearest"),
            ("--field", "--from", "0,0"),
            ("--field", "--scen", "x"),
            ("--smooth", "--scen", "x"),
            ("--cells", "walls"),
            ("--unknown", "free"),
        ):
            with self.subTest(options):
                self.assert_refused(gridray("route", *options, stdin=BEND), options[0])


if __name__ == "__main__":
    main()
