"""Arrays and points in every form that NumPy has."""

import math

import numpy as np
import pytest

import gridray
from gridray import InputError, Map

COSTS = np.array([[2, 9, 1, 4], [1, 9, 3, 1], [5, 1, 1, 7]])


def misaligned(array):
    moved = np.ndarray(array.shape, np.float64, bytearray(array.size * 8 + 1), 1)
    moved[...] = array
    return moved


def read_only(array):
    copy = array.astype(float)
    copy.flags.writeable = False
    return copy


FORMS = {
    "list": np.ndarray.tolist,
    "fortran": lambda a: np.asfortranarray(a, float),
    "reversed": lambda a: a[::-1, ::-1].astype(float)[::-1, ::-1],
    "strided": lambda a: a.repeat(3, axis=1).astype(float)[:, ::3],
    "misaligned": misaligned,
    "read-only": read_only,
    "memoryview": memoryview,
    "unmasked": np.ma.array,
} | {
    dtype: lambda a, t=dtype: a.astype(t)
    for dtype in ["i1", "u1", ">i2", "u8", "f2", "f4", ">f8", "g", "O"]
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_map(form):
    assert (Map.from_costs(FORMS[form](COSTS)).get_costs() == COSTS).all()
    walls = Map.from_walls(FORMS[form](COSTS - 1))
    assert (np.isinf(walls.get_costs()) == (COSTS != 1)).all()


def test_walls_are_not_cut_to_a_byte():
    assert np.isinf(Map.from_walls([[256, 0.5, -1, math.nan, 0]]).get_costs()).tolist() == [
        [True, True, True, True, False]
    ]


@pytest.mark.parametrize(
    "cells",
    [
        [[1, math.nan]],
        [[1, math.inf]],
        [[1, 0]],
        [[1, None]],
        [[True, False]],
        np.array([[1, np.nan]], "f4", order="F"),
        np.ma.masked_equal([[1, -9999]], -9999),
        np.ma.masked_equal(np.array([[1, 255]], "u1"), 255),
        np.ma.array(np.array([[1, "water"]], object), mask=[[0, 1]]),
        [np.ma.masked_equal([1, 7], 7)],
    ],
)
def test_what_blocks(cells):
    assert Map.from_costs(cells).get_costs().tolist() == [[1, math.inf]]
    world = Map.from_costs([[5, 5]])
    world.set_costs(np.s_[:, :], cells)
    assert world.get_costs().tolist() == [[1, math.inf]]


def test_masked_cells_are_walls_and_the_array_is_left_alone():
    cells = np.ma.array([[0.0, 0.0, np.nan]], mask=[[0, 1, 0]])
    assert Map.from_walls(cells).get_costs().tolist() == [[1, math.inf, math.inf]]
    Map.from_costs(cells)
    assert np.isnan(cells.data[0, 2])


def test_the_map_is_a_copy():
    cells = np.ones((2, 2))
    world = Map.from_costs(cells)
    cells[:] = 0
    assert world.route((0, 0), (0, 1)).cost == 1


@pytest.mark.parametrize("make", [Map.from_costs, Map.from_walls])
@pytest.mark.parametrize(
    "cells",
    [[], [[]], [1, 2], 3, None, np.ones((2, 2, 2)), [[1, 2], [3]], [["1"]], [[1j]], [[{}]], "S.G"],
)
def test_what_is_no_grid_is_refused(make, cells):
    with pytest.raises((InputError, TypeError), match=r"costs|walls"):
        make(cells)


def test_errors_give_rows_first():
    with pytest.raises(InputError, match=r"cell \(1, 2\) is -3"):
        Map.from_costs([[1, 1, 1], [1, 1, -3]])
    world = Map.from_costs(COSTS)
    with pytest.raises(InputError, match=r"goal \(3, 0\) is off the map, whose shape is \(3, 4\)"):
        world.route((0, 0), (3, 0))
    with pytest.raises(InputError, match=r"\(0, 1\) and \(2, 3\) are no neighbours"):
        world.forbid_step((0, 1), (2, 3))


@pytest.mark.parametrize(
    "goal",
    [
        [2, 3],
        np.array([2, 3], "u1"),
        (np.int64(2), np.int8(3)),
        [(2, 3)],
        ((2, 3), (2, 3)),
        {(2, 3)},
        np.argwhere(COSTS == 7),
        COSTS == 7,
    ],
)
def test_forms_of_points(goal):
    assert Map.from_costs(COSTS).route((0, 0), goal).cells[-1].tolist() == [2, 3]


@pytest.mark.parametrize(
    "goal",
    [
        (-1, 0),
        (0, 4),
        (2**32, 0),
        (2**63, 0),
        (10**400, 0),
        np.array([2**32 + 1, 1]),
        (1.5, 1),
        (1, 1, 1),
        "ab",
        None,
        np.nonzero(COSTS == 9),
        np.ones((4, 3), bool),
        np.ones((1, 1), bool),
        np.ma.array([1, 1], mask=[0, 1]),
    ],
)
def test_what_is_no_point_is_refused(goal):
    with pytest.raises((InputError, TypeError), match="goal"):
        Map.from_costs(COSTS).route((0, 0), goal)


def test_cells_index_the_array():
    path = Map.from_costs(COSTS, moves=4).route((0, 0), (0, 3))
    assert COSTS[tuple(path.cells.T)][1:].sum() == path.cost == 14


def test_regions():
    world = Map.from_walls(np.zeros((3, 4)))
    expected = np.ones((3, 4))
    edits = [((1, 2), 5), (np.s_[:, 0], [2, 3, 4]), (2, [6, 7, 8, 9]), (np.s_[-9:1, 2:], 1.5)]
    for where, costs in [*edits, (np.s_[1:1, :], 8)]:
        world.set_costs(where, costs)
        expected[where] = costs
    assert (world.get_costs() == expected).all()
    assert (world.get_costs(np.s_[1:, 1:3]) == expected[1:, 1:3]).all()
    for where, costs in [((3, 0), 1), (np.s_[::2, :], 1), (0, [1, 2]), (0, [1, 1, 1, -1])]:
        with pytest.raises(gridray.InputError):
            world.set_costs(where, costs)
    assert (world.get_costs() == expected).all()
