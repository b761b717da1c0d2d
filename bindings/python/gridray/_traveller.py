"""A kind of traveller on a map, and every question that can be asked for it."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import Literal, TypeAlias, Unpack, cast, get_args

import numpy as np

from . import _core
from ._arrays import (
    POINT_SIZE,
    Cells,
    Costs,
    Point,
    Points,
    cells_of,
    costs_of,
    pack_pairs,
    pack_point_on,
    pack_points,
)
from ._errors import InputError, Progress, limits, thread_count
from ._field import Field
from ._files import FileName, Source
from ._fleet import Fleet
from ._paths import AnyAnglePath, Path
from ._picture import Drawable, Scene
from ._query import (
    GoalOptions,
    Limits,
    RouteOptions,
    StartOptions,
    check_keywords,
    limits_of,
    pack_query,
)
from ._rules import Rules, read_rules, try_rules, write_rules

Status: TypeAlias = Literal["found", "unreachable", "start-blocked", "goal-blocked", "too-far"]

OWN_COSTS, TRAVEL_COSTS, GROUNDS = range(3)


class Traveller(Drawable):
    """One kind of unit on a map. Every `Map` is one, and `Map.traveller` makes more.

    A point is `(row, column)`. Where several may be given, they are a list of points, an N×2 array
    or a boolean mask. Any number of threads may ask at once, and an edit waits for its turn.
    """

    def __init__(self, ground: Scene, traveller: _core.Handle) -> None:
        self.shape = ground.shape
        self._ground = ground
        self._traveller = traveller
        # Idle routers and any-angle finders. Each learns the map as it goes, and serves one thread
        # at a time.
        self._routers: list[_core.Handle] = []
        self._finders: list[_core.Handle] = []

    @property
    def rules(self) -> Rules:
        """A copy of all its rules."""
        return read_rules(self._traveller)

    def set_rules(self, **rules: Unpack[Rules]) -> None:
        """Changes the rules that are given. Each takes a pass over the map, and drops tables."""
        try_rules(self._ground.subject, rules)
        write_rules(self._ground.subject, self._traveller, rules)

    def travel_costs(self) -> Costs:
        """What each cell costs under its rules; infinity where it cannot stand."""
        costs = np.empty(self.shape)
        _core.read_cells(self._traveller, TRAVEL_COSTS, (0, 0), costs)
        return costs

    def in_sight(self, one: Point, other: Point) -> bool:
        """Whether a straight line joins the two centres. The ends themselves may be blocked."""
        ends = (pack_point_on(self.shape, end, "the cell") for end in (one, other))
        return _core.in_sight(self._traveller, *ends)

    def _search(
        self, start: Points, goal: Points, smooth: bool, options: RouteOptions
    ) -> _core._Route:
        starts, goals = (
            pack_points(start, "start", self.shape),
            pack_points(goal, "goal", self.shape),
        )
        # This is the call that is made most, and it may take only microseconds.
        query: _core._Query = (starts, goals, None, None, None, math.inf, 0.0, 0, 0)
        bounds = None
        if options:
            check_keywords(options, RouteOptions)
            query, bounds = pack_query(starts, goals, options, self.shape), limits_of(options)
        try:
            router = self._routers.pop()
        except IndexError:
            router = _core.router_new(self._traveller, False)
        try:
            return _core.route(router, query, smooth, bounds)
        finally:
            self._routers.append(router)

    def route(
        self, start: Points, goal: Points, *, smooth: bool = False, **options: Unpack[RouteOptions]
    ) -> Path | None:
        """The cheapest path from any start to any goal, or None if there is no way.

        `smooth` replaces its steps by straight lines at any angle. After `LimitError`, the same
        call goes on where it stopped.
        """
        found = self._search(start, goal, smooth, options)
        return Path(self._ground, found, smooth) if found[3] else None

    def route_status(self, start: Points, goal: Points, **options: Unpack[RouteOptions]) -> Status:
        """Whether `route` gets to a goal, and if not, why."""
        return cast(Status, get_args(Status)[self._search(start, goal, False, options)[0]])

    def field(self, goals: Points, **options: Unpack[GoalOptions]) -> Field:
        """The way from every cell to its cheapest goal."""
        check_keywords(options, GoalOptions)
        query = pack_query(
            None, pack_points(goals, "goals", self.shape), cast(RouteOptions, options), self.shape
        )
        return Field(self._ground, self._traveller, query, limits_of(options), forward=False)

    def field_from(self, starts: Points, **options: Unpack[StartOptions]) -> Field:
        """The way to every cell from its cheapest start."""
        check_keywords(options, StartOptions)
        query = pack_query(
            pack_points(starts, "starts", self.shape), None, cast(RouteOptions, options), self.shape
        )
        return Field(self._ground, self._traveller, query, limits_of(options), forward=True)

    def within(self, starts: Points, cost: float, **options: Unpack[StartOptions]) -> Field:
        """A range: `field_from` up to a cost. Its time follows the cells that it reaches."""
        if "max_cost" in options:
            raise TypeError("within() takes its max_cost as `cost`")
        return self.field_from(starts, **(options | StartOptions(max_cost=cost)))

    def _batch_costs(
        self, ends: tuple[bytes, bytes], any_angle: bool, threads: int | None, options: Limits
    ) -> Costs:
        check_keywords(options, Limits)
        arguments = (self._traveller, *ends, thread_count(threads), False, limits_of(options))
        if any_angle:
            return costs_of(_core.any_angle_batch(*arguments))
        return costs_of(_core.route_batch(*arguments)[0])

    def distances(
        self,
        starts: Points,
        goals: Points,
        *,
        any_angle: bool = False,
        threads: int | None = None,
        **options: Unpack[Limits],
    ) -> Costs:
        """The cost from each start to its own goal; infinity where there is no way."""
        return self._batch_costs(pack_pairs(starts, goals, self.shape), any_angle, threads, options)

    def distance_matrix(
        self,
        starts: Points,
        goals: Points | None = None,
        *,
        any_angle: bool = False,
        threads: int | None = None,
        **options: Unpack[Limits],
    ) -> Costs:
        """The cost from each start (a row) to each goal (a column), or else to each start."""
        rows = pack_points(starts, "starts", self.shape)
        columns = rows if goals is None else pack_points(goals, "goals", self.shape)
        shape = (len(rows) // POINT_SIZE, len(columns) // POINT_SIZE)
        ends = (np.frombuffer(rows, np.int64).repeat(shape[1]).tobytes(), columns * shape[0])
        return self._batch_costs(ends, any_angle, threads, options).reshape(shape)

    def routes(
        self,
        starts: Points,
        goals: Points,
        *,
        threads: int | None = None,
        **options: Unpack[Limits],
    ) -> tuple[Costs, list[Cells | None]]:
        """As `distances`, with the cells of each path too; None where there is no way."""
        check_keywords(options, Limits)
        ends = pack_pairs(starts, goals, self.shape)
        costs, paths = _core.route_batch(
            self._traveller, *ends, thread_count(threads), True, limits_of(options)
        )
        return costs_of(costs), [cells_of(path) if path else None for path in paths]

    @contextlib.contextmanager
    def _finder(self) -> Iterator[_core.Handle]:
        try:
            finder = self._finders.pop()
        except IndexError:
            finder = _core.router_new(self._traveller, True)
        try:
            yield finder
        finally:
            self._finders.append(finder)

    def any_angle(
        self, start: Points, goal: Points, **options: Unpack[RouteOptions]
    ) -> AnyAnglePath | None:
        """The shortest path in the plane, where blocked cells are solid squares; or None.

        All open cells must cost the same.
        """
        check_keywords(options, RouteOptions)
        query = pack_query(
            pack_points(start, "start", self.shape),
            pack_points(goal, "goal", self.shape),
            options,
            self.shape,
        )
        with self._finder() as finder:
            miss, cost, length, line = _core.route_any_angle(finder, query, limits_of(options))
        turns = costs_of(line).reshape(-1, 2)[:, ::-1].copy()
        return AnyAnglePath(cost, length, turns, not miss, self._ground) if line else None

    def any_angle_costs(self, goals: Points, **options: Unpack[GoalOptions]) -> Costs:
        """The cost at any angle from every cell to its cheapest goal."""
        check_keywords(options, GoalOptions)
        query = pack_query(
            None, pack_points(goals, "goals", self.shape), cast(RouteOptions, options), self.shape
        )
        costs = np.empty(self.shape)
        with self._finder() as finder:
            _core.any_angle_field(finder, query, costs, limits_of(options))
        return costs

    def prepare(
        self,
        *,
        any_angle: bool = False,
        threads: int | None = None,
        time_limit: float | None = None,
        max_work: int | None = None,
    ) -> None:
        """Builds quick tables, which make queries faster and leave their costs as they are.

        After an edit, those that no longer hold go unused until this is called again.
        """
        bounds = limits(time_limit, max_work)
        _core.prepare(self._traveller, any_angle, thread_count(threads), bounds)

    def build_tables(
        self,
        *,
        any_angle: bool = False,
        threads: int | None = None,
        time_limit: float | None = None,
        max_work: int | None = None,
        progress: Progress | None = None,
    ) -> bytes:
        """The fastest tables, for `load_tables`. They are the file that `gridray prepare` saves."""
        bounds = limits(time_limit, max_work, progress)
        return _core.build_tables(self._traveller, any_angle, thread_count(threads), bounds)

    def load_tables(self, tables: bytes | bytearray | memoryview | FileName) -> None:
        """Takes tables or their file. Those for another map or other rules are an `InputError`."""
        source = Source.of_file(tables) if isinstance(tables, str) else Source.of(tables)
        with source.blamed() as data:
            _core.load_tables(self._traveller, data)

    def fleet(self, starts: Points = (), goals: Points = ()) -> Fleet:
        """Travellers of this kind that never collide, one for each start."""
        fleet = _core.fleet_new(self._traveller, None, 0)
        _core.fleet_add(fleet, *pack_pairs(starts, goals, self.shape))
        return Fleet(fleet)

    def read_fleet(self, file: FileName, *, members: int | None = None) -> Fleet:
        """A fleet from the first rows of a Moving AI scenario, or of a CSV file of x, y, x, y."""
        if members is not None and members < 1:
            raise InputError(f"members must be 1 or more, or None for all, not {members}")
        with Source.of_file(file).blamed() as data:
            return Fleet(_core.fleet_new(self._traveller, data, members or 0))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, shape {self.shape}>"

    def _scene(self) -> Scene:
        return self._ground
