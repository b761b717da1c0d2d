"""Making levels with exactly one solution, and grading any level."""

from __future__ import annotations

import dataclasses
import operator
import os
from collections.abc import Iterable
from typing import Literal, TypeAlias, Unpack, cast, get_args

from . import _core
from ._board import Board, BoardLike, as_board
from ._errors import InputError, Progress, choose, limits, thread_count
from ._files import Source, Text
from ._picture import Drawable, Scene
from ._query import Limits, check_keywords, limits_of

Kind: TypeAlias = Literal["turn", "place", "ball", "maze"]

_SETTINGS = ("difficulty", "portals", "splitters", "walls", "emitters", "mines")


class MakingOptions(Limits, total=False):
    """For any call that makes levels. `max_work` holds for each."""

    threads: int | None
    progress: Progress | None
    """Called now and then with the number of levels made."""


class LevelOptions(MakingOptions, total=False):
    """What levels to make. The counts of pieces are for the kinds `turn` and `place`."""

    difficulty: int
    """From 1 to 5. Without it, a pack rises from 1 to 5."""
    portals: int
    splitters: int
    walls: int
    emitters: int
    mines: int


@dataclasses.dataclass(frozen=True)
class Level(Drawable):
    """A level, with what a model player meets who follows the beam and tries each move.

    Attributes:
        id: Gives the same level on every platform and release; see `level_from_id`.
        board: The level as the player gets it.
        solution: The level solved. A maze has `P` on its path.
        chapter: Its chapter of a campaign, or None.
        difficulty: From 1 to 5.
        score: The same more finely, from 1.00 to 5.99.
        moves: The fewest clicks and placements that win; for a maze, its cost.
        unique: Whether it has just one solution.
        wrong_turns: The wrong moves that do not fail at once.
        look_ahead: The longest run of those.
        forced_moves: The right moves that have no such rival.
        cut_short: Whether the player gave up, so that the measures are estimates.
    """

    id: str
    board: Board
    solution: Board
    chapter: str | None
    difficulty: int
    score: float
    moves: int
    unique: bool
    wrong_turns: int
    look_ahead: int
    forced_moves: int
    cut_short: bool

    def _scene(self) -> Scene:
        return self.board._scene()


class Pack(list[Level]):
    """A list of levels, with the `title` of their campaign or None."""

    def __init__(self, levels: Iterable[Level] = (), title: str | None = None) -> None:
        super().__init__(levels)
        self.title = title


def _level_of(made: _core._Level) -> Level:
    name, board, solution, chapter, measures = made
    difficulty, wrong_turns, look_ahead, forced_moves, cut_short, score, moves, unique = measures
    return Level(
        id=name,
        board=Board(board),
        solution=Board(solution),
        chapter=chapter,
        difficulty=difficulty,
        score=score / 100,
        moves=moves,
        unique=bool(unique),
        wrong_turns=wrong_turns,
        look_ahead=look_ahead,
        forced_moves=forced_moves,
        cut_short=bool(cut_short),
    )


def _unsigned(name: str, value: int, least: int) -> int:
    if not least <= operator.index(value) < 2**64:
        raise InputError(f"{name} must be from {least} to 2**64 - 1, not {value}")
    return operator.index(value)


def _make(recipe: _core.Handle, first: int, count: int, options: MakingOptions) -> Pack:
    title, levels = _core.generate(
        recipe,
        _unsigned("first", first, 1),
        _unsigned("count", count, 1),
        thread_count(options.get("threads")),
        limits(options.get("time_limit"), options.get("max_work"), options.get("progress")),
    )
    return Pack(map(_level_of, levels), title)


def generate_pack(
    count: int,
    kind: Kind | None = None,
    shape: tuple[int, int] | None = None,
    *,
    template: BoardLike | None = None,
    seed: int = 1,
    first: int = 1,
    **options: Unpack[LevelOptions],
) -> Pack:
    """Makes levels, no two the same. The same arguments always give the same levels.

    Args:
        count: How many.
        kind: What the player does; `turn` by default.
        shape: Rows and columns; 9 by 9 by default.
        template: In place of those two, a board whose size, cells, rules and stock they keep.
        seed: Any 64-bit number.
        first: The number of the first level, to make a large pack in parts.
        **options: See `LevelOptions`.
    """
    check_keywords(options, LevelOptions)
    seed = _unsigned("seed", seed, 0)
    if template is None:
        number = choose("kind", kind or "turn", get_args(Kind))
        recipe = _core.recipe_new(number, (9, 9) if shape is None else shape, seed)
    elif kind is None and shape is None:
        recipe = _core.recipe_from_template(as_board(template)._board, seed)
    else:
        raise InputError("a template has its own kind and shape")
    for setting, name in enumerate(_SETTINGS):
        if name in options:
            _core.recipe_set(recipe, setting, cast(int, options.get(name)))
    return _make(recipe, first, count, options)


def generate(
    kind: Kind | None = None,
    shape: tuple[int, int] | None = None,
    *,
    template: BoardLike | None = None,
    seed: int = 1,
    **options: Unpack[LevelOptions],
) -> Level:
    """Makes one level; see `generate_pack`."""
    return generate_pack(1, kind, shape, template=template, seed=seed, **options)[0]


def generate_campaign(campaign: Text | os.PathLike[str], **options: Unpack[MakingOptions]) -> Pack:
    """Makes the levels of a campaign, from its text or from the file that a path object names."""
    check_keywords(options, MakingOptions)
    with Source.of(campaign).blamed() as data:
        recipe, count = _core.recipe_from_campaign(data)
    return _make(recipe, 1, count, options)


def level_from_id(id: str, **options: Unpack[MakingOptions]) -> Level:
    """The level that has this ID."""
    check_keywords(options, MakingOptions)
    return _make(_core.recipe_from_id(id), 1, 1, options)[0]


def grade(board: BoardLike, **options: Unpack[Limits]) -> Level | None:
    """Any level or maze, with its ID, solution and measures; None if it has no solution."""
    check_keywords(options, Limits)
    levels = _core.grade(as_board(board)._board, limits_of(options))[1]
    return _level_of(levels[0]) if levels else None


def booklet(
    levels: Iterable[Level | BoardLike],
    *,
    title: str | None = None,
    first: int = 1,
    **options: Unpack[Limits],
) -> str:
    """An HTML document to print, with a key, these levels numbered from `first`, and solutions.

    Without a `title` it takes that of a `Pack`, or one that suits the levels.
    """
    check_keywords(options, Limits)
    if isinstance(levels, Text):
        raise TypeError("levels must be a list of levels, not the text of one")
    if title is None and isinstance(levels, Pack):
        title = levels.title
    pairs = tuple(
        (level.board._board, level.chapter)
        if isinstance(level, Level)
        else (as_board(level)._board, None)
        for level in levels
    )
    parts: list[bytes] = []
    number = _unsigned("first", first, 1)
    unsolved = _core.write_booklet(pairs, title, number, parts.append, limits_of(options))
    if unsolved is not None:
        raise InputError(f"levels[{unsolved}] has no solution")
    return b"".join(parts).decode()
