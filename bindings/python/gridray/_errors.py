"""Exceptions, limits on work, and the engine's messages in Python's terms."""

from __future__ import annotations

import math
import operator
import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from . import _core
    from ._solve import Answer

Progress: TypeAlias = Callable[[int], object]


class Error(Exception):
    """The base of gridray's own exceptions."""

    __module__ = "gridray"


class InputError(Error, ValueError):
    """Bad text, data or arguments.

    `line` and `column` count from 1. They and `filename` are None where they do not apply.
    """

    __module__ = "gridray"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.column = column
        self.filename: str | None = None

    def __str__(self) -> str:
        place = [self.filename] if self.filename else []
        if self.line:
            place.append(f"line {self.line}")
        if self.column:
            place.append(f"column {self.column}")
        return f"{', '.join(place)}: {self.message}" if place else self.message


class LimitError(Error, TimeoutError):
    """`time_limit` or `max_work` stopped a call before it had an answer.

    From `solve`, `partial` has what had been found by then.
    """

    __module__ = "gridray"

    def __init__(self, message: str = "stopped by time_limit or max_work, with no answer") -> None:
        super().__init__(message)
        self.partial: Answer | None = None


class InputWarning(UserWarning):
    """Something in a file that is no error, such as a title that was passed over."""


def with_indices(message: str) -> str:
    """Rewrites the engine's `x,y` as `(row, column)`, and its `WxH` as a shape."""
    message = re.sub(r"(?<![\w'.,])(-?\d+),(-?\d+)(?![\w']|[.,]\d)", r"(\2, \1)", message)
    return re.sub(r"(?<![\w-])(-?\d+)x(-?\d+)\b(?: \(width x height\))?", r"(\2, \1)", message)


def _with_keywords(message: str) -> str:
    """Rewrites the advice that names the command line's options."""
    message = re.sub(r"--floor (-?\d+)", r"floor=\1", message)
    message = re.sub(r"--(cells|labels|format) (\w+)", r'\1="\2"', message)
    return message.replace("--legend", "legend=")


def failure(code: int, message: str, line: int, column: int) -> Exception:
    """The exception for one of the engine's errors. The core calls this."""
    memory, unsupported, internal = 4, 5, 6
    if code == memory:
        return MemoryError(message)
    if code in (unsupported, internal):
        return Error(message)
    # Messages about a text quote it, and those about metres are no indices.
    if not line and " cells of side " not in message:
        message = with_indices(message).replace("the map, which is (", "the map, whose shape is (")
    return InputError(_with_keywords(message), line or None, column or None)


def note(message: str, line: int) -> None:
    """Warns at the caller's own line. The core calls this."""
    package = os.path.dirname(__file__)
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(f"line {line}: {message}" if line else message, InputWarning, stacklevel=level)


def limits(
    time_limit: float | None, max_work: int | None, progress: Progress | None = None
) -> _core._Limits:
    if time_limit is None and max_work is None and progress is None:
        return None
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"time_limit must be 0 seconds or more, not {time_limit}")
    if max_work is not None and operator.index(max_work) < 1:
        raise InputError(f"max_work must be 1 or more, not {max_work}")
    work = min(operator.index(max_work or 0), sys.maxsize)
    return (math.inf if time_limit is None else time_limit, work, progress)


def thread_count(threads: int | None) -> int:
    if threads is not None and threads < 1:
        raise InputError(f"threads must be 1 or more, or None for all cores, not {threads}")
    return threads or 0


def choose(name: str, value: object, choices: tuple[object, ...]) -> int:
    """The engine's number for a choice, which is its place among `choices`."""
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)
