"""A bot that takes one turn at a time."""

from __future__ import annotations

from abc import abstractmethod
from struct import Struct
from typing import Any

from . import _faults
from ._actions import WAIT, Action
from ._bot import Batch, Bot, construct
from ._global_random import current_game
from ._protocol import STEP_AT, Connection, Game, row_width
from ._view import View, common_reader

ACTION = Struct("<4d")
ADVICE = "wbw.move(x, y), wbw.hit(x, y, z), wbw.WAIT, or what a helper such as view.chase(1) gives"


class Player(Bot):
    """A bot. Each game gets a fresh one, so its attributes are its memory for that game.

    One process plays many games side by side. For a seed to replay, a bot must depend only on its
    view, its parameters, `view.rng` and the functions of `random` and `numpy.random`. An exception
    ends only that game for it.
    """

    @abstractmethod
    def act(self, view: View) -> Action:
        """Chooses the action for one turn."""

    def game_over(self, score: int) -> None:
        """Learns its final score, unless it faulted."""

    @classmethod
    def _start_batch(cls, games: list[Game], connection: Connection) -> Batch:
        return _Batch(cls, games, connection)


class _Batch:
    def __init__(self, bot_class: type[Player], games: list[Game], connection: Connection) -> None:
        self._connection = connection
        self._row_width = row_width(games[0])
        self._last_step = float(min(game["steps"] for game in games) - 1)
        self._view = View(games)
        # By slot, which is the order of the games.
        self._selves = [self._view._player(game, game["you"]) for game in games]
        self._readers = [common_reader(game["you"]) for game in games]
        self._bots: list[Any] = [None] * len(games)
        # The bot may still look at its view in `game_over`.
        self._last_rows: dict[int, bytes] = {}
        for slot, game in enumerate(games):
            current_game.slot = slot
            try:
                self._bots[slot] = construct(bot_class, game["parameters"])
            except Exception as error:
                self._fault(slot, error)

    def play(self, turns: bytes) -> bytes:
        # Every turn of every game passes through this loop, so it calls as little as it can.
        bots, selves, readers, view = self._bots, self._selves, self._readers, self._view
        pack = ACTION.pack
        numbers = memoryview(turns).cast("d")
        slots = list(map(int, numbers[:: self._row_width]))
        starts = range(0, len(turns), 8 * self._row_width)
        if max(numbers[STEP_AT :: self._row_width]) >= self._last_step:
            self._last_rows.update(zip(slots, (turns[at : at + starts.step] for at in starts)))
        view._turns = turns
        actions = []
        for slot, at in zip(slots, starts):
            current_game.slot = slot
            view.me = selves[slot]
            view._at = at
            view._x, view._y, view._height, view._my_x, view._my_y = readers[slot](turns, at)
            try:
                action = bots[slot].act(view)
            except Exception as error:
                self._fault(slot, error)
                action = WAIT
            try:
                actions.append(pack(*action))
            except Exception:
                self._fault(slot, _faults.WrongAction(action, ADVICE))
                actions.append(pack(*WAIT))
        return b"".join(actions)

    def end(self, slot: int, score: int) -> None:
        current_game.slot = slot
        view = self._view
        view.me = self._selves[slot]
        try:
            view._turns, view._at = row = self._last_rows.pop(slot), 0
            view._x, view._y, view._height, view._my_x, view._my_y = self._readers[slot](*row)
            bot, self._bots[slot] = self._bots[slot], None
            bot.game_over(score)
        except Exception as error:
            self._fault(slot, error)

    def _fault(self, slot: int, error: Exception) -> None:
        _faults.report(self._connection, slot, error)
