"""gridray fleet: its answers, its files of travellers, its limits and its animation."""

import os
import random
import signal
import subprocess
import time
import unittest
from xml.etree import ElementTree

from harness import (HANG_SECONDS, LIMIT, NO, PROGRAM, SHARED, YES, CliTest, Result, gridray, main,
                     needs_shared)

BAY = "...\nX.X\n"
SWAP = "0,0,2,0\n2,0,0,0\n"
SVG = "{http://www.w3.org/2000/svg}"


def crowd(side=12, count=70):
    """An open map, and travellers whose plan never reaches its lower bound."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    draw = random.Random(1)
    trips = list(zip(draw.sample(cells, count), draw.sample(cells, count)))
    return ["." * side] * side, trips


def as_csv(trips):
    return "".join(f"{a},{b},{c},{d}\n" for (a, b), (c, d) in trips)


class FleetTest(CliTest):
    def fleet(self, board, trips, *options):
        return gridray("fleet", self.write_file("map.txt", board), "--scen",
                       self.write_file("trips.csv", trips), *options)

    def assert_legal(self, result, rows, trips):
        self.assert_fields(result, YES, status="found")
        answer = result.json
        paths = [[tuple(cell) for cell in path] for path in answer["paths"]]
        self.assertEqual([(path[0], path[-1]) for path in paths], trips)
        costs = [len(path) - 1 for path in paths]
        self.assertEqual((answer["sum_of_costs"], answer["makespan"]), (sum(costs), max(costs)))
        before = [path[0] for path in paths]
        for moment in range(1, max(costs) + 1):
            after = [path[min(moment, len(path) - 1)] for path in paths]
            moves = {move for move in zip(before, after) if move[0] != move[1]}
            self.assertEqual(len(set(after)), len(after))
            self.assertFalse([(a, b) for a, b in moves if (b, a) in moves or rows[b[1]][b[0]] != "."
                              or abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1])
            before = after


class Answers(FleetTest):
    def test_two_pass_by_the_bay(self):
        result = self.fleet(BAY, SWAP, "--json")
        self.assert_legal(result, BAY.split(), [((0, 0), (2, 0)), ((2, 0), (0, 0))])
        self.assert_fields(result, YES, lower_bound=4)

    def test_impossible_says_why(self):
        self.assert_fields(self.fleet("...\n", SWAP, "--json"), NO, status="impossible",
                           sum_of_costs=None, lower_bound=4, paths=[])
        self.assertIn("past each other", self.fleet("...\n", SWAP).out)
        self.assert_answer(self.fleet("..X\nXX.\n", "0,0,0,0\n1,0,2,1"), NO,
                           "impossible: traveller 2 has no way to its goal\n")

    def test_the_world_is_kept(self):
        for board, options, path in [
                ("..X\nXX.\n", ["--link", "1,0,2,1,9"], [[0, 0], [1, 0], [2, 1]]),
                (".XX\n.X.\n", ["--wrap", "x"], [[0, 0], [0, 1], [2, 1]]),
                ("..X\nXX.\n", ["--layout", "hex-even-r"], [[0, 0], [1, 0], [2, 1]]),
                ("...\n...\n", ["--forbid", "0,0,1,0", "--forbid", "1,1,1,0"],
                 [[0, 0], [0, 1], [1, 1], [2, 1]])]:
            with self.subTest(options):
                self.assert_fields(self.fleet(board, "0,0,2,1", "--json", *options), YES,
                                   paths=[path])

    def test_dear_cells_take_one_step_too(self):
        result = self.fleet("1,9,1\n1,1,1\n", "0,0,2,0", "--cells", "costs", "--json")
        self.assert_fields(result, YES, sum_of_costs=2)
        self.assertIn("one time step", result.err)
        self.assertEqual(self.fleet(BAY, SWAP).err, "")

    def test_rules_that_a_fleet_cannot_keep(self):
        for option, value in [("moves", "8"), ("footprint", "2x1"), ("turn-cost", "1")]:
            self.assert_refused(self.fleet(BAY, SWAP, f"--{option}", value), "a fleet cannot keep")
        self.assert_refused(gridray("fleet", stdin=BAY), "--scen")
        self.assert_refused(gridray("fleet", "--scen", "-", stdin=BAY), "both")

    @needs_shared
    def test_the_benchmark_maps(self):
        scenarios = sorted((SHARED / "maps" / "fleet").glob("*-random-1.scen"))
        self.assertTrue(scenarios)
        for scenario in scenarios:
            with self.subTest(scenario.name):
                rows = [line.split() for line in scenario.read_text().splitlines()[1:301]]
                trips = [((int(r[4]), int(r[5])), (int(r[6]), int(r[7]))) for r in rows]
                world = scenario.with_name(rows[0][1])
                result = gridray("fleet", world, "--scen", scenario, "--agents", 300, "--json")
                self.assert_legal(result, world.read_text().splitlines()[4:], trips)

    @needs_shared
    def test_points_on_a_robot_map_are_in_metres(self):
        result = gridray("fleet", SHARED / "maps" / "ros" / "depot.yaml", "--scen", "-", "--json",
                         stdin="3.01,3.01,3.11,3.01")
        self.assert_fields(result, YES, sum_of_costs=2)
        self.assertAlmostEqual(result.json["paths"][0][0][0], 3.01, delta=0.05)


class Files(FleetTest):
    def test_as_people_save_them(self):
        expected = self.fleet("...\n...\n", "0,1,2,0\n2,0,1,1\n")
        self.assertEqual(expected.status, YES)
        for text in ["\ufeffstart_x,start_y,goal_x,goal_y\r\n0,1,2,0\r\n\r\n2,0,1,1",
                     "sep=;\nsx;sy;gx;gy\n0;1;2;0\n2;0;1;1\n;;;\n",
                     "0\t1\t2\t0\n2\t0\t1\t1\n",
                     "0 1  2 0\n2 0  1 1\n",
                     "0,1 2,0\n2,0 1,1\n",
                     "0.0, 1.0, 2.0, 0.0,\n2, 0, 1, 1,\n",
                     ",x1,y1,x2,y2\n0,0,1,2,0\n1,2,0,1,1\n",
                     "\tx1\ty1\tx2\ty2\n0\t0\t1\t2\t0\n1\t2\t0\t1\t1\n",
                     'name,Goal X,Goal Y,Start X,Start Y\n"a, b",2,0,0,1\nc,1,1,2,0\n',
                     '"start_row","start_col","goal_row","goal_col"\n1,0,0,2\n0,2,1,1\n',
                     'goal,start\n"(2, 0)","(0, 1)"\n"(1, 1)","(2, 0)"\n',
                     "# sy,sx,gy,gx\n1,0,0,2\n# the second\n0,2,1,1\n",
                     "Night shift 2\n0,1,2,0\n2,0,1,1\n",
                     "Robots,,,\nsx,sy,gx,gy\n0,1,2,0\n2,0,1,1\n",
                     "```\n0,1,2,0\n2,0,1,1\n```\n",
                     "version 1\n0\ta.map\t3\t2\t0\t1\t2\t0\t3\n0\ta.map\t3\t2\t2\t0\t1\t1\t2\n",
                     "0 a.map 3 2 0 1 2 0 3\n0 a.map 3 2 2 0 1 1 2\n"]:
            with self.subTest(text):
                self.assert_answer(self.fleet("...\n...\n", text), YES, expected.out)

    def test_faults_name_their_row(self):
        for text, cause in [("0,0,2,0\n\n0,0,1,0", ":3:1: row 2 has the same start as row 1"),
                            ("sx,sy,gx,gy\n0,0,2,0\n1,0,2,0", ":3:1: row 2 has the same goal"),
                            ("0,0,2,0\n0,1,1,0", ":2:1: row 2 has its start in a wall"),
                            ("version 1\n0 m 3 2 0 0 2 1 3", ":2:1: row 1 has its goal in a wall"),
                            ("0,0,3,0", ":1:5: 3,0 is off the map"),
                            ("0,0,1.5,0", ":1:5: expected a whole number"),
                            ("0,0,,0", ":1:5: expected a whole number"),
                            ("O,0,2,0\n1,0,0,0", ":1:1: expected a whole number"),
                            ("0,0,2,0\n1,0,0", ":2:1: expected 4 fields"),
                            ("7,0,0,2,0", ":1:1: expected 4 fields"),
                            ("a,b,c,d\n0,0,2,0", ":1:1: cannot tell which column"),
                            ("robot,0,0\n0,0,2,0", ":1:1: cannot tell which column"),
                            ("", "no starts and goals")]:
            with self.subTest(text):
                self.assert_refused(self.fleet(BAY, text), cause)

    def test_agents_takes_the_first_rows(self):
        self.assert_fields(self.fleet(BAY, "0,0,2,0\n0,0,1,0", "--agents", 1, "--json"), YES,
                           sum_of_costs=2)
        self.assert_refused(self.fleet(BAY, SWAP, "--agents", 3), "only 2")


class Limits(FleetTest):
    def setUp(self):
        self.rows, self.trips = crowd()
        self.files = "\n".join(self.rows), as_csv(self.trips)

    def test_a_limit_before_the_first_plan(self):
        self.assert_fields(self.fleet(*self.files, "--max-work", 5, "--json"), LIMIT,
                           status="limit", paths=[])

    def test_a_limit_after_it_gives_the_best_plan(self):
        first = self.fleet(*self.files, "--json").json
        results = [self.fleet(*self.files, "--improve", 1e6, "--max-work", 300000, "--threads",
                              threads, "--json") for threads in (1, 3)]
        self.assert_legal(results[0], self.rows, self.trips)
        self.assertEqual(results[0].json["paths"], results[1].json["paths"])
        self.assertLess(results[0].json["sum_of_costs"], first["sum_of_costs"])
        self.assert_legal(self.fleet(*self.files, "--improve", 0.05, "--json"), self.rows,
                          self.trips)

    @unittest.skipUnless(os.path.isdir("/proc/self/task"), "needs /proc")
    def test_ctrl_c_gives_the_best_plan(self):
        with subprocess.Popen(
                [PROGRAM, "fleet", self.write_file("map.txt", self.files[0]), "--scen",
                 self.write_file("trips.csv", self.files[1]), "--improve", str(HANG_SECONDS),
                 "--threads", "2", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
            # The first plan takes a small part of this much processor time, which is in ticks.
            while run.poll() is None and ticks_of(run.pid) < 30:
                time.sleep(0.02)
            run.send_signal(signal.SIGINT)
            out, err = run.communicate()
        self.assert_legal(Result(run.returncode, out, err), self.rows, self.trips)
        self.assertIn("best plan so far", err)


def ticks_of(pid):
    with open(f"/proc/{pid}/stat", encoding="utf-8") as stat:
        return int(stat.read().rpartition(")")[2].split()[11])


class Animation(FleetTest):
    def test_each_traveller_is_where_the_plan_has_it(self):
        rows, trips = crowd(6, 12)
        arguments = "\n".join(rows), as_csv(trips), "--wrap", "x"
        plan = self.fleet(*arguments, "--json").json
        picture = ElementTree.fromstring(self.fleet(*arguments, "-o", "-").out)
        travellers = picture.find(f"{SVG}g[@class='travellers']")
        self.assertEqual(len(travellers), len(trips))
        for traveller, path in zip(travellers, plan["paths"]):
            motion = traveller.find(f"{SVG}animateTransform")
            if len(path) == 1:
                self.assertIsNone(motion)
                continue
            times = [float(key) for key in motion.get("keyTimes").split(";")]
            places = [complex(*map(int, key.split())) for key in motion.get("values").split(";")]
            self.assertEqual((times, times[0], times[-1]), (sorted(times), 0, 1))
            self.assertEqual(len(times), len(places))
            for moment, (x, y) in enumerate(path):
                now = (moment + 2) / (plan["makespan"] + 4)
                key = max(i for i, begins in enumerate(times) if begins <= now)
                share = (now - times[key]) / (times[key + 1] - times[key])
                place = places[key] + (places[key + 1] - places[key]) * share
                self.assertAlmostEqual(place, complex(x * 100 + 50, y * 100 + 50), delta=1)

    def test_the_file(self):
        target = self.write_file("plan.svg", "")
        self.assertEqual(self.fleet(BAY, SWAP, "-o", target).out, self.fleet(BAY, SWAP).out)
        self.assertEqual(target.read_text(), self.fleet(BAY, SWAP, "-o", "-").out)
        self.assert_refused(self.fleet(BAY, SWAP, "-o", target.with_suffix(".png")), ".svg")


if __name__ == "__main__":
    main()
