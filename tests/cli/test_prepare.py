"""`prepare`, and `route --tables`."""

import subprocess

from harness import LIMIT, SHARED, YES, CliTest, gridray, main, needs_shared

LEVEL = """\
S...X.......
.XX.X..X....
..X....XX...
..X.X...XX..
....X....X..
XXX.XXXX....
.......X..G.
............
"""

RULES = [
    "", "--moves 4", "--corners none --metric octile", "--layout hex-odd-r", "--wrap xy",
    "--link 0,0,11,0,2", "--forbid 0,0,1,0", "--footprint 1x2", "--radius 0.5", "--turn-cost 2",
    "--clearance 3,2",
]


class Prepare(CliTest):
    def setUp(self):
        self.level = self.write_file("level.txt", LEVEL)
        self.tables = self.level.with_name("level.tables")

    def prepare(self, *options):
        self.assert_answer(gridray("prepare", self.level, "-o", self.tables, *options), YES, "")

    def route(self, *options):
        return gridray("route", self.level, "--tables", self.tables, *options)

    def test_every_rule_gives_the_cost_that_it_gives_without_tables(self):
        for level in (LEVEL, "terrain: ~=3\n" + LEVEL.replace("....\n", ".~~.\n")):
            self.level.write_text(level)
            for rules in map(str.split, RULES):
                with self.subTest(level=level, rules=rules):
                    self.prepare(*rules)
                    plain = gridray("route", self.level, "--json", *rules)
                    self.assert_fields(self.route("--json", *rules), plain.status,
                                       cost=plain.json["cost"])

    def test_other_rules_and_other_maps_are_refused(self):
        self.prepare()
        for rules in RULES[1:]:
            with self.subTest(rules):
                self.assert_refused(self.route(*rules.split()), "level.tables: the tables are for")
        self.level.write_text(LEVEL.replace(".", "X", 1))
        self.assert_refused(self.route(), "another map")

    def test_the_ends_are_no_part_of_the_map(self):
        self.prepare()
        self.level.write_text(LEVEL.replace("S...", "...S").replace("\n", "\r\n"))
        self.assertEqual(self.route().status, YES)

    def test_damaged_files_are_refused(self):
        self.prepare()
        whole = self.tables.read_bytes()
        for data, cause in [(whole[:-1], "cut short"), (whole + b"\n", "damaged"),
                            (b"", "not tables"), (LEVEL.encode(), "not tables"),
                            (whole.replace(b"\r\n", b"\n"), "not tables")]:
            self.tables.write_bytes(data)
            self.assert_refused(self.route(), cause)
        self.tables.unlink()
        self.assert_refused(self.route(), "level.tables")

    def test_pipes_carry_the_same_bytes(self):
        result = gridray("prepare", "--json", "-o", self.tables, "--threads", 3, stdin=LEVEL)
        self.assert_fields(result, YES, status="saved", bytes=self.tables.stat().st_size)
        printed = self.level.with_name("printed")
        with printed.open("wb") as out:
            gridray("prepare", self.level, "-o", "-", "--threads", 1, stdout=out)
        self.assertEqual(printed.read_bytes(), self.tables.read_bytes())
        result = gridray("route", self.level, "--tables", "-", stdin=printed.read_bytes(),
                         stdout=subprocess.DEVNULL)
        self.assertEqual(result.status, YES, result.err)

    def test_a_stopped_build_leaves_the_older_file(self):
        self.tables.write_text("older")
        result = gridray("prepare", self.level, "-o", self.tables, "--max-work", 1, "--json")
        self.assert_fields(result, LIMIT, status="limit")
        self.assertEqual(self.tables.read_text(), "older")

    def test_bad_usage_is_named(self):
        self.assert_refused(gridray("prepare", self.level), "-o FILE")
        self.assert_refused(gridray("prepare", self.level, "-o", self.level), "the map itself")
        self.assertEqual(self.level.read_text(), LEVEL)
        self.assert_refused(gridray("prepare", self.level, "-o", "-", "--json"), "--json")
        self.assert_refused(self.route("--prepare"), "--prepare")
        self.assert_refused(gridray("route", "--tables", "-", stdin=LEVEL), "standard input")
        self.assert_refused(gridray("prepare", self.level, "-o", self.tables, "--any-angle",
                                    "--layout", "hex-odd-r"), "any angle")

    @needs_shared
    def test_a_published_scenario(self):
        self.level = SHARED / "maps" / "movingai" / "den520d.map"
        self.prepare()
        self.assert_fields(self.route("--scen", f"{self.level}.scen", "--json"), YES, mismatches=0)


if __name__ == "__main__":
    main()
