"""Gets the bytes of files to the engine's readers, which open none themselves."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import pathlib
from collections.abc import Iterator
from typing import Literal, TypeAlias, TypedDict, get_args

from . import _core
from ._errors import InputError, choose, note

FileName: TypeAlias = str | os.PathLike[str]
Text: TypeAlias = str | bytes | bytearray | memoryview
Format: TypeAlias = Literal[
    "board", "compact", "spaced", "ball", "movingai", "image", "ros", "csv", "json", "esri"
]
CellMeaning: TypeAlias = Literal["walls", "costs"]
Labels: TypeAlias = Literal["none", "columns", "rows", "both"]
Unknown: TypeAlias = Literal["blocked", "free"]

_FORMATS = (None, *get_args(Format))
_TABLES = ("csv", "json", "esri")
_FORMATS_OF_OPTION = {
    "cells": _TABLES,
    "floor": _TABLES,
    "labels": ("csv",),
    "unknown": ("ros",),
    "legend": ("board", "compact", "spaced", "movingai"),
}


class ReadOptions(TypedDict, total=False):
    """How to read a file. These are the command line's options of the same names."""

    format: Format | None
    legend: str | None
    cells: CellMeaning | None
    floor: float | None
    labels: Labels | None
    unknown: Unknown | None


@dataclasses.dataclass(frozen=True)
class Source:
    """The content of a file, and its path if it has one."""

    data: bytes
    path: pathlib.Path | None = None

    @classmethod
    def of_file(cls, name: FileName) -> Source:
        path = pathlib.Path(name)
        return cls(path.read_bytes(), path)

    @classmethod
    def of(cls, content: Text | os.PathLike[str]) -> Source:
        """A string is the text itself, and only a path object names a file."""
        if isinstance(content, os.PathLike):
            return cls.of_file(content)
        if isinstance(content, str):
            return cls(content.encode(errors="surrogateescape"))
        if isinstance(content, bytes | bytearray | memoryview):
            return cls(bytes(content))
        raise TypeError(f"expected text, bytes or a path, not {type(content).__name__}")

    @contextlib.contextmanager
    def blamed(self) -> Iterator[bytes]:
        """Gives the data, and puts the file's name on errors in it."""
        try:
            yield self.data
        except InputError as error:
            error.filename = str(self.path) if self.path else None
            if not self.path and os.path.isfile(self.data):
                error.add_note("This was read as text. To read that file, give a pathlib.Path.")
            raise

    def load_named(self, name: bytes) -> bytes | str:
        """A ROS map's image or a scenario's patches; or else why they cannot be read."""
        folder = self.path.parent if self.path else pathlib.Path()
        path = folder / os.fsdecode(name)
        # A map saver writes the path that the image had on its own computer.
        beside = folder / pathlib.PureWindowsPath(os.fsdecode(name)).name
        try:
            if not path.exists() and beside.is_file():
                note(f"there is no {path}, so {beside} was read", 0)
                path = beside
            if path.exists() and not path.is_file():
                return "it is no regular file"
            return path.read_bytes()
        except OSError as error:
            return error.strerror or "it cannot be read"

    def reading(self, options: ReadOptions) -> _core._Reading:
        if options.get("floor") is not None and options.get("cells") != "walls":
            raise InputError('floor is for cells="walls"')
        return (
            self.data,
            choose("format", options.get("format"), _FORMATS),
            choose("cells", options.get("cells"), (None, *get_args(CellMeaning))),
            choose("labels", options.get("labels"), (None, *get_args(Labels))),
            choose("unknown", options.get("unknown") or "blocked", get_args(Unknown)),
            options.get("floor"),
            options.get("legend"),
            self.load_named,
        )

    def read_grid(self, options: ReadOptions, *, wants_map: bool) -> _core.Handle:
        reading = self.reading(options)
        with self.blamed():
            chosen, grid = _core.read_grid(reading, wants_map)
            for name, formats in _FORMATS_OF_OPTION.items():
                if options.get(name) is not None and _FORMATS[chosen] not in formats:
                    raise InputError(
                        f"{name} is for the formats {', '.join(formats)}, but this was read as "
                        f"{_FORMATS[chosen]}; format= can say otherwise"
                    )
        return grid
