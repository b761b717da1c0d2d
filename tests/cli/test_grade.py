"""`solve --grade`: what the model player meets, and how it ranks real puzzle cards."""

import re
from statistics import mean

from harness import NO, ROOT, SHARED, CliTest, gridray, main, needs_shared


def grade(level):
    return gridray("solve", "--grade", "--json", stdin=level).json


def rank_correlation(values):
    """Spearman's, between the values and their order. Ties share a rank."""
    middle = (len(values) - 1) / 2
    order = [place - middle for place in range(len(values))]
    ranks = [sorted(values).index(value) + (values.count(value) - 1) / 2 - middle
             for value in values]
    spread = sum(place**2 for place in order) * sum(rank**2 for rank in ranks)
    return sum(place * rank for place, rank in zip(order, ranks)) / spread**0.5


class Measures(CliTest):
    def test_moves_whose_rivals_fail_at_once_are_forced(self):
        self.assertEqual(
            grade(">.?.\n..?*\n")["measures"],
            {"wrong_turns": 0, "look_ahead": 0, "forced_moves": 2, "moves": 2, "exact": True})

    def test_a_move_that_leads_on_to_another_choice_is_a_wrong_turn(self):
        self.assertEqual(
            grade("..?.\n>.?.\n..?*\n")["measures"],
            {"wrong_turns": 1, "look_ahead": 1, "forced_moves": 1, "moves": 2, "exact": True})

    def test_what_one_click_wins_is_easy(self):
        found = grade(gridray("generate", "--id", "g1-turn-9x9-d5-1clcpqldzs").out)
        self.assertEqual((found["difficulty"], found["measures"]["moves"]), (1, 1))
        self.assertGreaterEqual(found["measures"]["wrong_turns"], 100)

    def test_a_level_with_no_solution_has_no_grade(self):
        self.assertEqual(gridray("solve", "--grade", stdin=">?\n*.\n").status, NO)


@needs_shared
class Cards(CliTest):
    def test_the_printed_groups_rise_as_the_manual_says(self):
        files = {int(re.sub(r"\D", "", file.stem)): file
                 for file in (SHARED / "levels").glob("*cards/card*.txt")}
        grades = {number: grade(files[number].read_text())
                  for number in sorted(files) if number <= 60}
        groups = [[found for number, found in grades.items() if first <= number < first + 15]
                  for first in range(1, 61, 15)]
        difficulties = [mean(found["difficulty"] for found in group) for group in groups]
        self.assertEqual(difficulties, sorted(set(difficulties)))
        self.assertGreaterEqual(difficulties[3], difficulties[2] + 1)

        manual = (ROOT / "docs" / "generate.md").read_text(encoding="utf-8")
        correlation = rank_correlation([found["score"] for found in grades.values()])
        self.assertIn(f"**{correlation:.2f}**", manual)
        for group in groups:
            self.assertIn(f"| {mean(found['score'] for found in group):.2f} |", manual)


if __name__ == "__main__":
    main()
