"""Fields: the cost and the way of every cell, from one search."""

from __future__ import annotations

import math

import numpy as np

from . import _core
from ._arrays import Cells, Costs, Point, cells_of, costs_of, pack_point_on
from ._picture import Drawable, Scene


class Field(Drawable):
    """The way from every cell to its cheapest goal, or to every cell from its cheapest start.

    It follows the map: the first read after an edit mends the cells whose way has changed.
    """

    def __init__(
        self,
        ground: Scene,
        traveller: _core.Handle,
        query: _core._Query,
        limits: _core._Limits,
        *,
        forward: bool,
    ) -> None:
        self.shape = ground.shape
        self._map = ground.subject
        self._field = _core.field_new(traveller)
        self._query = query
        self._forward = forward
        self._changes = -1
        self._costs: tuple[int, Costs] | None = None
        self._catch_up(limits)

    def _catch_up(self, limits: _core._Limits = None) -> int:
        """Any read would mend the field too, but only this heeds Ctrl-C."""
        changes = _core.map_changes(self._map)
        if changes != self._changes:
            _core.field_compute(self._field, self._query, self._forward, limits)
            self._changes = changes
        return changes

    @property
    def costs(self) -> Costs:
        """An array of the map's shape, with infinity where there is no way.

        It is the same array until the map is edited. One that you hold is never changed.
        """
        changes, known = self._catch_up(), self._costs
        if known is None or known[0] != changes:
            costs = np.empty(self.shape)
            _core.field_costs(self._field, costs)
            self._costs = known = (changes, costs)
        return known[1]

    def _at(self, at: Point, *, with_way: bool) -> tuple[float, tuple[int, int], bytearray]:
        point = pack_point_on(self.shape, at, "the cell")
        self._catch_up()
        return _core.field_at(self._field, point, with_way)

    def cost(self, at: Point) -> float:
        """The cost of one cell, with no need for the whole array."""
        return self._at(at, with_way=False)[0]

    def next(self, at: Point) -> tuple[int, int] | None:
        """The cell one step nearer to the goal or start: `at` itself there, and None for no way."""
        cost, cell, _ = self._at(at, with_way=False)
        return cell if math.isfinite(cost) else None

    def path(self, at: Point) -> Cells | None:
        """The cells from `at` to its goal, or from its start to `at`; None if there is no way."""
        way = self._at(at, with_way=True)[2]
        return cells_of(way) if way else None

    def reached(self) -> tuple[Cells, Costs]:
        """The cells that have a way, in reading order, and their costs."""
        self._catch_up()
        cells, costs = _core.field_reached(self._field)
        return cells_of(cells), costs_of(costs)

    def __repr__(self) -> str:
        return f"<Field {'from starts' if self._forward else 'to goals'}, shape {self.shape}>"

    def _scene(self) -> Scene:
        self._catch_up()
        return Scene(self._field, self.shape)
