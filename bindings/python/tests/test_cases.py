"""The recorded cases, to which the tool and the npm package give the same answers."""

import json
import math

import numpy as np
import pytest

import gridray
from conftest import CASES, shared


@pytest.fixture(params=["own", "shared"])
def cases(request):
    return CASES if request.param == "own" else shared("cases")


def recorded(folder):
    pairs = [(path, path.with_suffix(".out").read_text()) for path in sorted(folder.glob("*.in"))]
    assert pairs
    return pairs


def lines_of(file):
    lines = file.read_text().splitlines()
    assert lines
    return map(json.loads, lines)


def test_trace(cases):
    for path, expected in recorded(cases / "trace"):
        assert f"{gridray.trace(path).result}\n" == expected, path


def test_ball(cases):
    for path, expected in recorded(cases / "ball"):
        printed = ""
        for answer in map(gridray.solve, gridray.ball_cases(path)):
            rows = [f"{move.at[0]} {move.at[1]} {move.shape}\n" for move in answer.moves]
            printed += ("".join(rows) if answer else "no solution\n") + "\n"
        assert printed == expected, path


def test_route(cases):
    for path, expected in recorded(cases / "route"):
        board = gridray.Board(path)
        found = board.route()
        assert (
            board.with_path(found.cells) if found else "Oh for crying out loud...\n"
        ) == expected


def ask(file, words):
    """Takes the command line's options, and gives the map, the status and the path."""
    nearest = "--nearest" in words
    words = [word for word in words if word != "--nearest"]
    options = {name[2:]: value for name, value in zip(words[::2], words[1::2], strict=True)}
    ends = [options.pop(name, None) for name in ("from", "to")]
    if "moves" in options:
        options["moves"] = int(options["moves"])
    world = gridray.Map.read(file, **options)
    for i, end in enumerate(ends):
        if end is None:
            board = gridray.Board(file, legend=options.get("legend"))
            ends[i] = board.goals if i else board.start
        else:
            x, y = map(float, end.split(","))
            ends[i] = world.to_cell(x, y) if world.resolution else (int(y), int(x))
    path = world.route(*ends, nearest=nearest)
    return world, "partial" if path and not path.complete else world.route_status(*ends), path


def test_route_pitfalls(cases, tmp_path):
    for case in lines_of(cases / "route-pitfalls.jsonl"):
        (tmp_path / "board").write_text(case["board"])
        _, status, path = ask(tmp_path / "board", case["args"].split())
        assert status == case["status"], case["name"]
        assert (path and path.cost) == pytest.approx(case.get("cost"), abs=1e-5), case["name"]


@pytest.mark.filterwarnings("ignore::gridray.InputWarning")
def test_files(cases, tmp_path):
    for case in lines_of(cases / "files.jsonl"):
        for name, text in case["files"].items():
            (tmp_path / name).write_bytes(text.encode())
        name, *words = case["args"].split()
        try:
            world, status, path = ask(tmp_path / name, words)
        except gridray.InputError:
            assert case.get("refused") or case.get("may_refuse"), case["name"]
            continue
        assert not case.get("refused"), case["name"]
        if "avoids" in case:
            assert case["avoids"] not in world.to_world(path.cells).tolist()
        elif "cost" in case:
            assert path.cost * (world.resolution or 1) == case["cost"], case["name"]
        else:
            assert status == case["status"], case["name"]


def test_a_moving_ai_scenario():
    file = shared("maps/movingai/den520d.map")
    world = gridray.Map.read(file)
    scenario = gridray.Scenario(f"{file}.scen", world)
    assert world.distances(scenario.starts, scenario.goals) == pytest.approx(scenario.lengths, 1e-5)


def test_a_scenario_whose_map_changes():
    costs = []
    scenario = gridray.Scenario(shared("maps/dynamic/dao_arena2.scen"))
    for world, start, goal, _ in scenario:
        path = world.route(start, goal)
        costs.append(path.cost if path else math.inf)
    np.testing.assert_allclose(costs, scenario.lengths, 1e-5)
