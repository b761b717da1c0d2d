"""Boards: grids of pieces with their rules, as the text format holds them."""

from __future__ import annotations

import os
import pathlib
from typing import Literal, Self, TypeAlias, Unpack

from . import _core
from ._arrays import Cells, Point, Points, cells_of, pack_point, pack_point_on, pack_points
from ._files import FileName, Source, Text
from ._map import Map, MapOptions
from ._paths import Path
from ._picture import Drawable, Scene

BoardFormat: TypeAlias = Literal["board", "compact", "spaced"]


class Board(Drawable):
    """A level, or a maze. It never changes: each edit gives a new board. `str` gives its text."""

    def __init__(
        self,
        text: Text | os.PathLike[str],
        *,
        format: BoardFormat | None = None,
        legend: str | None = None,
    ) -> None:
        """Reads the board format, from text or from the file that a path object names."""
        self._adopt(
            Source.of(text).read_grid({"format": format, "legend": legend}, wants_map=False)
        )

    def _adopt(self, handle: _core.Handle) -> None:
        self._board = handle
        self.shape, self.name = _core.board_facts(handle)

    @classmethod
    def _of(cls, handle: _core.Handle) -> Self:
        board = cls.__new__(cls)
        board._adopt(handle)
        return board

    @classmethod
    def read(
        cls, file: FileName, *, format: BoardFormat | None = None, legend: str | None = None
    ) -> Self:
        """Reads a file."""
        return cls(pathlib.Path(file), format=format, legend=legend)

    def __getitem__(self, at: Point) -> str:
        """A cell as it is written, such as `/` or `T^!`."""
        return _core.board_cell(self._board, pack_point_on(self.shape, at, "the cell")) or ""

    __iter__ = None  # or Python would try board[0]

    def with_cell(self, at: Point, cell: str) -> Self:
        """Puts down any cell but a portal. A portal that it covers takes its twin along."""
        return self._of(_core.board_edited(self._board, pack_point(at, "at"), cell))

    def with_portals(self, one: Point, other: Point) -> Self:
        """Puts down a pair of portals."""
        ends = pack_point(one, "one") + pack_point(other, "other")
        return self._of(_core.board_edited(self._board, ends, None))

    def turned(self, at: Point) -> Self:
        """Turns a piece a quarter clockwise."""
        return self._of(_core.board_edited(self._board, pack_point(at, "at"), None))

    def resized(self, shape: tuple[int, int]) -> Self:
        """Cuts the board, or adds empty cells, at the right and the bottom."""
        return self._of(_core.board_resized(self._board, shape))

    @property
    def start(self) -> tuple[int, int]:
        """Its one `S`."""
        return _core.board_start(self._board)

    @property
    def goals(self) -> Cells:
        """Every `G`."""
        return cells_of(_core.board_goals(self._board))

    def to_map(self, **options: Unpack[MapOptions]) -> Map:
        """The map of its floor, terrain and portals."""
        return Map(_core.map_from_board(self._board), options)

    def route(self, **options: Unpack[MapOptions]) -> Path | None:
        """The cheapest path from `S` to any `G`, or None."""
        path = self.to_map(**options).route(self.start, self.goals)
        if path and not options.keys() & {"layout", "wrap"}:
            path._ground = self._scene()
        return path

    def with_path(self, cells: Points) -> str:
        """The grid alone, with `P` on the floor of these cells, as `gridray route` prints it."""
        return _core.board_write(self._board, pack_points(cells, "cells", self.shape))

    def __str__(self) -> str:
        return _core.board_write(self._board, None)

    def __repr__(self) -> str:
        return f"Board({str(self)!r})" if self._scene().is_small else f"<Board, shape {self.shape}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def _scene(self) -> Scene:
        return Scene(self._board, self.shape)


BoardLike: TypeAlias = Board | Text | os.PathLike[str]


def as_board(board: BoardLike) -> Board:
    return board if isinstance(board, Board) else Board(board)
