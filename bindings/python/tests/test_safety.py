"""Threads, signals, callbacks and the garbage collector."""

import concurrent.futures
import copy
import gc
import itertools
import math
import signal
import sys
import threading
import time
import warnings

import numpy as np
import pytest

import gridray
from gridray import Map

HANG_SECONDS = 30
ENDLESS = gridray.Board("place: 40 ?\n>.\n.*").resized((14, 14))


def noise(side):
    return np.random.default_rng(side).uniform(1, 9, (side, side))


def test_results_outlive_their_map():
    world = Map.from_walls(np.zeros((40, 40)), moves=4)
    traveller = world.traveller(moves=4)
    field, path = traveller.field((0, 0)), copy.copy(world).route((0, 0), (5, 5))
    fleet, cells = traveller.fleet([(0, 0)], [(3, 3)]), path.cells
    del world, traveller
    gc.collect()
    for _ in range(20):
        Map.from_costs(noise(40)).field((1, 1))
    assert (field.costs[39, 39], fleet.plan().makespan) == (78, 6)
    assert path.to_svg()
    del path
    assert cells[-1].tolist() == [5, 5]


def test_threads_share_a_map_that_changes():
    """Every answer is right for the map either with the wall or without it."""
    costs = noise(48)
    walled = costs.copy()
    walled[:-1, 24] = math.inf
    ends = (0, 0), (0, 47)
    right = [pytest.approx(Map.from_costs(each).route(*ends).cost) for each in (costs, walled)]
    world = Map.from_costs(costs)
    field = world.field(ends[1])
    fleet = world.fleet([(0, 0), (5, 5)], [(47, 0), (40, 20)])
    questions = [
        lambda: world.route(*ends).cost,
        lambda: world.route(*ends).cost,
        lambda: field.cost(ends[0]),
        lambda: field.costs[ends[0]],
        lambda: world.traveller().route(*ends).cost,
        lambda: world.distances([ends[0]] * 20, ends[1], threads=2)[7],
        lambda: fleet.plan() and world.route(*ends).cost,
        lambda: len(fleet.step()) and world.field(ends[1]).cost(ends[0]),
        lambda: world.prepare() or world.set_rules(moves=8) or world.route(*ends).cost,
    ]
    with concurrent.futures.ThreadPoolExecutor(len(questions)) as pool:
        asked = [pool.submit(lambda q=q: [q() for _ in range(60)]) for q in questions]
        while not all(future.done() for future in asked):
            for cells in (walled, costs):
                world.set_costs(np.s_[:, :], cells)
    for future in asked:
        assert [answer for answer in future.result() if answer not in right] == []


