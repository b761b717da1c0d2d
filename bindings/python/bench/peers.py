"""Times whole calls from Python beside scikit-image, python-tcod and pyastar2d.

Usage: python bindings/python/bench/peers.py [--maps FOLDER] [--cpu] [raster | movingai]

Every side starts from the same NumPy array and ends with NumPy arrays. The sides take turns, and
each is given its best time. Their answers are compared before any time is shown.
"""

from __future__ import annotations

import argparse
import functools
import math
import pathlib
import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage import graph

import gridray

Array: TypeAlias = NDArray[Any]
Cell: TypeAlias = tuple[int, int]
Clock: TypeAlias = Callable[[], float]

SIDE = 1000
QUERIES_OF_A_MAP = 100


def race(
    sides: Mapping[str, Callable[[], Any]], clock: Clock, rounds: int
) -> tuple[dict[str, float], dict[str, Any]]:
    """The best time of each side, and its answer."""
    times = dict.fromkeys(sides, math.inf)
    answers = {}
    for _ in range(rounds):
        for name, run in sides.items():
            began = clock()
            answers[name] = run()
            times[name] = min(times[name], clock() - began)
    return times, answers


def report(case: str, times: dict[str, float]) -> float:
    """Prints a line, and returns how many times as fast as the best peer gridray is."""
    ratio = min(seconds for name, seconds in times.items() if name != "gridray") / times["gridray"]
    sides = ", ".join(f"{name} {seconds * 1e3:.4g}" for name, seconds in times.items())
    print(f"{case:<44}{ratio:7.1f}x   ms: {sides}", flush=True)
    return ratio


def rasters() -> dict[str, Array]:
    """Whole costs from 1 to 9, as python-tcod takes no others."""
    rng = np.random.default_rng(1)
    frequencies = np.hypot(*np.meshgrid(np.fft.fftfreq(SIDE), np.fft.fftfreq(SIDE)))
    hills = np.fft.ifft2(
        np.fft.fft2(rng.normal(size=(SIDE, SIDE))) / (frequencies + 0.01) ** 2
    ).real
    return {
        "noise": rng.integers(1, 10, (SIDE, SIDE)).astype(float),
        "hills": np.floor(np.interp(hills, (hills.min(), hills.max()), (1, 9.99))),
    }


