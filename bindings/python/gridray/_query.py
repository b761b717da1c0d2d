"""The ends and limits of one search, packed for the core."""

from __future__ import annotations

import math
from typing import Literal, TypeAlias, TypedDict, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import POINT_SIZE, Points, pack_points
from ._errors import InputError, choose, limits

Direction: TypeAlias = Literal["up", "right", "down", "left"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

_NEAREST, _ESCAPE = 1, 2


class Limits(TypedDict, total=False):
    """Either one ends a call with `LimitError`."""

    time_limit: float | None
    """In seconds."""
    max_work: int | None
    """In steps of a search, whatever the machine."""


class SearchOptions(Limits, total=False):
    """What any search on a map can be told."""

    avoid: Points | None
    """Cells that count as walls this once, but for those that the traveller covers at a start."""
    max_cost: float | None
    """No path may cost more."""


class GoalOptions(SearchOptions, total=False):
    """For a search that has goals."""

    goal_costs: ArrayLike | None
    """What it adds to end at each goal. It may be negative."""
    reach: float
    """A path may end this near to a goal, in a straight line. The goal may be blocked."""


class StartOptions(SearchOptions, total=False):
    """For a search that has starts."""

    start_costs: ArrayLike | None
    """What it adds to begin at each start."""
    facing: Direction | None
    """The heading at the start, under a turn cost. Without it, the first step turns for free."""


class RouteOptions(GoalOptions, StartOptions, total=False):
    """For a search that has both."""

    nearest: bool
    """If no goal can be reached, go to the cell that is closest to one."""
    escape: bool
    """From a blocked start, first hop to the closest open cell."""


def check_keywords(given: object, allowed: type) -> None:
    """Raises what Python would, were the keys of a TypedDict spelled out as parameters."""
    assert isinstance(given, dict)
    for name in given:
        if name not in allowed.__annotations__:
            known = ", ".join(sorted(allowed.__annotations__))
            raise TypeError(f"unexpected keyword argument {name!r}; expected one of {known}")


def limits_of(options: Limits) -> _core._Limits:
    return limits(options.get("time_limit"), options.get("max_work"))


def _end_costs(costs: ArrayLike | None, ends: bytes | None, name: str) -> bytes | None:
    if costs is None or ends is None:
        return None
    array = np.asarray(costs, np.float64)
    count = len(ends) // POINT_SIZE
    if array.shape not in ((), (count,)):
        raise InputError(f"{name} must have {count} numbers; its shape is {array.shape}")
    return np.broadcast_to(array, count).tobytes()


def pack_query(
    starts: bytes | None, goals: bytes | None, options: RouteOptions, shape: tuple[int, int]
) -> _core._Query:
    avoid, max_cost = options.get("avoid"), options.get("max_cost")
    return (
        starts,
        goals,
        _end_costs(options.get("start_costs"), starts, "start_costs"),
        _end_costs(options.get("goal_costs"), goals, "goal_costs"),
        None if avoid is None else pack_points(avoid, "avoid", shape),
        math.inf if max_cost is None else max_cost,
        options.get("reach", 0.0),
        choose("facing", options.get("facing"), (None, *DIRECTIONS)),
        _NEAREST * bool(options.get("nearest")) | _ESCAPE * bool(options.get("escape")),
    )
