"""gridray route."""

import math

from harness import LIMIT, NO, YES, CliTest, gridray, main

MOVING_AI = "type octile\nheight 3\nwidth 4\nmap\n.T@.\nG.O.\n..W.\n"


def scenario(*rows):
    """Each row is a start's x and y, a goal's x and y, and a length."""
    lines = ["\t".join(map(str, (0, "small.map", 4, 3, *row))) for row in rows]
    return "\n".join(["version 1", *lines, ""])


class Route(CliTest):
    def test_json_has_every_cell_of_the_path(self):
        result = gridray("route", "--json", stdin="S..G\n")
        path = [[0, 0], [1, 0], [2, 0], [3, 0]]
        self.assert_fields(result, YES, status="found", cost=3, path=path)

    def test_json_without_a_path(self):
        result = gridray("route", "--json", stdin="SXG\n")
        self.assert_fields(result, NO, status="unreachable", cost=None, path=[])

    def test_the_nearest_goal_is_taken(self):
        self.assert_answer(gridray("route", stdin="G..S.G\n"), YES, "G..SPG\n")

    def test_only_the_grid_is_printed_as_it_was_typed(self):
        result = gridray("route", stdin="name: Ford\nterrain: ~=2\ns~1#1*G\nPx@#_.~\n")
        self.assert_answer(result, YES, "sP1#1PG\n.x@#_.~\n")

    def test_a_spaced_board_stays_spaced(self):
        self.assert_answer(gridray("route", stdin="S . G\n. X .\n"), YES, "S P G\n. X .\n")

    def test_from_and_to_override_the_board(self):
        result = gridray("route", "--json", "--from", "2,0", "--to", "1,1", stdin="S..\n..G\n")
        self.assert_fields(result, YES, path=[[2, 0], [1, 1]])

    def test_a_point_off_the_map_is_told_the_size(self):
        result = gridray("route", "--to", "9,0", stdin="S.....G\n.......\n.......\n")
        self.assert_refused(result, "7")
        self.assertIn("3", result.err)

    def test_running_out_of_work_is_not_a_no(self):
        board = "S" + ".X.." * 50 + ".\n" + "." + ".X.X" * 50 + ".\n" + "." + "...X" * 50 + "G\n"
        self.assert_fields(gridray("route", "--json", stdin=board), YES, status="found")
        result = gridray("route", "--json", "--max-work", 2, stdin=board)
        self.assert_fields(result, LIMIT, status="limit")

    def test_a_moving_ai_map_cuts_no_corners_and_is_octile(self):
        result = gridray("route", "--json", "--from", "0,0", "--to", "1,2", stdin=MOVING_AI)
        self.assertAlmostEqual(result.json["cost"], 1 + math.sqrt(2))
        result = gridray("route", "--json", "--from", "0,0", "--to", "1,1", stdin=MOVING_AI)
        self.assert_fields(result, YES, cost=2)


class Scenario(CliTest):
    def run_scenario(self, text):
        path = self.write_file("small.scen", text)
        return path, gridray("route", "--json", "--scen", path, stdin=MOVING_AI)

    def test_matching_lengths(self):
        rows = (0, 0, 1, 1, 2.009), (0, 0, 3, 0, 0), (3, 1, 3, 1, 0)
        _, result = self.run_scenario(scenario(*rows))
        self.assert_fields(result, YES, queries=3, mismatches=0, costs=[2, None, 0])
        self.assertIsInstance(result.json["prepare_seconds"], (int, float))
        self.assertIsInstance(result.json["query_seconds"], (int, float))

    def test_mismatches_are_counted(self):
        rows = (0, 0, 1, 1, 2.02), (0, 0, 3, 0, 3), (0, 0, 0, 2, 0), (0, 0, 0, 1, 1)
        _, result = self.run_scenario(scenario(*rows))
        self.assert_fields(result, NO, queries=4, mismatches=3)

    def test_a_row_off_the_map_is_refused(self):
        path, result = self.run_scenario(scenario((0, 0, 0, 1, 1), (0, 0, 4, 0, 4)))
        self.assert_refused(result, f"{path}:3:")


if __name__ == "__main__":
    main()
