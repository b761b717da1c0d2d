"""Maps: making them, and editing them."""

from __future__ import annotations

from typing import Any, Literal, Self, TypeAlias, Unpack, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import (
    Costs,
    Point,
    Region,
    as_costs,
    as_grounds,
    as_walls,
    box_of,
    check_grid,
    fitted,
    pack_point,
)
from ._errors import InputError, choose
from ._files import FileName, ReadOptions, Source, Text
from ._picture import Scene
from ._query import check_keywords
from ._rules import Rules, write_rules
from ._traveller import GROUNDS, OWN_COSTS, Traveller

Layout: TypeAlias = Literal["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
Wrap: TypeAlias = Literal["x", "y", "xy"]

_WRAPS: tuple[Wrap | None, ...] = (None, *get_args(Wrap))


class MapOptions(Rules, total=False):
    """The rules of the map's own traveller, and how its cells join."""

    layout: Layout
    """Under `-r` the odd or even rows sit half a cell to the right; under `-q`, columns down."""
    wrap: Wrap | None
    """Which opposite edges join: `x` is left and right."""


class MapFileOptions(MapOptions, ReadOptions, total=False):
    """The same, and how to read the file."""


class Map(Traveller):
    """A grid of cells with costs, and one traveller on it.

    Make one with `from_costs`, `from_walls`, `read` or `parse`. It starts with 8 moves, no cut
    corners and diagonals of √2; one from a text board has that board's rules.
    """

    def __init__(self, handle: _core.Handle, options: MapOptions | None = None) -> None:
        if not isinstance(handle, _core.Handle):
            raise TypeError("make a Map with from_costs, from_walls, read or parse")
        self._map = handle
        shape = _core.map_facts(handle)[0]
        super().__init__(Scene(handle, shape), _core.traveller_new(handle, True))
        rules = MapOptions(**options or {})
        check_keywords(rules, MapOptions)
        if "layout" in rules or "wrap" in rules:
            self.set_layout(rules.pop("layout", self.layout), rules.pop("wrap", self.wrap))
        write_rules(handle, self._traveller, rules)

    @classmethod
    def from_costs(cls, costs: ArrayLike, **options: Unpack[MapOptions]) -> Self:
        """Copies the cost of each cell. Masked cells, NaN, infinity and 0 block."""
        cells = as_costs(costs)
        check_grid(cells, "costs")
        return cls(_core.map_new(cells, True), options)

    @classmethod
    def from_walls(cls, walls: ArrayLike, **options: Unpack[MapOptions]) -> Self:
        """Copies an array in which 0 or False is floor, at a cost of 1. All else blocks."""
        cells = as_walls(walls)
        check_grid(cells, "walls")
        return cls(_core.map_new(cells, False), options)

    @classmethod
    def _from_source(cls, source: Source, options: MapFileOptions) -> Self:
        check_keywords(options, MapFileOptions)
        rest = {
            name: value for name, value in options.items() if name in MapOptions.__annotations__
        }
        return cls(source.read_grid(options, wants_map=True), cast(MapOptions, rest))

    @classmethod
    def read(cls, file: FileName, **options: Unpack[MapFileOptions]) -> Self:
        """Reads a text board, a Moving AI map, an image, a ROS map, a table or an ESRI raster."""
        return cls._from_source(Source.of_file(file), options)

    @classmethod
    def parse(cls, content: Text, **options: Unpack[MapFileOptions]) -> Self:
        """As `read`, from the text or the bytes of a file."""
        return cls._from_source(Source.of(content), options)

    def traveller(self, **rules: Unpack[Rules]) -> Traveller:
        """Another kind of unit on this map. It starts from the default rules, not the map's."""
        handle = _core.traveller_new(self._map, False)
        write_rules(self._map, handle, rules)
        return Traveller(self._ground, handle)

    def _read_cells(self, what: int, where: Region | None, dtype: type[Any]) -> NDArray[Any]:
        top, left, height, width = box_of(slice(None) if where is None else where, self.shape)
        cells = np.empty((height, width), dtype)
        if cells.size:
            _core.read_cells(self._traveller, what, (top, left), cells)
        return cells

    def get_costs(self, where: Region | None = None) -> Costs:
        """A 2D copy of the costs as they were set, with infinity for the walls."""
        return self._read_cells(OWN_COSTS, where, np.float64)

    def get_grounds(self, where: Region | None = None) -> NDArray[np.uint8]:
        """A 2D copy of the kinds of ground."""
        return self._read_cells(GROUNDS, where, np.uint8)

    def set_costs(self, where: Region, costs: ArrayLike) -> None:
        """Sets a cell, or a block such as `np.s_[2:5, :]`, to one cost or an array of them."""
        box, values = box_of(where, self.shape), as_costs(costs)
        data = values.tobytes() if values.size == 1 else fitted(values, *box[2:])
        if box[2] and box[3]:
            _core.map_set_costs(self._map, box, data)

    def set_grounds(self, where: Region, grounds: ArrayLike) -> None:
        """Sets kinds of ground, from 0 to 255, which each traveller's `ground_costs` price."""
        box = box_of(where, self.shape)
        if data := fitted(as_grounds(grounds), *box[2:]):
            _core.map_set_grounds(self._map, box, data)

    def add_link(self, start: Point, end: Point, cost: float) -> None:
        """Adds a one-way move between any two cells, such as a ladder."""
        _core.map_add_link(self._map, *_ends(start, end), cost)

    def add_portal(self, one: Point, other: Point) -> None:
        """Adds a link each way, at no cost."""
        _core.map_add_portal(self._map, *_ends(one, other))

    def remove_link(self, start: Point, end: Point) -> None:
        """Removes the links that lead this way, if there are any."""
        _core.map_remove_link(self._map, *_ends(start, end))

    def forbid_step(self, start: Point, end: Point) -> None:
        """Forbids the step to a neighbour. One way makes a ledge, and both ways a thin wall."""
        _core.map_forbid_step(self._map, *_ends(start, end))

    def allow_step(self, start: Point, end: Point) -> None:
        """Undoes `forbid_step`."""
        _core.map_allow_step(self._map, *_ends(start, end))

    @property
    def layout(self) -> Layout:
        """Whether the cells are squares, or which hexes."""
        return cast(Layout, get_args(Layout)[_core.map_facts(self._map)[1]])

    @property
    def wrap(self) -> Wrap | None:
        """Which opposite edges join."""
        return _WRAPS[_core.map_facts(self._map)[2]]

    def set_layout(self, layout: Layout, wrap: Wrap | None = None) -> None:
        """Sets both. Shifted rows or columns wrap only if their number is even."""
        _core.map_set_layout(
            self._map, choose("layout", layout, get_args(Layout)), choose("wrap", wrap, _WRAPS)
        )

    @property
    def resolution(self) -> float | None:
        """The side of a cell: in metres on a ROS map, in its own unit on an ESRI raster."""
        return _core.map_facts(self._map)[3] or None

    def to_cell(self, x: float, y: float) -> tuple[int, int]:
        """The row and column of a place in the world, on a map that has a `resolution`."""
        return _core.map_to_cell(self._map, x, y)

    def to_world(self, points: ArrayLike) -> NDArray[np.float64]:
        """The world's `(x, y)` for one `(row, column)`, or for an array such as `path.turns`."""
        pairs = np.array(points, np.float64, order="C")
        if pairs.shape[-1:] != (2,):
            raise InputError(f"points must be (row, column) pairs; their shape is {pairs.shape}")
        _core.map_to_world(self._map, pairs.reshape(-1, 2))
        return pairs


def _ends(start: Point, end: Point) -> tuple[bytes, bytes]:
    return pack_point(start, "start"), pack_point(end, "end")
