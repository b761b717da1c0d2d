"""A traveller's rules of movement."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Literal, TypeAlias, TypedDict, TypeVar, get_args

import numpy as np

from . import _core
from ._errors import InputError, choose, note
from ._query import check_keywords

Corners: TypeAlias = Literal["none", "one", "any"]
Metric: TypeAlias = Literal["octile", "steps"]
Pricing: TypeAlias = Literal["entered", "mean"]

DEEP_WATER = 255
"""The ground of a Moving AI map's `W`. Until it has a cost, it can be left but not entered."""

_STEPS, _PRICING, _FOOTPRINT, _RADIUS, _CLEARANCE, _TURN_COST, _GROUND_COST = range(7)


class Rules(TypedDict, total=False):
    """How a traveller moves. Distances are in cells, on a ROS map too."""

    moves: int
    """4, or 8 with the diagonals."""
    corners: Corners
    """How many of the two cells beside a diagonal step may be blocked."""
    metric: Metric
    """Whether a diagonal is √2 long, or 1."""
    pricing: Pricing
    """A step costs its length times the cost of the cell entered, or the mean of its two."""
    footprint: tuple[int, int]
    """The rows and columns that it covers. Its position is the top left cell."""
    radius: float
    """It keeps more than this far from every blocked cell."""
    clearance: tuple[float, float]
    """(D, penalty). At d < D from a wall, a step costs 1 + penalty × (1 − d ÷ D) times as much."""
    turn_cost: float
    """What each quarter turn adds."""
    ground_costs: Mapping[int, float]
    """For kinds of ground, the factor on a cell's cost. 0 and infinity block."""


def read_rules(traveller: _core.Handle) -> Rules:
    moves, corners, metric, pricing, footprint, radius, clearance, turn_cost, factors = (
        _core.traveller_rules(traveller)
    )
    return Rules(
        moves=moves,
        corners=get_args(Corners)[corners],
        metric=get_args(Metric)[metric],
        pricing=get_args(Pricing)[pricing],
        footprint=footprint,
        radius=radius,
        clearance=clearance,
        turn_cost=turn_cost,
        ground_costs={
            ground: factor
            for ground, factor in enumerate(factors)
            if factor != (math.inf if ground == DEEP_WATER else 1)
        },
    )


def try_rules(world: _core.Handle, rules: Rules) -> None:
    """Raises what `write_rules` would partway through, by trying them on a map of one cell."""
    scrap = _core.map_new(np.zeros((1, 1), bool), False)
    _core.map_set_layout(scrap, _core.map_facts(world)[1], 0)
    write_rules(scrap, _core.traveller_new(scrap, True), rules)


def write_rules(world: _core.Handle, traveller: _core.Handle, rules: Rules) -> None:
    """Sets those that are given. Each is a pass over the map."""
    check_keywords(rules, Rules)

    def put(
        rule: int, whole: tuple[int, int, int] = (0, 0, 0), real: tuple[float, float] = (0, 0)
    ) -> None:
        _core.traveller_set(traveller, rule, whole, real)

    if rules.keys() & {"moves", "corners", "metric"}:
        steps = read_rules(traveller) | rules
        corners = choose("corners", steps["corners"], get_args(Corners))
        put(_STEPS, (steps["moves"], corners, choose("metric", steps["metric"], get_args(Metric))))
    if "pricing" in rules:
        put(_PRICING, (choose("pricing", rules["pricing"], get_args(Pricing)), 0, 0))
    if "turn_cost" in rules:
        put(_TURN_COST, real=(rules["turn_cost"], 0))
    for ground, factor in rules.get("ground_costs", {}).items():
        if not 0 <= ground <= DEEP_WATER:
            raise InputError(f"a kind of ground is from 0 to {DEEP_WATER}, not {ground}")
        put(_GROUND_COST, (ground, 0, 0), (factor, 0))
    if "footprint" in rules:
        put(_FOOTPRINT, (*_pair(rules["footprint"], "footprint", "(rows, columns)"), 0))
    if "radius" in rules:
        put(_RADIUS, real=(rules["radius"], 0))
        if 0 < rules["radius"] < 1 and _core.map_facts(world)[3]:
            note("a radius under 1 cell has no effect; divide metres by the map's resolution", 0)
    if "clearance" in rules:
        put(_CLEARANCE, real=_pair(rules["clearance"], "clearance", "(distance, penalty)"))


_Number = TypeVar("_Number", int, float)


def _pair(value: tuple[_Number, _Number], name: str, form: str) -> tuple[_Number, _Number]:
    try:
        first, second = value
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be {form}, not {value!r}") from error
    return first, second
