"""Routes, fields, tables and fleets."""

import json
import math
import pickle

import numpy as np
import pytest

import gridray
from gridray import InputError, Map


def terrain(seed, shape=(23, 31), walls=0.15):
    rng = np.random.default_rng(seed)
    costs = np.where(rng.random(shape) < walls, np.inf, rng.uniform(0.1, 9, shape))
    costs[:3, :3] = costs[-3:, -3:] = 1.5
    return costs


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(6))
def test_mean_pricing_gives_the_numbers_of_mcp_geometric(seed, moves):
    graph = pytest.importorskip("skimage.graph")
    costs = terrain(seed, (70, 90))
    ends = [(0, 1), (69, 88)]
    theirs = graph.MCP_Geometric(costs, fully_connected=moves == 8).find_costs(ends)[0]
    world = Map.from_costs(costs, moves=moves, corners="any", pricing="mean")
    np.testing.assert_allclose(world.field_from(ends).costs, theirs, rtol=1e-12)
    np.testing.assert_allclose(world.field(ends).costs, theirs, rtol=1e-12)
    goal = np.unravel_index(np.argmax(np.where(np.isinf(theirs), 0, theirs)), costs.shape)
    assert world.route(ends, goal).cost == pytest.approx(theirs[goal], 1e-12)


@pytest.mark.parametrize("moves", [4, 8])
def test_steps_give_the_numbers_of_mcp(moves):
    graph = pytest.importorskip("skimage.graph")
    costs = terrain(7, (70, 90))
    theirs = graph.MCP(costs, fully_connected=moves == 8).find_costs([(1, 2)])[0]
    world = Map.from_costs(costs, moves=moves, corners="any", metric="steps")
    ours = world.field_from((1, 2), start_costs=costs[1, 2]).costs
    np.testing.assert_allclose(ours, theirs, rtol=1e-12)


@pytest.mark.parametrize(
    ("flags", "rules", "query"),
    [
        ("--moves 4", {"moves": 4}, {}),
        ("--corners one --metric steps", {"corners": "one", "metric": "steps"}, {}),
        ("--pricing mean --smooth", {"pricing": "mean"}, {"smooth": True}),
        ("--footprint 2x1", {"footprint": (1, 2)}, {}),
        ("--radius 1 --nearest", {"radius": 1}, {"nearest": True}),
        ("--clearance 3,2", {"clearance": (3, 2)}, {}),
        ("--turn-cost 4 --facing left", {"turn_cost": 4}, {"facing": "left"}),
        ("--layout hex-even-q", {"layout": "hex-even-q"}, {}),
        ("--wrap x", {"wrap": "x"}, {}),
        ("--avoid 2,1 --avoid 2,2 --reach 4", {}, {"avoid": [(1, 2), (2, 2)], "reach": 4}),
    ],
)
def test_each_rule_gives_the_tool_s_path(tool, tmp_path, flags, rules, query):
    costs = terrain(3, walls=0.04)
    np.savetxt(tmp_path / "costs.txt", costs)
    words = f"--cells costs --from 1,0 --to 29,21 --json {flags}".split()
    theirs = json.loads(tool("route", tmp_path / "costs.txt", *words))
    path = Map.from_costs(costs, **rules).route((0, 1), (21, 29), **query)
    assert path.cost == pytest.approx(theirs["cost"], 1e-12)
    assert path.turns[:, ::-1].tolist() == theirs["turns"]
    assert path.cells[:, ::-1].tolist() == theirs["path"]
    assert path.hops == theirs.get("hops", [])


def test_why_there_is_no_path():
    world = Map.from_walls([[0, 0, 1, 0]])
    assert world.route((0, 0), (0, 3)) is None
    assert world.route_status((0, 0), (0, 1)) == "found"
    assert world.route_status((0, 0), (0, 3)) == "unreachable"
    assert world.route_status((0, 2), (0, 3)) == "start-blocked"
    assert world.route_status((0, 0), (0, 2)) == "goal-blocked"
    assert world.route_status((0, 0), (0, 1), max_cost=0.5) == "too-far"
    near = world.route((0, 0), (0, 3), nearest=True)
    assert (near.complete, near.cells.tolist()) == (False, [[0, 0], [0, 1]])
    assert world.route((0, 2), (0, 0), escape=True).hops == [1]
    assert world.route((0, 0), (0, 0))


