"""Drafts that are easy for a person must be so for the solver, which also says what is wrong."""

from harness import CASES, NO, YES, CliTest, gridray, main

LEVELS = CASES / "solve"
# About a second's work, and what an argument without search may take.
SEARCH = "--max-work", 30_000_000
GLANCE = "--max-work", 5_000


def draft(headers, size=10, **cells):
    """An empty board with a beam from the left. A key such as at_3_4 names a cell."""
    rows = [["."] * size for _ in range(size)]
    rows[1][0] = ">"
    for key, cell in cells.items():
        _, x, y = key.split("_")
        rows[int(y)][int(x)] = cell
    return headers + "\n" + "".join(" ".join(row) + "\n" for row in rows)


class Drafts(CliTest):
    def assert_solved(self, level, *options):
        result = gridray("solve", "--json", *SEARCH, *options, stdin=level)
        self.assertEqual(result.status, YES, result.err)
        self.assertEqual(gridray("trace", stdin=result.json["board"]).status, YES)
        return result.json

    def test_levels_with_more_kinds_of_piece(self):
        levels = sorted(LEVELS.glob("won-*"))
        self.assertEqual(len(levels), 5)
        for path in levels:
            with self.subTest(path.name):
                self.assert_solved(path.read_text())

    def test_the_fewest_of_a_generous_stock(self):
        level = (LEVELS / "fewest-large-stock.txt").read_text()
        for stock in ("999", "any", "Any"):
            moves = self.assert_solved(level.replace("999", stock), "--fewest")["moves"]
            self.assertEqual(sum(move["cell"] in "/\\" for move in moves), 6)

    def test_hints_and_faults_with_any(self):
        level = self.write_file("level.txt", "place: any ?\n>..\n...\n*..\n")
        self.assert_answer(gridray("solve", "--hint", "--level", level, stdin=">.\\\n...\n*..\n"),
                           YES, "place / at 2,2\n")
        self.assert_refused(gridray("solve", stdin="place: any ?, 2 ?\n>.\n"), "twice")

    def test_a_thousand_parts(self):
        rooms = ">.\n#*\n##\n" * 1000
        self.assert_solved(rooms.replace(".", "?"), "--unique", "--fewest")
        self.assertEqual(self.assert_solved("place: 1000 ?\n" + rooms, "--count")["count"], 1)
        self.assert_answer(gridray("solve", *SEARCH, stdin="place: 999 ?\n" + rooms),
                           NO, "no solution\n")

    def test_a_hard_part_hides_no_impossible_one(self):
        hard = (LEVELS / "won-no-leaks.txt").read_text().split("\n", 2)[2]
        rooms = ["@ " * 32, "> ? * @" + " @" * 28, "@ * @ @" + " @" * 28]
        level = "place: 10 ?\n" + hard.replace("T>", ". ") + "\n".join(rooms)
        self.assertEqual(gridray("solve", "--max-work", 100_000, stdin=level).status, NO)


class Reasons(CliTest):
    def assert_reason(self, level, kind, cells, limit=GLANCE):
        result = gridray("solve", "--json", *limit, stdin=level)
        self.assert_fields(result, NO, status="unsolvable")
        self.assertEqual((result.json["reason"]["kind"], result.json["reason"]["cells"]),
                         (kind, cells))

    def test_the_reason_goes_to_stderr(self):
        result = gridray("solve", LEVELS / "none-two-ends.txt")
        self.assert_answer(result, NO, "no solution\n")
        self.assertIn("2 targets each end a beam (see 7,6 and 3,7), and there is 1 beam",
                      result.err)

    def test_targets_that_end_a_beam(self):
        self.assert_reason((LEVELS / "none-two-corners.txt").read_text(), "ends", [[7, 0], [7, 7]])
        self.assert_reason((LEVELS / "none-three-corners.txt").read_text(), "ends",
                           [[7, 0], [0, 7], [7, 7]])
        for cell in ("T?", "Hv", "T<"):
            for headers in ("place: 99 ?", "place: 9 ?, 2 A?", "place: 9 ?\ntargets: 2"):
                self.assert_reason(draft(headers, at_4_4=cell, at_7_7=cell), "ends",
                                   [[4, 4], [7, 7]])
        self.assert_reason(draft("place: 9 ?, 2 T?\nrules: all-used"), "ends", [])

    def test_a_beam_in_another_room_is_no_help(self):
        room = "@ " * 10 + "\n" + "> . . . . . . . . .\n"
        for headers in ("place: 12 ?", "place: 12 ?, 1 A?\ntargets: 2"):
            self.assert_reason(draft(headers, at_4_4="T<", at_7_7="T^") + room, "ends",
                               [[4, 4], [7, 7]])

    def test_four_ends_of_two_half_mirrors(self):
        corners = dict(at_0_0="*", at_9_0="*", at_0_9="*", at_9_9="*")
        self.assert_reason(draft("place: 12 ?, 2 B?", **corners), "ends",
                           [[0, 0], [9, 0], [0, 9], [9, 9]])

    def test_two_rooms_with_one_door_each(self):
        walls = {f"at_5_{y}": "@" for y in range(10) if y not in (2, 7)}
        walls.update({f"at_{x}_5": "@" for x in range(5, 10)})
        self.assert_reason(draft("place: 12 ?", at_8_1="*", at_8_8="*", **walls), "ends",
                           [[8, 1], [8, 8]])

    def test_a_beam_with_nowhere_to_end(self):
        self.assert_reason(draft("place: 12 ?\nrules: no-leaks", at_4_4="*"), "ends", [])

    def test_a_target_out_of_reach(self):
        self.assert_reason(draft("place: 12 ?", at_9_9="T>"), "reach", [[9, 9]])

    def test_too_small_a_stock(self):
        self.assert_reason(draft("place: 2 ?", at_3_3="*", at_5_5="*", at_7_7="*"), "stock",
                           [[3, 3], [5, 5], [7, 7]])

    def test_a_mine_in_the_way(self):
        self.assert_reason(draft("place: 12 ?", at_1_1="!"), "rules", [[0, 1]])

    def test_targets_that_exclude_each_other(self):
        level = draft("place: 1 ?", at_2_1="*", at_4_5="*", at_7_1="*")
        self.assert_reason(level, "targets", [[7, 1], [4, 5]], SEARCH)


if __name__ == "__main__":
    main()
