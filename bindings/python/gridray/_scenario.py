"""Moving AI scenarios: queries with their published lengths."""

from __future__ import annotations

from collections.abc import Iterator

from . import _core
from ._arrays import Cells, Costs, cells_of, costs_of
from ._files import FileName, Source
from ._map import Map


class Scenario:
    """The rows of a `.scen` file.

    Attributes:
        starts: An N×2 array of rows and columns.
        goals: The same.
        lengths: What each path should cost; infinity for no path.
    """

    def __init__(self, file: FileName, world: Map | None = None) -> None:
        """Reads one for `world`; or without that, a `version 2` one, whose map changes."""
        handle = None if world is None else world._map
        source = Source.of_file(file)
        with source.blamed():
            self._scenario = _core.read_scenario(source.reading({}), handle)
        starts, goals, lengths = _core.scenario_rows(self._scenario)
        self.starts: Cells = cells_of(starts)
        self.goals: Cells = cells_of(goals)
        self.lengths: Costs = costs_of(lengths)
        self._world = world

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[tuple[Map, tuple[int, int], tuple[int, int], float]]:
        """Gives each row's map, start, goal and length. A map that changes is edited in between."""
        world = self._world or Map(_core.scenario_map(self._scenario))
        rows = zip(self.starts.tolist(), self.goals.tolist(), self.lengths.tolist(), strict=True)
        for index, (start, goal, length) in enumerate(rows):
            if self._world is None:
                _core.scenario_change(self._scenario, index, world._map)
            yield world, tuple(start), tuple(goal), length

    def __repr__(self) -> str:
        return f"<Scenario of {len(self)} queries>"
