"""A bot that takes many turns at a time."""

from __future__ import annotations

from abc import abstractmethod

import numpy as np

from .. import _faults
from .._bot import Batch, Bot, construct
from .._global_random import current_game
from .._protocol import Connection, Game
from ._games import FrameGames, Games
from ._vectors import Actions
from ._view import ArrayView

ADVICE = (
    "move(x, y), hit(x, y, z) or where(condition, one, other) from wbw.arrays, or what a helper "
    "such as view.chase(1) gives. Each part is a number, or an array of shape (len(view),)"
)


class ArrayPlayer(Bot):
    """A bot for `self.games` games that begin together. The next games get a fresh one.

    Keep each game's memory in arrays that `view.slot` indexes. A parameter is an array too, with
    one entry for each turn in `act`, and one for each slot elsewhere. No turn's action may depend
    on the other turns, or the results will depend on which games wbw plays together.
    """

    games: int

    @abstractmethod
    def act(self, view: ArrayView) -> Actions:
        """Chooses the actions for all waiting turns."""

    def game_over(self, slot: int, score: int) -> None:
        """Learns its final score in one game."""

    @classmethod
    def _start_batch(cls, games: list[Game], connection: Connection) -> Batch:
        return _Batch(cls, games, connection)


class _Batch:
    def __init__(
        self, bot_class: type[ArrayPlayer], games: list[Game], connection: Connection
    ) -> None:
        self._connection = connection
        self._has_several_games = len(games) > 1
        self._games = Games(games)
        self._slots = b""
        self._frame_games = FrameGames(self._games, np.zeros(0))
        # One call serves many games, so the global generators can follow only one of them.
        current_game.slot = 0
        try:
            self._bot = construct(bot_class, {"games": len(games), **self._games.parameters})
        except Exception as error:
            self._fault(error)

    def play(self, turns: bytes) -> bytes:
        rows = np.frombuffer(turns).reshape(-1, self._games.width)
        slots = rows[:, 0].tobytes()
        if slots != self._slots:
            self._slots = slots
            self._frame_games = FrameGames(self._games, rows[:, 0])
        vars(self._bot).update(self._frame_games.parameters)
        try:
            return _packed(self._bot.act(ArrayView(self._frame_games, rows)), len(rows))
        except Exception as error:
            self._fault(error)
            return np.zeros(4).tobytes()

    def end(self, slot: int, score: int) -> None:
        vars(self._bot).update(self._games.parameters)
        try:
            self._bot.game_over(slot, score)
        except Exception as error:
            self._fault(error)

    def _fault(self, error: Exception) -> None:
        if self._has_several_games:
            # Any game may have caused it. The process ends, and wbw plays them again singly.
            raise error
        _faults.report(self._connection, 0, error)


def _packed(actions: Actions, turns: int) -> bytes:
    # A bare array is refused: with four turns, nothing would tell its rows from its columns.
    if not (isinstance(actions, tuple) and len(actions) == 4):
        raise _faults.WrongAction(actions, ADVICE)
    rows = np.empty((turns, 4))
    for column, part in enumerate(actions):
        part = np.asarray(part)
        # NumPy would let more shapes pass in a game played alone than among others.
        if part.shape not in ((), (turns,)) or part.dtype.kind not in "biuf":
            raise _faults.WrongAction(actions, ADVICE)
        rows[:, column] = part
    return rows.tobytes()
