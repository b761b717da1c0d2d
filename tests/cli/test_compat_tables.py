"""Tables of each version that `gridray prepare` has saved still load, and give the right costs."""

from harness import ROOT, YES, CliTest, gridray, main

TABLES = ROOT / "tests" / "compat" / "tables"

# A file, and the options that it was prepared with.
FILES = [
    ("labels.tables", "--corners none --metric octile"),
    ("labels.tables", "--corners none --metric octile --any-angle"),
    ("jumps.tables", "--moves 4 --link 0,0,11,0,2"),
    ("turns.tables", "--turn-cost 2"),
]
GOALS = ["10,6", "0,7", "11,0", "5,1", "8,4"]


class SavedTables(CliTest):
    def test_each_gives_the_costs_of_a_search(self):
        for name, rules in FILES:
            for goal in GOALS:
                with self.subTest(name, goal=goal):
                    query = ["route", TABLES / "level.txt", "--json", "--to", goal, *rules.split()]
                    result = gridray(*query, "--tables", TABLES / name)
                    self.assert_fields(result, YES, cost=gridray(*query).json["cost"])


if __name__ == "__main__":
    main()
