"""The paths that searches give. Each stays as it was found, whatever becomes of the map."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Cells, cells_of, pack_points
from ._errors import Error
from ._picture import Drawable, Scene


class _OnAMap(Drawable):
    """A pickle of it leaves the map behind, so that another process can return a path."""

    _ground: Scene | None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_ground": None}

    def _on_ground(self, path: bytes | None = None, line: bytes | None = None) -> Scene:
        if self._ground is None:
            raise Error("a path that was copied or pickled has no map to be drawn on")
        return dataclasses.replace(self._ground, path=path, line=line)

    def _repr_svg_(self) -> str | None:
        return super()._repr_svg_() if self._ground else None

    def _repr_png_(self) -> bytes | None:
        return super()._repr_png_() if self._ground else None


class Path(_OnAMap):
    """A path from cell to cell.

    Attributes:
        cost: What it costs, with the costs of its ends.
        length: The distance that it covers, in cells. Links add nothing.
        cells: An N×2 array of rows and columns from start to goal, so that
            `costs[tuple(path.cells.T)]` has the cost of each.
        complete: False if it only gets as near as it can to a goal that is out of reach.
    """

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

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((row, column) for row, column in self.cells.tolist())

    def __repr__(self) -> str:
        start, end = (tuple(cell) for cell in self.cells[[0, -1]].tolist())
        return f"<Path from {start} to {end}: cost {self.cost:g}, {len(self)} cells>"

    def _scene(self) -> Scene:
        points = self.turns if self._smooth else self.cells
        return self._on_ground(path=pack_points(points, "the path"))


@dataclasses.dataclass(frozen=True, eq=False)
class AnyAnglePath(_OnAMap):
    """A shortest path in the plane.

    `turns` is an N×2 array of its ends and the corners where it turns. The centre of a cell is at
    its row and column, so a corner is at halves. The rest is as in `Path`.
    """

    cost: float
    length: float
    turns: NDArray[np.float64]
    complete: bool
    _ground: Scene | None = dataclasses.field(repr=False)

    def _scene(self) -> Scene:
        return self._on_ground(line=self.turns[:, ::-1].tobytes())
