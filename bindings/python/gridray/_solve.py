"""Solving: how must the pieces be turned or placed?"""

from __future__ import annotations

import dataclasses
import os
from typing import NamedTuple

from . import _core
from ._arrays import Cells, cells_of
from ._board import Board, BoardLike, as_board
from ._errors import InputError, LimitError, Progress, limits, with_indices
from ._files import Source, Text
from ._picture import Drawable, Scene

_YES, _LIMIT = 0, 3
_COUNT, _UNIQUE, _FEWEST, _SPARE, _EXPLAIN = 1, 2, 4, 8, 16
_REASONS = ("", "reach", "ends", "stock", "targets", "rules")


class Move(NamedTuple):
    """What a solution does with one piece."""

    at: tuple[int, int]
    cell: str
    """The cell after the move, such as `/`."""
    clicks: int
    """Clockwise quarter turns from the piece's first facing."""
    placed: bool
    """Whether the piece comes from the stock."""
    shape: int
    """The ball format's number for a triangle, 1 to 4; 0 for any other piece."""


class Solution(NamedTuple):
    """The moves in reading order, and the board with those made. A ball case has no board."""

    moves: list[Move]
    board: Board | None


class Reason(NamedTuple):
    """Why a level has no solution, and the cells that this is about."""

    kind: str
    text: str
    cells: Cells


class Hint(NamedTuple):
    """A move to make; or if `undo`, one to take back, whose cell is what goes back there."""

    move: Move
    undo: bool


@dataclasses.dataclass(frozen=True, eq=False)
class Answer(Drawable):
    """What `solve` found. It is true if there is a solution.

    Attributes:
        solutions: None or one; under `unique`, also a second if there is one.
        count: How many solutions were found.
        exact: Whether that is all of them.
        reason: Why there is none, if a short reason is known.
    """

    solutions: list[Solution]
    count: int
    exact: bool
    reason: Reason | None
    _level: Board | BallCase = dataclasses.field(repr=False)

    @property
    def solved(self) -> bool:
        """Whether there is a solution."""
        return self.count > 0

    @property
    def board(self) -> Board | None:
        """The solved board, or None."""
        return self.solutions[0].board if self.solutions else None

    @property
    def moves(self) -> list[Move]:
        """Those of the first solution."""
        return self.solutions[0].moves if self.solutions else []

    def __bool__(self) -> bool:
        return self.solved

    def _scene(self) -> Scene:
        board = self.board or self._level
        if isinstance(board, BallCase):
            board = board.to_board()
            for move in self.moves:
                board = board.with_cell(move.at, move.cell)
        return dataclasses.replace(board._scene(), beams=self.solved)


@dataclasses.dataclass(frozen=True, eq=False)
class BallCase:
    """One case of a file in the ball format. It takes memory by triangles, not by board size."""

    index: int
    _ball: _core.Handle = dataclasses.field(repr=False)

    def to_board(self) -> Board:
        """The same level as a board."""
        return Board._of(_core.ball_board(self._ball, self.index))


def ball_cases(content: Text | os.PathLike[str]) -> list[BallCase]:
    """Reads the ball format, from text or from the file that a path object names."""
    with Source.of(content).blamed() as data:
        ball, count = _core.read_ball(data)
    return [BallCase(index, ball) for index in range(count)]


def _answer_of(found: _core._Solving, level: Board | BallCase) -> Answer:
    outcome, count, exact, solutions, reason, text, cells = found
    answer = Answer(
        [
            Solution([Move(*move) for move in moves], board and Board._of(board))
            for moves, board in solutions
        ],
        count,
        exact,
        Reason(_REASONS[reason], with_indices(text), cells_of(cells)) if reason else None,
        level,
    )
    if outcome == _LIMIT:
        error = LimitError()
        error.partial = answer
        raise error
    return answer


def solve(
    level: BoardLike | BallCase,
    *,
    count: bool = False,
    unique: bool = False,
    fewest: bool = False,
    spare: bool = False,
    explain: bool = False,
    time_limit: float | None = None,
    max_work: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """Turns and places pieces so that the level is won.

    Args:
        level: A board or its text, or a case of the ball format.
        count: Count all solutions.
        unique: Look for a second solution, so that a `count` of 1 proves the first unique.
        fewest: Place the fewest pieces, and then make the fewest clicks.
        spare: Drop the rule `all-used`.
        explain: If there is no solution, search a little for a reason.
        time_limit: In seconds. The `LimitError` has what was found by then.
        max_work: The same, in steps of a search.
        progress: Called now and then with the steps so far.
    """
    wishes = {_COUNT: count, _UNIQUE: unique, _FEWEST: fewest, _SPARE: spare, _EXPLAIN: explain}
    flags = sum(flag for flag, wanted in wishes.items() if wanted)
    bounds = limits(time_limit, max_work, progress)
    if isinstance(level, BallCase):
        return _answer_of(_core.solve(level._ball, level.index, flags, bounds), level)
    board = as_board(level)
    return _answer_of(_core.solve(board._board, 0, flags, bounds), board)


def hint(
    board: BoardLike,
    level: BoardLike | None = None,
    *,
    time_limit: float | None = None,
    max_work: int | None = None,
) -> Hint | None:
    """The next move on a part-played board, or None if it is won.

    `level` is the board before play. A level with no solution is an `InputError`.
    """
    played = as_board(board)
    original = None if level is None else as_board(level)._board
    found = _core.hint(played._board, original, limits(time_limit, max_work))
    moves = _answer_of(found, played).moves
    if not moves and found[0] != _YES:
        raise InputError("the level has no solution, whatever is undone")
    return Hint(moves[0], undo=found[0] != _YES) if moves else None
