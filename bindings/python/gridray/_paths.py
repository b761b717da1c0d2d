"""The paths that searches give. Each stays as it was found, whatever becomes of the map."""

from __future__ import annotations

import dataclasses

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Cells, cells_of, pack_points
from ._picture import Drawable, Scene


class Path(Drawable):
    """A path from cell to cell.

    Attributes:
        cost: What it costs, with the costs of its ends.
        length: The distance that it covers, in cells. Links add nothing.
        cells: An N×2 array of rows and columns from start to goal, so that
            `costs[tuple(path.cells.T)]` has the cost of each.
        complete: False if it only gets as near as it can to a goal that is out of reach.
    """

    __slots__ = ("_ground", "_hops", "_smooth", "_turns", "cells", "complete", "cost", "length")

    def __init__(self, ground: Scene, found: _core._Route, smooth: bool) -> None:
        miss, self.cost, self.length, cells, self._turns, self._hops = found
        self.cells: Cells = cells_of(cells)
        self.complete = not miss
        self._ground = ground
        self._smooth = smooth

    @property
    def turns(self) -> Cells:
        """Its ends, the cells where it turns, and both ends of each hop."""
        return cells_of(self._turns)

    @property
    def hops(self) -> list[int]:
        """The indices of the `turns` that it gets to by a link, a wrapping edge or an escape."""
        return [turn for turn, is_hop in enumerate(self._hops or ()) if is_hop]

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        start, end = (tuple(cell) for cell in self.cells[[0, -1]].tolist())
        return f"<Path from {start} to {end}: cost {self.cost:g}, {len(self)} cells>"

    def _scene(self) -> Scene:
        points = self.turns if self._smooth else self.cells
        return dataclasses.replace(self._ground, path=pack_points(points, "the path"))


@dataclasses.dataclass(frozen=True, eq=False)
class AnyAnglePath(Drawable):
    """A shortest path in the plane.

    `turns` is an N×2 array of its ends and the corners where it turns. The centre of a cell is at
    its row and column, so a corner is at halves. The rest is as in `Path`.
    """

    cost: float
    length: float
    turns: NDArray[np.float64]
    complete: bool
    _ground: Scene = dataclasses.field(repr=False)

    def _scene(self) -> Scene:
        return dataclasses.replace(self._ground, line=self.turns[:, ::-1].tobytes())
