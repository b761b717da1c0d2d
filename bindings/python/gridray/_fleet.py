"""Fleets: many travellers on one map, which never collide."""

from __future__ import annotations

import dataclasses
import weakref

import numpy as np

from . import _core
from ._arrays import Cells, Point, cells_of, pack_point
from ._errors import InputError, Progress, limits, thread_count


@dataclasses.dataclass(frozen=True, eq=False)
class Plan:
    """How all members get to their goals. A member's cost is the time of its last arrival.

    Attributes:
        sum_of_costs: The total of the members' costs.
        makespan: The largest of them.
        lower_bound: The total that they would have, each alone on the map.
        paths: For each member, its cells at times 0, 1, ... up to its cost.
    """

    sum_of_costs: int
    makespan: int
    lower_bound: int
    paths: list[Cells] = dataclasses.field(repr=False)
    _fleet: Fleet = dataclasses.field(repr=False)

    def positions(self) -> Cells:
        """Where all are at all times, as an array of shape (makespan + 1, members, 2)."""
        positions = np.full((self.makespan + 1, len(self.paths), 2), -1, np.int64)
        for member, path in enumerate(self.paths):
            if len(path):
                positions[: len(path), member] = path
                positions[len(path) :, member] = path[-1]
        return positions

    def _repr_svg_(self) -> str | None:
        latest = self._fleet._latest
        return self._fleet._repr_svg_() if latest and latest() is self else None


class Fleet:
    """Travellers of one kind. `Traveller.fleet` makes one.

    In each time step a member waits, takes a link, or moves to one of four neighbours, or of six
    on hexes. No two share a cell or swap cells. The fleet notices every edit of the map.
    """

    def __init__(self, fleet: _core.Handle) -> None:
        self._fleet = fleet
        self._latest: weakref.ref[Plan] | None = None

    @property
    def positions(self) -> Cells:
        """Where each member is. A number that is not in use has (-1, -1)."""
        return cells_of(_core.fleet_members(self._fleet, False))

    @property
    def goals(self) -> Cells:
        """Where each member is going."""
        return cells_of(_core.fleet_members(self._fleet, True))

    def add(self, start: Point, goal: Point) -> int:
        """Adds a member, and returns its number: the lowest that is not in use."""
        return _core.fleet_add(self._fleet, pack_point(start, "start"), pack_point(goal, "goal"))

    def _change(self, member: int, goal: bytes | None) -> None:
        if member < 0:
            raise InputError(f"the fleet has no member {member}")
        _core.fleet_set_goal(self._fleet, member, goal)

    def remove(self, member: int) -> None:
        """Takes a member off the map. The others keep their numbers."""
        self._change(member, None)

    def set_goal(self, member: int, goal: Point) -> None:
        """Sends a member elsewhere."""
        self._change(member, pack_point(goal, "goal"))

    def _keep(self, found: _core._Plan) -> Plan:
        plan = Plan(*found[:3], [cells_of(path) for path in found[3]], self)
        self._latest = weakref.ref(plan)
        return plan

    def plan(self, *, time_limit: float | None = None, max_work: int | None = None) -> Plan | None:
        """Finds a plan quickly. None is a proof that there is none."""
        found = _core.fleet_plan(self._fleet, limits(time_limit, max_work))
        return None if found is None else self._keep(found)

    def improve(
        self,
        time_limit: float | None = None,
        *,
        max_work: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Plan:
        """Lowers the last plan's sum of costs, until a limit or the lower bound is reached."""
        if time_limit is None and max_work is None:
            raise InputError("improving may never end, so give time_limit or max_work")
        bounds = limits(time_limit, max_work, progress)
        return self._keep(_core.fleet_improve(self._fleet, thread_count(threads), bounds))

    def step(self, *, time_limit: float | None = None, max_work: int | None = None) -> Cells:
        """Moves all on by one time step, and returns their positions.

        They follow the plan while it holds. Without one they look a single step ahead, which lets
        them share goals, but does not promise that all arrive.
        """
        _core.fleet_step(self._fleet, limits(time_limit, max_work))
        return self.positions

    def to_svg(self) -> str:
        """An `<svg>` element that plays the last plan over and over."""
        return _core.fleet_svg(self._fleet)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except InputError:  # there is no plan, or the map is too large
            return None

    def __repr__(self) -> str:
        return f"<Fleet of {np.count_nonzero(self.positions[:, 0] >= 0)}>"