def test_a_path_pickles_without_its_map():
    world = Map.from_walls([[0, 0, 0]])
    path, line = pickle.loads(
        pickle.dumps((world.route((0, 0), (0, 2)), world.any_angle((0, 0), (0, 1))))
    )
    assert (list(path), path.cost, path.turns.tolist()) == (
        [(0, 0), (0, 1), (0, 2)],
        2,
        [[0, 0], [0, 2]],
    )
    assert (line.cost, line._repr_svg_(), path._repr_png_()) == (1, None, None)
    with pytest.raises(gridray.Error, match="no map"):
        path.to_svg()


def test_costs_of_ends():
    world = Map.from_walls(np.zeros((1, 9)))
    path = world.route([(0, 0), (0, 3)], [(0, 4), (0, 8)], start_costs=[0, 9], goal_costs=[7, -1])
    assert (path.cost, len(path)) == (7, 9)
    with pytest.raises(InputError, match="goal_costs must have 1"):
        world.route((0, 0), (0, 1), goal_costs=[1, 2])


def test_links_and_thin_walls():
    world = Map.from_walls([[0, 0, 1, 0]])
    world.add_link((0, 1), (0, 3), 2.5)
    assert world.distance_matrix([(0, 0), (0, 3)]).tolist() == [[0, 3.5], [math.inf, 0]]
    world.remove_link((0, 1), (0, 3))
    world.add_portal((0, 1), (0, 3))
    world.forbid_step((0, 0), (0, 1))
    assert world.distance_matrix([(0, 0), (0, 3)]).tolist() == [[0, math.inf], [1, 0]]
    world.allow_step((0, 0), (0, 1))
    assert world.route((0, 0), (0, 3)).hops == [2]


def test_travellers_share_a_map():
    world = Map.from_walls(np.zeros((2, 5)), moves=4)
    boat = world.traveller(moves=4, ground_costs={0: math.inf, 1: 0.5})
    world.set_grounds(0, 1)
    assert world.get_grounds().tolist() == [[1] * 5, [0] * 5]
    assert boat.travel_costs().tolist() == [[0.5] * 5, [math.inf] * 5]
    assert (boat.route((0, 0), (0, 4)).cost, world.route((0, 0), (0, 4)).cost) == (2, 4)
    assert world.traveller(**boat.rules).rules == boat.rules != world.rules


@pytest.mark.parametrize(
    "rules",
    [
        {"moves": 6},
        {"corners": "all"},
        {"radius": -1},
        {"footprint": 2},
        {"clearance": (1, math.nan)},
        {"ground_costs": {256: 1}},
    ],
)
def test_rules_that_are_refused_change_nothing(rules):
    world = Map.from_walls([[0]])
    before = world.rules
    with pytest.raises(InputError):
        world.set_rules(pricing="mean", turn_cost=2, **rules)
    assert world.rules == before


def test_a_misspelt_keyword_is_a_type_error():
    world = Map.from_walls([[0]])
    for call in (
        lambda: Map.from_costs([[1]], move=4),
        lambda: Map.parse("S", move=4),
        lambda: world.route((0, 0), (0, 0), move=4),
        lambda: world.field((0, 0), nearest=True),
        lambda: world.distances((0, 0), (0, 0), avoid=[]),
    ):
        with pytest.raises(TypeError, match="unexpected keyword"):
            call()


def test_fields_matrices_and_routes_agree():
    costs = terrain(1)
    world = Map.from_costs(costs)
    cells = np.argwhere(np.isfinite(costs))[::40]
    matrix = world.distance_matrix(cells, cells[:5], threads=2)
    for column, goal in enumerate(cells[:5]):
        np.testing.assert_allclose(matrix[:, column], world.field(goal).costs[tuple(cells.T)])
    np.testing.assert_allclose(matrix[0], world.field_from(cells[0]).costs[tuple(cells[:5].T)])
    totals, paths = world.routes(cells, cells[0])
    np.testing.assert_allclose(totals, matrix[:, 0])
    for total, path in zip(totals, paths, strict=True):
        assert (path is None) == math.isinf(total)
        if path is not None:
            steps = np.hypot(*np.diff(path, axis=0).T)
            assert costs[tuple(path[1:].T)] @ steps == pytest.approx(total)
    assert world.distance_matrix([], cells).shape == (0, len(cells))


def test_a_field_follows_the_map():
    world = Map.from_walls(np.zeros((2, 3)), moves=4)
    field = world.field((0, 0))
    before = field.costs
    assert field.costs is before
    world.set_costs((0, 1), math.inf)
    assert before.tolist() == [[0, 1, 2], [1, 2, 3]]
    assert field.costs.tolist() == [[0, math.inf, 4], [1, 2, 3]]
    assert (field.cost((0, 2)), field.next((0, 2)), field.next((0, 0))) == (4, (1, 2), (0, 0))
    assert field.path((1, 1)).tolist() == [[1, 1], [1, 0], [0, 0]]
    assert (field.next((0, 1)), field.path((0, 1))) == (None, None)
    world.set_rules(moves=8, corners="any")
    assert field.cost((0, 2)) == pytest.approx(2 * math.sqrt(2))
    with pytest.raises(InputError, match="off the map"):
        field.cost((2, 0))