def test_other_threads_run_during_a_call():
    """With switching put off, this thread gets the GIL back only if the search gives it up."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    ran = threading.Event()

    def stop_once_it_ran(_):
        if ran.is_set():
            raise StopIteration

    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            options = {"count": True, "progress": stop_once_it_ran, "time_limit": HANG_SECONDS}
            search = pool.submit(gridray.solve, ENDLESS, **options)
            ran.wait(0.1)
            ran.set()
    finally:
        sys.setswitchinterval(interval)
    assert isinstance(search.exception(), StopIteration)


@pytest.fixture
def alarm():
    """Has a signal run a handler in a moment."""

    def start(handler):
        signal.signal(signal.SIGALRM, lambda *_: handler())
        signal.setitimer(signal.ITIMER_REAL, 0.2)

    yield start
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


def press_ctrl_c():
    raise KeyboardInterrupt


def long_calls():
    """Each would take minutes, so it ends by the interruption or else by its own time limit."""
    world = Map.from_costs(noise(500))
    cells = np.random.default_rng(1).integers(0, 500, (2, 200_000, 2))
    crowd = np.argwhere(np.ones((12, 12)))[:120]
    fleet = Map.from_walls(np.zeros((12, 12))).fleet(crowd, crowd[::-1])
    fleet.plan()
    return {
        "solve": lambda **limit: gridray.solve(ENDLESS, count=True, **limit),
        "batch": lambda **limit: world.distances(*cells, threads=2, **limit),
        "improve": lambda **limit: fleet.improve(**limit),
        "generate": lambda **limit: gridray.generate_pack(9000, "place", (40, 40), **limit),
    }


@pytest.mark.parametrize("name", ["solve", "batch", "improve", "generate"])
def test_ctrl_c(alarm, name):
    call = long_calls()[name]
    alarm(press_ctrl_c)
    deadline = time.monotonic() + HANG_SECONDS
    with pytest.raises(KeyboardInterrupt):
        call(time_limit=HANG_SECONDS)
    assert time.monotonic() < deadline, "it went on until its time limit"


def test_a_time_limit():
    with pytest.raises(gridray.LimitError):
        gridray.solve(ENDLESS, count=True, time_limit=0.01)


def test_a_callback_may_read_the_map_but_not_change_it():
    world = Map.from_costs(noise(120))
    seen = []

    def meddle(_):
        seen.append(world.route((0, 0), (3, 3)).cost)
        world.set_costs((1, 1), 2)

    with pytest.raises(RuntimeError, match="in use"):
        world.build_tables(progress=meddle)
    assert seen == [world.route((0, 0), (3, 3)).cost]
    world.set_costs((1, 1), 2)


def test_ctrl_c_ends_a_wait_for_another_thread(alarm):
    world = Map.from_costs(noise(120))
    inside, leave = threading.Event(), threading.Event()
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        reader = pool.submit(
            world.build_tables, progress=lambda _: (inside.set(), leave.wait(HANG_SECONDS))
        )
        inside.wait()
        alarm(press_ctrl_c)
        with pytest.raises(KeyboardInterrupt):
            world.set_costs((1, 1), math.inf)
        assert world.route((0, 0), (1, 1))
        leave.set()
    assert reader.result()


def test_a_traveller_may_be_dropped_while_its_map_changes():
    world = Map.from_costs(noise(64))
    travellers = [world.traveller() for _ in range(200)]
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        while travellers:
            edit = pool.submit(world.set_costs, np.s_[:, :], len(travellers))
            while travellers and not edit.done():
                travellers.pop()
                threading.Event().wait(1e-4)
    world.set_costs(np.s_[:, :], 2)
    assert world.route((0, 0), (0, 9)).cost == 18


def test_a_warning_that_is_an_error_stops_the_read():
    with pytest.raises(gridray.InputWarning), warnings.catch_warnings(action="error"):
        gridray.Board("My first maze\nS..\n..G\n")


ODD_VALUES = [
    None,
    -1,
    2**31,
    2**70,
    math.nan,
    "",
    b"\xff",
    (),
    (0, 0),
    (2**31 - 1, -(2**31)),
    [[]],
]


def test_no_argument_crashes_a_method():
    world = Map.from_walls(np.zeros((3, 3)))
    subjects = [world, world.field((0, 0)), world.fleet([(0, 0)], [(2, 2)]), gridray]
    subjects += [gridray.Board(">?\n.*"), gridray.Game("place: 1 ?\n>.\n.*")]
    outcomes = set()
    for subject in subjects:
        for name in set(dir(subject)) - {"save_picture", "improve", "generate_pack"}:
            method = (
                None
                if name.startswith("_") or name in ("start", "goals")
                else getattr(subject, name, 0)
            )
            for count in range(4) if callable(method) else ():
                for values in itertools.product(ODD_VALUES, repeat=min(count, 2)):
                    try:
                        method(*values, *[1] * (count - 2))
                        outcomes.add(None)
                    except (TypeError, ValueError, OverflowError, OSError, AttributeError) as error:
                        outcomes.add(type(error))
    assert {None, TypeError, gridray.InputError} <= outcomes