def time_field(name: str, costs: Array, clock: Clock, pricing: gridray.Pricing, moves: int) -> None:
    start = (SIDE // 2, SIDE // 2)

    def by_gridray() -> Array:
        # MCP counts a diagonal as one step, and the start's cell too.
        if pricing == "entered":
            world = gridray.Map.from_costs(costs, moves=moves, metric="steps")
            return world.field_from(start, start_costs=costs[start]).costs
        return gridray.Map.from_costs(costs, moves=moves, pricing=pricing).field_from(start).costs

    peer: Any = graph.MCP if pricing == "entered" else graph.MCP_Geometric
    sides = {
        "gridray": by_gridray,
        peer.__name__: lambda: peer(costs, fully_connected=moves == 8).find_costs([start])[0],
    }
    times, answers = race(sides, clock, 5)
    np.testing.assert_allclose(answers["gridray"], answers[peer.__name__], rtol=1e-9)
    report(f"field, {name}, {moves} moves, {pricing}", times)


def peer_routers(costs: Array, moves: int) -> dict[str, Callable[[Cell, Cell], Array]]:
    """Each keeps what it can between queries. Infinity blocks."""

    @functools.cache
    def whole() -> Array:
        return np.where(np.isfinite(costs), costs, 0).astype(np.int8)

    @functools.cache
    def single() -> Array:
        return costs.astype(np.float32)

    @functools.cache
    def astar() -> tcod.path.AStar:
        return tcod.path.AStar(whole(), diagonal=math.sqrt(2) if moves == 8 else 0)

    @functools.cache
    def mcp() -> Any:
        kind: Any = graph.MCP_Geometric if moves == 8 else graph.MCP
        return kind(costs, fully_connected=moves == 8)

    def by_pathfinder(start: Cell, goal: Cell) -> Array:
        steps = tcod.path.SimpleGraph(cost=whole(), cardinal=70, diagonal=99 if moves == 8 else 0)
        finder = tcod.path.Pathfinder(steps)
        finder.add_root(start)
        return finder.path_to(goal)

    def by_scikit_image(start: Cell, goal: Cell) -> Array:
        mcp().find_costs([start], [goal])
        return np.array(mcp().traceback(goal))

    return {
        "tcod.Pathfinder": by_pathfinder,
        "tcod.AStar": lambda start, goal: np.array([start, *astar().get_path(*start, *goal)]),
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(single(), start, goal, moves == 8),
        "scikit-image": by_scikit_image,
    }


def cells_of_route(world: gridray.Map, start: Cell, goal: Cell) -> Array:
    path = world.route(start, goal)
    assert path is not None
    return path.cells


def price(costs: Array, cells: Array) -> float:
    return float(costs[tuple(cells[1:].T)] @ np.hypot(*np.diff(cells, axis=0).T))


def time_path(name: str, costs: Array, clock: Clock, moves: int) -> None:
    """Nothing is kept between calls: each builds its map from the array."""
    start, goal = (5, 650), (SIDE - 1, 30)

    def by_peer(peer: str) -> Array:
        return peer_routers(costs, moves)[peer](start, goal)

    sides: dict[str, Callable[[], Array]] = {
        "gridray": lambda: cells_of_route(gridray.Map.from_costs(costs, moves=moves), start, goal)
    }
    sides |= {peer: functools.partial(by_peer, peer) for peer in peer_routers(costs, moves)}
    times, answers = race(sides, clock, 5)
    prices = {side: price(costs, cells) for side, cells in answers.items()}
    assert prices["gridray"] <= min(prices.values()) * (1 + 1e-9), prices
    report(f"one path, {name}, {moves} moves", times)


def time_movingai(file: pathlib.Path, clock: Clock) -> tuple[float, float]:
    """The ratios without tables and after `prepare()`, whose own time is not counted.

    The peers cut corners, so gridray does too. Its map has answered the scenario's other rows.
    """
    worlds = {name: gridray.Map.read(file, corners="any") for name in ("gridray", "prepared")}
    worlds["prepared"].prepare()
    costs = worlds["gridray"].travel_costs()
    scenario = gridray.Scenario(f"{file}.scen", worlds["gridray"])
    rows = [(start, goal) for _, start, goal, _ in scenario]
    timed = rows[:: math.ceil(len(rows) / QUERIES_OF_A_MAP)]
    routers = peer_routers(costs, 8)
    for name, world in worlds.items():
        routers[name] = functools.partial(cells_of_route, world)
        for row in set(rows) - set(timed):
            world.route(*row)

    def answer_all(router: Callable[[Cell, Cell], Array]) -> list[Array]:
        return [router(start, goal) for start, goal in timed]

    sides = {name: functools.partial(answer_all, router) for name, router in routers.items()}
    times, answers = race(sides, clock, 1)
    for name in worlds:
        for ours, theirs in zip(answers[name], answers["scikit-image"], strict=True):
            assert math.isclose(price(costs, ours), price(costs, theirs), rel_tol=1e-9)
    times = {name: seconds / len(timed) for name, seconds in times.items()}
    prepared = times.pop("prepared")
    return (
        report(file.name, times),
        report(f"{file.name}, prepared", times | {"gridray": prepared}),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="?", choices=["raster", "movingai"])
    parser.add_argument("--maps", type=pathlib.Path, default="../shared/maps/movingai")
    parser.add_argument("--cpu", action="store_true", help="use processor time, on a busy machine")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    for name, costs in rasters().items() if arguments.section != "movingai" else ():
        for moves in (4, 8):
            time_field(name, costs, clock, "entered", moves)
            time_field(name, costs, clock, "mean", moves)
            time_path(name, costs, clock, moves)
    if arguments.section == "raster":
        return
    ratios = [time_movingai(file, clock) for file in sorted(arguments.maps.glob("*.map"))]
    for case, column in zip(("", ", prepared"), zip(*ratios, strict=True), strict=False):
        print(f"{'geometric mean' + case:<44}{statistics.geometric_mean(column):7.1f}x")
    if not ratios:
        print(f"Skipped: there are no Moving AI maps in {arguments.maps}.")


if __name__ == "__main__":
    main()