def test_a_range():
    cells, costs = Map.from_costs([[1, 5, 1], [1, 1, 1]], moves=4).within((0, 0), 2).reached()
    assert (cells.tolist(), costs.tolist()) == ([[0, 0], [1, 0], [1, 1]], [0, 1, 2])


def test_any_angle():
    world = Map.from_walls([[0, 1, 0, 0], [0, 0, 0, 0]])
    path = world.any_angle((0, 0), (0, 3))
    assert path.turns.tolist() == [[0, 0], [0.5, 0.5], [0.5, 1.5], [0, 3]]
    assert path.cost == pytest.approx(math.hypot(0.5, 0.5) + 1 + math.hypot(0.5, 1.5))
    assert world.any_angle_costs((0, 3))[0, 0] == pytest.approx(path.cost)
    world.prepare(any_angle=True)
    assert world.distances((0, 0), (0, 3), any_angle=True) == pytest.approx([path.cost])
    assert world.any_angle((0, 0), (0, 1)) is None
    assert (world.in_sight((0, 0), (0, 3)), world.in_sight((1, 0), (1, 3))) == (False, True)
    with pytest.raises(InputError, match="any angle"):
        Map.from_costs([[1, 2]]).any_angle((0, 0), (0, 1))


def test_tables_are_the_tool_s(tool, tmp_path):
    walls = np.isinf(terrain(2))
    np.savetxt(tmp_path / "walls.txt", walls, "%d", ",")
    tool("prepare", tmp_path / "walls.txt", "--cells", "walls", "-o", tmp_path / "tables")
    assert Map.from_walls(walls).build_tables() == (tmp_path / "tables").read_bytes()


def test_tables_keep_costs_and_know_their_rules(tmp_path):
    costs = terrain(2)
    world = Map.from_costs(costs, pricing="mean")
    cells = np.argwhere(np.isfinite(costs))[::30]
    plain = world.distances(cells, cells[::-1])
    (tmp_path / "tables").write_bytes(world.build_tables())
    world.load_tables(tmp_path / "tables")
    np.testing.assert_allclose(world.distances(cells, cells[::-1]), plain)
    with pytest.raises(InputError, match=r"tables: .*rules"):
        world.traveller().load_tables(str(tmp_path / "tables"))
    with pytest.raises(InputError):
        world.load_tables(b"")


def test_a_stopped_route_goes_on():
    world = Map.from_costs(terrain(4, walls=0))
    for stops in range(100):  # noqa: B007
        try:
            path = world.route((0, 0), (22, 30), max_work=100)
            break
        except gridray.LimitError:
            continue
    assert stops > 0
    assert path.cost == pytest.approx(world.field((22, 30)).cost((0, 0)))


def test_a_fleet():
    world = Map.from_walls([[0, 0, 0, 0], [1, 0, 1, 1]])
    fleet = world.fleet([(0, 0), (0, 3)], [(0, 3), (0, 0)])
    first = fleet.plan()
    plan = fleet.improve(max_work=10_000)
    assert plan.lower_bound == 6 < plan.sum_of_costs <= first.sum_of_costs
    times = plan.positions()
    assert (times[:, 0] != times[:, 1]).any(axis=1).all()
    assert (np.abs(np.diff(times, axis=0)).sum(axis=2) <= 1).all()
    assert ("<animate" in plan._repr_svg_(), first._repr_svg_()) == (True, None)
    for positions in times[1:]:
        assert (fleet.step() == positions).all()
    assert (fleet.positions == fleet.goals).all()
    fleet.remove(0)
    assert fleet.add((1, 1), (0, 2)) == 0
    fleet.set_goal(1, (0, 1))
    assert fleet.goals.tolist() == [[0, 2], [0, 1]]
    with pytest.raises(InputError, match=r"\(1, 1\) is taken"):
        fleet.add((1, 1), (0, 0))
    assert Map.from_walls([[0, 0]]).fleet([(0, 0), (0, 1)], [(0, 1), (0, 0)]).plan() is None


def test_a_fleet_from_a_file(tmp_path):
    (tmp_path / "trips.csv").write_text("0,0,2,1\n1,0,0,1\n")
    fleet = Map.from_walls(np.zeros((2, 3))).read_fleet(tmp_path / "trips.csv", members=1)
    assert fleet.goals.tolist() == [[1, 2]]
