"""Boards, tracing, solving and playing."""

import pickle

import pytest

import gridray
from gridray import Board, InputError

LEVEL = "place: 1 ?\n>..\n..*\n"


def test_a_board_is_a_value():
    board = Board("name: café\n>./\n..*\n")
    assert (board.shape, board.name, board[1, 2]) == ((2, 3), "café", "*")
    assert str(board.turned((0, 2))) == "name: café\n>.\\\n..*\n"
    assert board.with_cell((1, 0), "@")[1, 0] == "@" != board[1, 0]
    assert board.with_portals((0, 1), (1, 1))[1, 1] == "1"
    assert board.resized((3, 5)).shape == (3, 5)
    assert {pickle.loads(pickle.dumps(board))} == {board} != {board.turned((0, 2))}
    with pytest.raises(InputError, match="off the map"):
        board[2, 0]
    with pytest.raises(InputError) as raised:
        Board(">..\n.§.\n")
    assert (raised.value.line, raised.value.column) == (2, 2)
    assert pickle.loads(pickle.dumps(raised.value)).line == 2


def test_trace():
    assert gridray.trace("> 1 @ 1 *").result is True
    lost = gridray.trace(">.\\*\n..@.\n")
    assert (bool(lost), lost.targets, lost.lit, lost.dark.tolist()) == (False, 1, 0, [[0, 3]])
    assert lost.findings == [
        ("dark", (0, 3), None, "the target at (0, 3) is dark"),
        ("piece", (1, 2), (0, 0), "the beam from (0, 0) stops at the wall at (1, 2)"),
    ]
    assert lost.beams == [
        ((0, 0), (0, 2), "right", (0, 0), None, "onward"),
        ((0, 2), (1, 2), "down", (0, 0), 0, "piece"),
    ]


def test_entries():
    assert gridray.trace("..\\\n...\n", enter=((0, 1), "right")).cells == 3
    best = gridray.best_entry("..\\\n...\n")
    assert (best.entry, best.cells) == (((0, 0), "right"), 4)


def test_solve():
    answer = gridray.solve(LEVEL, unique=True)
    assert (answer.solved, answer.count, answer.exact) == (True, 1, True)
    assert [(move.at, move.cell, move.placed) for move in answer.moves] == [((0, 2), "\\", True)]
    assert gridray.trace(answer.board)
    several = LEVEL.replace("1 ?", "2 ?")
    first, second = gridray.solve(several, unique=True).solutions
    assert first.board != second.board
    assert len(gridray.solve(several, fewest=True).moves) == 1


def test_the_count_is_the_tool_s(tool):
    level = "place: 3 ?\n>...\n....\n...*\n"
    assert gridray.solve(level, count=True).count == int(tool("solve", "--count", stdin=level)) > 2


def test_why_there_is_no_solution():
    answer = gridray.solve("place: 9 ?\n...*\n>...\n...*\n")
    assert (bool(answer), answer.board, answer.reason.kind) == (False, None, "ends")
    assert answer.reason.cells.tolist() == [[0, 3], [2, 3]]
    assert "(0, 3) and (2, 3)" in answer.reason.text


def test_a_limit_keeps_what_was_found():
    with pytest.raises(gridray.LimitError) as raised:
        gridray.solve(Board("place: 20 ?\n>.\n.*").resized((9, 9)), count=True, max_work=20_000)
    assert raised.value.partial.count > 0
    assert not raised.value.partial.exact


def test_a_game():
    game = gridray.Game(LEVEL)
    before = game.trace()
    assert (game.stock, game.hint().move.at, game.undo()) == ([("?", 1)], (0, 2), False)
    assert game.click((0, 1))
    assert game.hint().undo
    assert game.take_back((0, 1))
    while game.hint():
        assert game.click((0, 2))
    assert game.trace()
    assert (game.stock, game.unset, len(before.beams)) == ([("?", 0)], 0, 1)
    moves = game.moves
    assert game.undo()
    assert game.moves == moves - 1
    with pytest.raises(InputError, match="no solution"):
        gridray.hint(">@*")
