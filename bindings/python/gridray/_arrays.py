"""Arrays and points, as users give them and as the core takes them."""

from __future__ import annotations

import operator
import struct
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

Point: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Points: TypeAlias = Point | Iterable[Point] | NDArray[np.bool_]
Region: TypeAlias = Point | SupportsIndex | slice | tuple[SupportsIndex | slice, ...]
Cells: TypeAlias = NDArray[np.int64]
Costs: TypeAlias = NDArray[np.float64]

POINT_SIZE = 8
_pack_point = struct.Struct("ii").pack
_INDEX = np.dtype(np.int64)


def _numbers(values: ArrayLike, name: str) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """An array of real numbers, and its mask if it has one."""
    mask = None
    try:
        if type(values) is not np.ndarray:
            masked: np.ma.MaskedArray[Any, Any] = np.ma.asarray(values)
            mask = np.ma.getmaskarray(masked) if np.ma.is_masked(masked) else None
            values = np.asarray(masked.data)
        if values.dtype.kind == "O":
            values = (values if mask is None else np.where(mask, 0, values)).astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be numbers, in rows of one length: {error}") from error
    if values.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be real numbers, not {values.dtype}")
    return values, mask


def as_costs(values: ArrayLike) -> Costs:
    """Costs in C order, with 0 for the masked cells and for NaN."""
    numbers, mask = _numbers(values, "costs")
    costs: Costs = np.require(numbers, np.float64, ("C", "A"))
    if numbers.dtype.kind == "f" and costs.size and np.isnan(costs.min()):
        mask = np.isnan(costs) if mask is None else mask | np.isnan(costs)
    return costs if mask is None else np.where(mask, 0.0, costs).copy("C")


def as_walls(values: ArrayLike) -> NDArray[np.bool_]:
    numbers, mask = _numbers(values, "walls")
    walls = numbers if numbers.dtype.kind == "b" else numbers != 0
    result: NDArray[np.bool_] = np.require(walls if mask is None else walls | mask, None, "C")
    return result


def as_grounds(values: ArrayLike) -> NDArray[np.uint8]:
    numbers, mask = _numbers(values, "grounds")
    if mask is not None or not np.isin(numbers, np.arange(256)).all():
        raise InputError("a kind of ground is a whole number from 0 to 255")
    return numbers.astype(np.uint8)


def check_grid(cells: NDArray[Any], name: str) -> None:
    if cells.ndim != 2 or not cells.size:
        raise InputError(f"{name} must be a 2D array with some cells; its shape is {cells.shape}")


def _index_array(value: Any, name: str, shape: tuple[int, int] | None) -> NDArray[Any]:
    if isinstance(value, tuple) and len(value) == 2 and all(
        isinstance(part, np.ndarray) and part.ndim for part in value
    ):  # fmt: skip
        raise InputError(
            f"{name} is a tuple of two arrays, which could be two points or the result of "
            "np.nonzero; give a list of points, or use np.argwhere"
        )
    if isinstance(value, Iterable) and not isinstance(value, Sequence):
        value = value if hasattr(value, "__array__") else list(value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InputError(f"{name} must be (row, column), or a list of those") from error
    if array.dtype.kind == "b" and shape:
        if array.shape != shape:
            raise InputError(f"{name} is a mask of shape {array.shape}, but the map has {shape}")
        return np.argwhere(np.ma.filled(value, False))
    if isinstance(value, np.ndarray) and hasattr(value, "mask") and np.ma.is_masked(value):
        raise InputError(f"{name} has a masked row or column")
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int32)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise InputError(
            f"{name} must be (row, column), or a list of those; its shape is {array.shape}"
        )
    if array.dtype.kind not in "iu" and not all(isinstance(each, Integral) for each in array.flat):
        raise TypeError(f"{name} must be whole numbers, not {array.dtype}")
    return array.reshape(-1, 2)


def pack_points(value: Any, name: str, shape: tuple[int, int] | None = None) -> bytes:
    """One point, a list of them, or a boolean mask of that shape, as the engine's `x,y` pairs."""
    if type(value) is tuple and len(value) == 2:
        try:
            return _pack_point(value[1], value[0])
        except (struct.error, TypeError):
            pass
    array = _index_array(value, name, shape)
    is_far = ((array < -(2**31)) | (array >= 2**31)).any(axis=1)
    if is_far.any():
        raise InputError(f"{name} {tuple(array[is_far][0].tolist())} is off the map")
    return array[:, ::-1].astype(np.int32).tobytes()


def pack_point(value: Point, name: str) -> bytes:
    packed = pack_points(value, name)
    if len(packed) != POINT_SIZE:
        raise InputError(f"{name} must be one point, (row, column)")
    return packed


def pack_point_on(shape: tuple[int, int], value: Point, name: str) -> bytes:
    """For the engine's calls that take a point off the map for a blocked one."""
    packed = pack_point(value, name)
    column, row = struct.unpack("ii", packed)
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise InputError(f"{name} {(row, column)} is off the map, whose shape is {shape}")
    return packed


def pack_pairs(starts: Points, goals: Points, shape: tuple[int, int]) -> tuple[bytes, bytes]:
    """As many starts as goals. One start or one goal serves all."""
    first, second = pack_points(starts, "starts", shape), pack_points(goals, "goals", shape)
    if len(first) == POINT_SIZE:
        first *= len(second) // POINT_SIZE
    elif len(second) == POINT_SIZE:
        second *= len(first) // POINT_SIZE
    if len(first) != len(second):
        raise InputError(
            f"there are {len(first) // POINT_SIZE} starts, but {len(second) // POINT_SIZE} goals"
        )
    return first, second


def box_of(where: Region, shape: tuple[int, int]) -> tuple[int, int, int, int]:
    """The top, left, height and width of a cell, a row, or a pair of slices."""
    parts: list[Any] = list(where) if isinstance(where, Iterable) else [where, slice(None)]
    if len(parts) != 2:
        raise InputError("give (row, column), or two slices such as np.s_[2:5, :]")
    spans = []
    for part, size in zip(parts, shape, strict=True):
        if isinstance(part, slice):
            span = range(size)[part]
        elif 0 <= operator.index(part) < size:
            span = range(part, operator.index(part) + 1)
        else:
            raise InputError(f"{where} is off the map, whose shape is {shape}")
        if span.step != 1:
            raise InputError("a slice of a map cannot have a step")
        spans.append(span)
    return spans[0].start, spans[1].start, len(spans[0]), len(spans[1])


def fitted(values: NDArray[Any], height: int, width: int) -> bytes:
    """A value for each cell of a box. A box that is one column wide takes a flat list too."""
    column = values.reshape(-1, 1) if width == 1 and values.ndim == 1 else values
    try:
        return np.broadcast_to(column, (height, width)).tobytes()
    except ValueError as error:
        raise InputError(f"shape {values.shape} does not fit {(height, width)} cells") from error


def cells_of(indices: bytearray) -> Cells:
    return np.ndarray((len(indices) // 16, 2), _INDEX, indices)


def costs_of(numbers: bytearray) -> Costs:
    return np.ndarray(len(numbers) // 8, np.float64, numbers)
