"""Tracing: do the beams light every target?"""

from __future__ import annotations

import dataclasses
import functools
from typing import NamedTuple

from . import _core
from ._arrays import Cells, Point, cells_of, pack_point
from ._board import Board, BoardLike, as_board
from ._errors import choose, limits, with_indices
from ._picture import Drawable, Scene
from ._query import DIRECTIONS, Direction

_ENDINGS = ("", "onward", "portal", "edge", "piece", "target", "loop", "join")
_FAULTS = ("target-count", "dark", "marked", "mine", "leak", "unplaced", "untouched")
_ENDS = ("edge", "piece", "target", "loop")
_FINDINGS = dict(enumerate(_FAULTS, 1)) | dict(enumerate(_ENDS, 32))


class Beam(NamedTuple):
    """A straight stretch of a beam, from one piece to the next."""

    start: tuple[int, int]
    end: tuple[int, int]
    direction: Direction
    emitter: tuple[int, int]
    follows: int | None
    """The index of the stretch before it."""
    ending: str
    """`onward`, `portal`, `edge`, `piece`, `target`, `loop` or `join`."""


class Finding(NamedTuple):
    """One fact about a lost level: a fault, or where a beam ends."""

    kind: str
    at: tuple[int, int] | None
    source: tuple[int, int] | None
    """For an end, the cell that the beam started in."""
    text: str


def _cell_or_none(cell: tuple[int, int]) -> tuple[int, int] | None:
    return None if cell == (-1, -1) else cell


class Trace(Drawable):
    """Where the beams go. It is true if the level is won.

    Attributes:
        result: Whether the level is won.
        targets: How many targets the board has.
        lit: How many of them are lit.
        cells: How many cells the beams enter.
        dark: The targets that are not lit, as an N×2 array.
        entry: The cell and direction of the added beam, or None.
    """

    def __init__(
        self,
        board: Board,
        entry: tuple[Point, Direction] | None,
        bounds: _core._Limits,
        game: _core.Handle | None = None,
    ) -> None:
        self.board = board
        self.entry = entry
        self._lit_board = dataclasses.replace(
            board._scene(),
            beams=True,
            entry=entry and pack_point(entry[0], "the entry"),
            direction=choose("the direction", entry[1], DIRECTIONS) if entry else 0,
        )
        # A game moves on, so its details cannot wait until they are asked for.
        found = self._run(game or board._board, game is not None, bounds)
        if game is not None:
            self._details = found
        self.result, self.targets, self.lit, self.cells = found[:4]
        self.dark: Cells = cells_of(found[4])

    def _run(self, subject: _core.Handle, in_detail: bool, bounds: _core._Limits) -> _core._Trace:
        scene = self._lit_board
        return _core.trace(subject, scene.entry, scene.direction, in_detail, bounds)

    @functools.cached_property
    def _details(self) -> _core._Trace:
        return self._run(self.board._board, True, None)

    @functools.cached_property
    def beams(self) -> list[Beam]:
        """The stretches, emitter by emitter, each after the one that it follows."""
        return [
            Beam(start, end, DIRECTIONS[way], source, None if before < 0 else before, _ENDINGS[how])
            for start, end, way, source, before, how in self._details[5]
        ]

    @functools.cached_property
    def findings(self) -> list[Finding]:
        """Why the level is lost: up to 20 faults of each kind, and then up to 20 ends."""
        return [
            Finding(_FINDINGS[kind], _cell_or_none(at), _cell_or_none(source), with_indices(text))
            for kind, at, source, text in self._details[6]
        ]

    def __bool__(self) -> bool:
        return self.result

    def __repr__(self) -> str:
        return f"<Trace: {'won' if self else 'lost'}, {self.lit} of {self.targets} targets lit>"

    def _scene(self) -> Scene:
        return self._lit_board


def trace(
    board: BoardLike,
    *,
    enter: tuple[Point, Direction] | None = None,
    time_limit: float | None = None,
    max_work: int | None = None,
) -> Trace:
    """Follows every beam. `enter`, such as `((0, 0), "right")`, adds one that enters that cell."""
    return Trace(as_board(board), enter, limits(time_limit, max_work))


def best_entry(
    board: BoardLike, *, time_limit: float | None = None, max_work: int | None = None
) -> Trace:
    """The trace of the beam from outside that enters the most cells."""
    level, bounds = as_board(board), limits(time_limit, max_work)
    at, direction = _core.best_entry(level._board, bounds)
    return Trace(level, (at, DIRECTIONS[direction]), bounds)
