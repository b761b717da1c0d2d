"""Games: a level being played."""

from __future__ import annotations

from . import _core
from ._arrays import Point, pack_point
from ._board import Board, BoardLike, as_board
from ._errors import InputError
from ._picture import Drawable, Scene
from ._solve import Hint, hint
from ._trace import Trace


class Game(Drawable):
    """A level with the player's moves. Each move returns whether it changed the board."""

    def __init__(self, level: BoardLike) -> None:
        self.level = as_board(level)
        self._game = _core.game_new(self.level._board)

    @property
    def board(self) -> Board:
        """The level with the moves made so far."""
        return Board._of(_core.game_board(self._game))

    @property
    def moves(self) -> int:
        """How many moves there are to undo."""
        return _core.game_facts(self._game)[0]

    @property
    def unset(self) -> int:
        """How many pieces still have no facing."""
        return _core.game_facts(self._game)[1]

    @property
    def stock(self) -> list[tuple[str, int | None]]:
        """Each kind of piece to place, and how many are left; None for any number."""
        return _core.game_facts(self._game)[2]

    def click(self, at: Point, stock: int = 0) -> bool:
        """Turns a piece, or places one from that entry of the stock."""
        if stock < 0:
            raise InputError(f"the stock has no entry {stock}")
        return _core.game_click(self._game, pack_point(at, "at"), stock)

    def take_back(self, at: Point) -> bool:
        """Returns a placed piece to the stock."""
        return _core.game_take_back(self._game, pack_point(at, "at"))

    def undo(self) -> bool:
        """Reverts the last move."""
        return _core.game_take_back(self._game, None)

    def trace(self) -> Trace:
        """The beams as they are now. A piece with no facing stops them."""
        return Trace(self.board, None, None, self._game)

    def hint(self, *, time_limit: float | None = None, max_work: int | None = None) -> Hint | None:
        """The next move, or None if the level is won."""
        return hint(self.board, self.level, time_limit=time_limit, max_work=max_work)

    def __repr__(self) -> str:
        return f"<Game after {self.moves} moves>"

    def _scene(self) -> Scene:
        board = self.board
        return Scene(board._board, board.shape, beams=True)
