"""route on hexes, across edges, through links, and for travellers of some size."""

import math
import xml.etree.ElementTree as ElementTree

from harness import NO, SHARED, YES, CliTest, gridray, main, needs_shared

OPEN = "S....\n.....\n.....\n....G\n"


def route(board, *options):
    return gridray("route", "--json", *options, stdin=board)


class World(CliTest):
    def assert_cost(self, result, cost):
        self.assertEqual(result.status, YES, result.err)
        self.assertAlmostEqual(result.json["cost"], cost)

    def test_each_layout_has_its_own_six_neighbours(self):
        straight = {(1, 2), (3, 2), (2, 1), (2, 3)}
        for layout, slanting in [("hex-odd-r", {(1, 1), (1, 3)}), ("hex-even-r", {(3, 1), (3, 3)}),
                                 ("hex-odd-q", {(1, 1), (3, 1)}), ("hex-even-q", {(1, 3), (3, 3)})]:
            result = route(OPEN, "--layout", layout, "--from", "2,2", "--within", 1)
            self.assertEqual({(x, y) for x, y, cost in result.json["reached"] if cost == 1},
                             straight | slanting, layout)

    def test_a_step_across_an_edge_is_a_hop(self):
        self.assert_fields(route("S.#G\n", "--wrap", "x"), YES, cost=1, turns=[[0, 0], [3, 0]],
                           hops=[1])
        self.assert_cost(route(OPEN, "--wrap", "xy", "--metric", "octile"), math.sqrt(2))
        self.assert_cost(route(OPEN, "--wrap", "y", "--moves", 4), 5)

    def test_a_link_goes_one_way_for_its_cost(self):
        self.assert_fields(route("S.#.G\n", "--link", "1,0,3,0,2.5"), YES, cost=4.5, hops=[2])
        self.assertEqual(route("S.#.G\n", "--link", "3,0,1,0,0").status, NO)
        self.assert_cost(route("S#G\n", "--link", "0,0,2,0,5", "--link", "0,0,2,0,3"), 3)

    def test_thousands_of_links(self):
        links = [word for x in range(3000) for word in ("--link", f"{2 * x},0,{2 * x + 2},0,1")]
        self.assert_cost(route("S" + "#." * 2999 + "#G\n", *links), 3000)

    def test_a_ledge_is_one_way_and_no_diagonal_slips_round_it(self):
        self.assertEqual(route("SG\n", "--forbid", "0,0,1,0").status, NO)
        self.assert_cost(route("GS\n", "--forbid", "0,0,1,0"), 1)
        self.assert_cost(route("SG\n..\n", "--forbid", "0,0,1,0"), 3)

    def test_headers_say_what_the_options_do(self):
        headers = "layout: hex-odd-r\nwrap: x\nlink: 0,0,3,2,0.1\nforbid: 3,2,3,3\n"
        options = ("--layout", "hex-odd-r", "--wrap", "x", "--link", "0,0,3,2,0.1",
                   "--forbid", "3,2,3,3")
        self.assert_cost(route(headers + OPEN), 2.1)
        self.assertEqual(route(headers + OPEN).json, route(OPEN, *options).json)

    def test_headers_set_the_rules_of_movement_and_options_override_them(self):
        board = "S.#.....\n..#.....\n...#....\n....G...\n........\n"
        plain = route(board).json["cost"]
        for key, value, default in [("moves", 4, 8), ("corners", "none", "any"),
                                    ("metric", "octile", "steps"), ("footprint", "2x1", "1x1")]:
            headed = f"{key}: {value}\n{board}"
            self.assertEqual(route(headed).json, route(board, f"--{key}", value).json)
            self.assertGreater(route(headed).json["cost"], plain, key)
            self.assert_cost(route(headed, f"--{key}", default), plain)
            self.assert_refused(route(f"{key}: 0\n{board}"), f"<stdin>:1:{len(key) + 3}: ")
        self.assert_refused(route("layout: hex-odd-r\nfootprint: 2x2\n" + board), "<stdin>:2:12: ")

    def test_a_title_that_starts_like_such_a_header_is_still_a_title(self):
        for title in ("Layout: the cellar", "Link: my site", "wrap it up", "Lint: 3", "Moves: 4"):
            self.assert_cost(route(f"{title}\n{OPEN}"), 4)
        self.assert_cost(route("Wrap: x\nS.#G\n"), 1)
        self.assert_refused(route("wrap x\nS.#G\n"), "expected ':'")

    def test_beams_refuse_those_headers(self):
        for command in ("trace", "solve"):
            self.assert_refused(gridray(command, stdin="wrap: x\n*.>\n"), "only for routes")
        self.assert_refused(gridray("solve", "--grade", stdin="wrap: x\nS#G\n"), "only for routes")

    def test_a_bad_world_is_refused_with_its_place(self):
        for board, options, cause in [
            ("link: 0,0,9,0,1\nSG\n", (), "<stdin>:1:7: the link's end"),
            ("link: 0,0,1,0\nSG\n", (), "X,Y,X,Y,COST"),
            ("forbid: 0,0,2,0\nS.G\n", (), "no neighbours"),
            ("layout: hex\nSG\n", (), "hex-odd-r"),
            ("S.G\n", ("--forbid", "0,0,2,0"), "--forbid 0,0,2,0: "),
            ("S#G\n", ("--link", "0,0,1,0,1"), "blocked"),
            ("S.G\n", ("--link", "0,0,2,0,-1"), "from 0 to"),
            ("S.G\n", ("--layout", "hex-odd-q", "--wrap", "x"), "even number of columns"),
            ("S.G\n", ("--layout", "hex-odd-q", "--moves", 4), "six neighbours"),
            ("S.G\n", ("--layout", "hex-odd-q", "--footprint", "2x1"), "radius"),
            ("S.G\n", ("--layout", "hex-odd-q", "--smooth"), "square cells"),
            ("S.G\n", ("--within", 2, "--to", "1,0"), "--max-cost"),
        ]:
            self.assert_refused(route(board, *options), cause)

    def test_hexes_are_drawn_as_hexes(self):
        svg = gridray("route", "--layout", "hex-odd-r", "-o", "-", stdin=OPEN).out
        combs = [path.get("d") for path in ElementTree.fromstring(svg).iter()
                 if path.get("class") == "gr-comb"]
        self.assertEqual("".join(combs).count("z"), 20)
        shown = gridray("render", "--show", stdin="layout: hex-odd-r\n...\n...\n")
        self.assert_answer(shown, YES, "· · ·\n · · ·\n")

    def test_links_and_thin_walls_are_drawn(self):
        svg = gridray("render", "--link", "0,0,4,3,1", "--forbid", "1,1,2,1", stdin=OPEN).out
        self.assertRegex(svg, r'class="gr-fence"[^>]* d="M200 100v100"')
        self.assertRegex(svg, r'class="gr-link"[^>]* d="M50 50l400 300"')

    def test_a_footprint_needs_room_and_pays_for_its_dearest_cell(self):
        board = "terrain: ~=5\nS..G.\n..~..\n"
        self.assert_cost(route(board, "--footprint", "2x2"), 11)
        self.assert_fields(route(board, "--footprint", "3x2"), NO, status="goal-blocked")
        self.assertEqual(route("S.#G.\n.....\n", "--footprint", "1x2").status, NO)

    def test_turns_cost_by_their_angle(self):
        for facing, cost in [((), 2), (("--facing", "right"), 2), (("--facing", "up"), 12),
                             (("--facing", "left"), 22)]:
            self.assert_cost(route("S.G\n", "--turn-cost", 10, *facing), cost)
        self.assert_cost(route("S..\n..G\n", "--turn-cost", 10), 7)

    def test_a_range_is_measured_from_the_start(self):
        board = "terrain: ~=3\n~S.~\n"
        self.assert_fields(route(board, "--within", 3), YES, status="found",
                           reached=[[0, 0, 3], [1, 0, 0], [2, 0, 1]])
        self.assert_answer(gridray("route", "--within", 1, "--from", "0,0", stdin=board), YES,
                           "0,0,0\n1,0,1\n")
        self.assert_fields(route("#.\n", "--within", 1, "--from", "0,0"), NO,
                           status="start-blocked", reached=[])

    def test_the_limits_of_one_query(self):
        self.assert_fields(route("S...G\n", "--max-cost", 3), NO, status="too-far")
        self.assert_fields(route("S...G\n", "--max-cost", 3, "--nearest"), NO, status="partial",
                           cost=3)
        self.assert_cost(route("S..#G\n", "--reach", 2), 2)
        self.assert_cost(route("S.G\n...\n", "--moves", 4, "--avoid", "1,0", "--avoid", "0,0"), 4)
        self.assert_fields(route("##..G\n", "--from", "0,0", "--escape"), YES, cost=4, hops=[1])
        self.assert_fields(route("G...\n", "--field", "--max-cost", 2), YES,
                           field=[[0, 1, 2, None]])

    def test_a_clearance_keeps_a_path_from_the_wall(self):
        board = "#######\nS.....G\n.......\n.......\n"
        self.assertIn([3, 2], route(board, "--clearance", "2,4").json["path"])

    def test_water_is_crossed_only_from_water(self):
        lake = "type octile\nheight 1\nwidth 5\nmap\n.WWW.\n"
        self.assert_cost(route(lake, "--from", "1,0", "--to", "3,0"), 2)
        self.assert_cost(route(lake, "--from", "1,0", "--to", "4,0"), 3)
        self.assert_fields(route(lake, "--from", "0,0", "--to", "4,0"), NO, status="unreachable")
        self.assert_fields(route(lake, "--from", "0,0", "--to", "1,0"), NO, status="goal-blocked")
        self.assertEqual(route(lake, "--from", "1,0", "--to", "3,0", "--legend", "W=@").status, NO)

    def test_lengths_on_a_raster_are_in_its_own_unit(self):
        raster = "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 1 1\n"
        ends = "--cells", "costs", "--from", "5,5"
        self.assert_fields(route(raster, *ends, "--to", "35,5", "--link", "5,5,25,5,4"), YES,
                           cost=14, length=10)
        self.assert_fields(route(raster, *ends, "--within", 10), YES,
                           reached=[[5, 5, 0], [15, 5, 10]])


