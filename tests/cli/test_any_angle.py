"""route --any-angle"""

import math

from harness import NO, SHARED, YES, CliTest, gridray, main, needs_shared

BLOCK = "S....\n.XX..\n....G\n"
PINCH = "SX.\nX..\n..G\n"


def route(board, *options):
    return gridray("route", "--any-angle", *options, stdin=board)


class AnyAngle(CliTest):
    def assert_line(self, result, turns, status=YES, factor=1):
        self.assert_fields(result, status, turns=turns, path=turns)
        length = sum(map(math.dist, turns, turns[1:]))
        self.assertAlmostEqual(result.json["cost"], factor * length, places=9)

    def test_it_turns_at_corners(self):
        turns = [[0, 0], [2.5, 0.5], [4, 2]]
        self.assert_line(route(BLOCK, "--json"), turns)
        self.assert_line(route(BLOCK, "--json", "--prepare"), turns)
        self.assertEqual(route(BLOCK).out.splitlines()[1:], ["0,0", "2.5,0.5", "4,2"])

    def test_a_pinch_opens_only_to_any_corners(self):
        self.assert_line(route(PINCH, "--json"), [[0, 0], [2, 2]])
        for corners in "none", "one":
            result = route(PINCH, "--json", "--corners", corners)
            self.assert_fields(result, NO, status="unreachable", cost=None, turns=[])

    def test_the_nearest_goal_is_the_one_in_the_plane(self):
        self.assert_line(route("S...G\n.....\n.....\n...G.\n", "--json"), [[0, 0], [4, 0]])

    def test_ground_of_one_cost(self):
        ends = "--from", "0,0", "--to", "2,1"
        result = route("3,3,3\n3,3,3\n", "--json", "--cells", "costs", *ends)
        self.assert_line(result, [[0, 0], [2, 1]], factor=3)

    def test_options_of_a_query(self):
        self.assert_line(route("S..XG\n...X.\n", "--json", "--nearest"), [[0, 0], [2, 0]], NO)
        self.assert_line(route("S...G\n", "--json", "--reach", 1), [[0, 0], [3, 0]])
        self.assert_line(
            route("S.G\n...\n", "--json", "--avoid", "1,0"),
            [[0, 0], [0.5, 0.5], [1.5, 0.5], [2, 0]],
        )
        self.assert_line(
            route("X..\nX.G\n", "--json", "--from", "0,0", "--escape"), [[0, 0], [1, 0], [2, 1]]
        )
        self.assert_fields(route(BLOCK, "--json", "--max-cost", 4.5), NO, status="too-far")
        self.assert_fields(route(BLOCK, "--json", "--to", "1,1"), NO, status="goal-blocked")

    def test_a_footprint_keeps_further_off(self):
        result = route("S....\n.....\n..X..\n...G.\n.....\n", "--json", "--footprint", "2x2")
        self.assertAlmostEqual(result.json["cost"], 2 * math.hypot(2.5, 0.5))

    def test_a_field_and_a_range(self):
        field = route(BLOCK, "--json", "--field").json["field"]
        self.assertAlmostEqual(field[0][0], math.hypot(2.5, 0.5) + math.hypot(1.5, 1.5))
        self.assertEqual((field[1][1], field[2][4]), (None, 0))
        reached = route("S..\n...\n", "--json", "--within", 2.3).json["reached"]
        self.assertEqual(len(reached), 6)
        self.assertAlmostEqual(reached[-1][2], math.sqrt(5))

    def test_metres_on_a_turned_map(self):
        room = self.write_file(
            "room.yaml",
            "image: room.pgm\nresolution: 0.5\norigin: [10, 20, 1.5707963267948966]\n"
            "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
        )
        room.with_suffix(".pgm").write_text("P2\n5 3\n255\n" + "254 " * 6 + "0 0 " + "254 " * 7)
        ends = "--from", "8.75,20.25", "--to", "9.75,22.25"
        result = gridray("route", room, "--any-angle", "--json", *ends)
        self.assert_line(result, [[8.75, 20.25], [9, 21.5], [9.75, 22.25]])

    def test_the_picture_turns_at_the_corner(self):
        picture = self.write_file("path.svg", "")
        self.assertEqual(route(BLOCK, "-o", picture).status, YES)
        self.assertRegex(picture.read_text(), r'class="gr-path"[^>]*M50 50l250 50M300 100l150 150')

    def test_saved_tables(self):
        board = self.write_file("level.txt", BLOCK)
        tables = board.with_suffix(".tables")
        self.assertEqual(gridray("prepare", board, "--any-angle", "-o", tables).status, YES)
        result = gridray("route", board, "--any-angle", "--tables", tables, "--json")
        self.assert_line(result, [[0, 0], [2.5, 0.5], [4, 2]])

    def test_what_has_no_meaning_is_refused(self):
        for options, cause in (
            (("--moves", 4), "--moves"),
            (("--metric", "steps"), "--metric"),
            (("--smooth",), "--smooth"),
            (("--facing", "up"), "--facing"),
            (("--turn-cost", 1), "turn cost"),
            (("--layout", "hex-odd-r"), "hexes"),
            (("--wrap", "x"), "wraps"),
            (("--link", "0,0,4,0,1"), "links"),
            (("--forbid", "0,0,1,0"), "forbidden"),
            (("--clearance", "2,5"), "even ground"),
            (("--field", "--show"), "drawn"),
        ):
            with self.subTest(options):
                self.assert_refused(route(BLOCK, *options), cause)


@needs_shared
class Competition(CliTest):
    def test_every_row_gives_its_length(self):
        scenarios = sorted((SHARED / "maps" / "anyangle").glob("*.map.scen"))
        self.assertTrue(scenarios)
        for scenario in scenarios:
            beside = scenario.with_suffix("")
            map_path = beside if beside.exists() else SHARED / "maps" / "movingai" / beside.name
            rows = [line.split() for line in scenario.read_text().splitlines()[1:] if line.strip()]
            for options in (), ("--prepare",):
                with self.subTest(scenario.name, options=options):
                    result = route("", map_path, "--scen", scenario, "--json", *options)
                    self.assert_fields(result, YES, queries=len(rows), mismatches=0)
                    errors = (abs(c - float(r[8])) for c, r in zip(result.json["costs"], rows))
                    self.assertLess(max(errors), 1e-5)


if __name__ == "__main__":
    main()
