"""Shortest paths, beams and mirror puzzles on a 2D grid. Points are `(row, column)`.

>>> import gridray
>>> gridray.Map.from_costs([[1, 9, 1], [1, 1, 1]], moves=4).route((0, 0), (0, 2)).cost
4.0
>>> gridray.trace("> 1 @ 1 *").result
True
"""

from . import _core
from ._board import Board
from ._errors import Error, InputError, InputWarning, LimitError
from ._field import Field
from ._fleet import Fleet, Plan
from ._game import Game
from ._generate import (
    Level,
    LevelOptions,
    Pack,
    booklet,
    generate,
    generate_campaign,
    generate_pack,
    grade,
    level_from_id,
)
from ._map import Map, MapFileOptions, MapOptions
from ._paths import AnyAnglePath, Path
from ._query import GoalOptions, RouteOptions, StartOptions
from ._rules import DEEP_WATER, Pricing, Rules
from ._scenario import Scenario
from ._solve import Answer, BallCase, Hint, Move, Reason, Solution, ball_cases, hint, solve
from ._trace import Beam, Finding, Trace, best_entry, trace
from ._traveller import Traveller

__version__ = _core.VERSION

__all__ = [
    "DEEP_WATER",
    "Answer",
    "AnyAnglePath",
    "BallCase",
    "Beam",
    "Board",
    "Error",
    "Field",
    "Finding",
    "Fleet",
    "Game",
    "GoalOptions",
    "Hint",
    "InputError",
    "InputWarning",
    "Level",
    "LevelOptions",
    "LimitError",
    "Map",
    "MapFileOptions",
    "MapOptions",
    "Move",
    "Pack",
    "Path",
    "Plan",
    "Pricing",
    "Reason",
    "RouteOptions",
    "Rules",
    "Scenario",
    "Solution",
    "StartOptions",
    "Trace",
    "Traveller",
    "ball_cases",
    "best_entry",
    "booklet",
    "generate",
    "generate_campaign",
    "generate_pack",
    "grade",
    "hint",
    "level_from_id",
    "solve",
    "trace",
]