class ChangingMaps(CliTest):
    HEADER = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch doors.patch\ncommands\n"
    PATCHES = ("type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n"
               "patch 1\nheight 1\nwidth 1\nmap\n.\n")

    def run_scenario(self, commands, patches=PATCHES):
        path = self.write_file("a.scen", self.HEADER + commands)
        path.with_name("doors.patch").write_text(patches)
        return gridray("route", "--scen", path, "--json")

    def test_patches_apply_between_queries(self):
        result = self.run_scenario("Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n"
                                   "P 0 1 1 1\nQ 0 0 0 2 0 4\nQ 0 0 0 2 0 3\n")
        self.assert_fields(result, NO, queries=4, mismatches=1, costs=[2, None, 4, 4])

    def test_errors_have_their_place(self):
        self.assert_refused(self.run_scenario("P 0 2 0 0\n"), "a.scen:7:5: expected a patch")
        self.assert_refused(self.run_scenario("P 0 0 0 1\n"), "past the map's edge")
        self.assert_refused(self.run_scenario("Q 0 0 0 3 0 1\n"), "expected an x from 0 to 2")
        self.assert_refused(self.run_scenario("", self.PATCHES.replace("@\n@", "@\n@@")),
                            "a.scen:5:7: in 'doors.patch', line 8")
        lonely = self.write_file("a.scen", self.HEADER)
        self.assert_refused(gridray("route", "--scen", lonely), "cannot read 'doors.patch'")
        self.assert_refused(gridray("route", "-", "--scen", lonely, stdin="SG\n"), "its own map")

    @needs_shared
    def test_every_row_of_the_competition_gives_its_length(self):
        for path in sorted((SHARED / "maps" / "dynamic").glob("*.scen")):
            result = gridray("route", "--scen", path, "--json")
            self.assert_fields(result, YES, mismatches=0, unanswered=0)
            self.assertGreaterEqual(result.json["queries"], 2000)


if __name__ == "__main__":
    main()
