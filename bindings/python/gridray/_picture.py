"""Pictures, which Jupyter shows by itself."""

from __future__ import annotations

import abc
import dataclasses
import pathlib

from . import _core
from ._errors import InputError
from ._files import FileName

_SVG, _PNG, _TEXT = range(3)
_BEAMS, _UNTITLED, _COLOUR = 1, 2, 4
# An SVG of more cells would make a notebook large and slow.
_MOST_CELLS_AS_SVG = 4096


@dataclasses.dataclass(frozen=True)
class Scene:
    """A board, a map or a field, and what to draw on top."""

    subject: _core.Handle
    shape: tuple[int, int]
    path: bytes | None = None
    line: bytes | None = None
    beams: bool = False
    entry: bytes | None = None
    direction: int = 0

    def draw(self, form: int, flags: int, columns: int = 0) -> bytes:
        flags |= _BEAMS * self.beams
        return _core.draw(
            self.subject, self.path, self.line, self.entry, self.direction, form, flags, columns
        )

    @property
    def is_small(self) -> bool:
        return self.shape[0] * self.shape[1] <= _MOST_CELLS_AS_SVG


class Drawable(abc.ABC):
    """Something that has a picture. A map is drawn as it is now."""

    @abc.abstractmethod
    def _scene(self) -> Scene: ...

    def to_svg(self, *, title: bool = True) -> str:
        """An `<svg>` element. Without `title`, it has the grid alone."""
        return self._scene().draw(_SVG, 0 if title else _UNTITLED).decode()

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._scene().draw(_PNG, 0)

    def to_terminal(self, *, columns: int = 80, colour: bool = False) -> str:
        """Lines of text, shrunk to fit the columns."""
        return self._scene().draw(_TEXT, _COLOUR * bool(colour), columns).decode()

    def save_picture(self, file: FileName) -> None:
        """Writes a file whose name ends in `.svg` or `.png`."""
        path = pathlib.Path(file)
        suffix = path.suffix.lower()
        if suffix not in (".svg", ".png"):
            raise InputError(f"a picture's name must end in .svg or .png, unlike {path.name!r}")
        path.write_bytes(self.to_png() if suffix == ".png" else self.to_svg().encode())

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._scene().is_small else None

    def _repr_png_(self) -> bytes | None:
        return None if self._scene().is_small else self.to_png()
