"""trace --beams."""

from harness import NO, YES, CliTest, gridray, main


def stretches(board, *options, status=YES):
    result = gridray("trace", "--beams", "--json", *options, stdin=board)
    assert result.status == status, result
    fields = "from", "to", "direction", "emitter", "follows", "end"
    return [tuple(beam[field] for field in fields) for beam in result.json["beams"]]


class Beams(CliTest):
    def test_a_won_board_with_a_portal(self):
        self.assertEqual(stretches(">1@.\n.1*/\n"), [
            ([0, 0], [1, 0], "right", [0, 0], None, "portal"),
            ([1, 1], [3, 1], "right", [0, 0], 0, "onward"),
            ([3, 1], [3, 0], "up", [0, 0], 1, "edge")])

    def test_a_stretch_that_enters_no_cell(self):
        self.assertEqual(stretches("<*\n", status=NO),
                         [([0, 0], [0, 0], "left", [0, 0], None, "edge")])

    def test_a_second_beam_joins_the_first(self):
        self.assertEqual([beam[-1] for beam in stretches(">|<\n")],
                         ["onward", "edge", "edge", "join"])

    def test_an_added_beam_may_loop(self):
        self.assertEqual([beam[-1] for beam in stretches("1.1\n", "--enter", "1,0,right")],
                         ["portal", "loop"])
        self.assertEqual(stretches("..\n", "--enter", "0,0,right"),
                         [([-1, 0], [1, 0], "right", [0, 0], None, "edge")])

    def test_as_text(self):
        self.assert_answer(gridray("trace", "--beams", stdin="> . T<\n"), YES,
                           "True\n  0,0 right to 2,0: target\n")


if __name__ == "__main__":
    main()
