"""The Moving AI benchmarks, against their published lengths."""

from harness import NO, SHARED, YES, CliTest, gridray, main, needs_shared

MAPS = SHARED / "maps"


def published_lengths(scenario):
    """None stands for no path."""
    rows = [line.split() for line in scenario.read_text().splitlines()[1:] if line.strip()]
    return [
        None if float(row[8]) == 0 and row[4:6] != row[6:8] else float(row[8]) for row in rows
    ]


def matches(cost, length):
    if cost is None or length is None:
        return cost is length
    return abs(cost - length) <= max(0.01, length * 1e-5)


@needs_shared
class MovingAi(CliTest):
    def check_scenario(self, map_path, scenario, *options, mismatches=0):
        """Compares the costs here too, so as not to rely on the program's own verdict."""
        lengths = published_lengths(scenario)
        result = gridray("route", map_path, "--scen", scenario, "--json", *options)
        status = NO if mismatches else YES
        self.assert_fields(result, status, queries=len(lengths), mismatches=mismatches)
        costs = result.json["costs"]
        self.assertEqual(sum(map(matches, costs, lengths)), len(lengths) - mismatches)
        return costs

    def test_every_row_of_every_scenario(self):
        scenarios = sorted((MAPS / "movingai").glob("*.map.scen"))
        self.assertTrue(scenarios)
        for scenario in scenarios:
            with self.subTest(scenario.name):
                self.check_scenario(scenario.with_suffix(""), scenario)

    def test_costs_do_not_depend_on_threads_or_preparation(self):
        paths = MAPS / "movingai" / "den520d.map", MAPS / "movingai" / "den520d.map.scen"
        alone = self.check_scenario(*paths, "--threads", 1)
        self.assertEqual(self.check_scenario(*paths, "--threads", 3), alone)
        self.assertEqual(self.check_scenario(*paths, "--prepare"), alone)

    def test_quirks_of_the_format(self):
        for map_name, scenario_name, mismatches in (
            ("lak203d.map", "lak203d.map.scen", 0),
            ("random-32-32-20.map", "random-32-32-20-random-1.scen", 0),
            ("battleground.map", "battleground.map.scen", 62),
        ):
            with self.subTest(scenario_name):
                paths = MAPS / "quirks" / map_name, MAPS / "quirks" / scenario_name
                self.check_scenario(*paths, mismatches=mismatches)


if __name__ == "__main__":
    main()
