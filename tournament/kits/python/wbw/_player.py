"""A bot that takes one turn at a time."""

from __future__ import annotations

from abc import abstractmethod
from struct import Struct

from . import _faults
from ._actions import WAIT, Action
from ._bot import Batch, Bot, construct
from ._global_random import current_game
from ._protocol import Connection, Game, row_width
from ._view import Row, RowReader, View, common_reader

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
        self._row_bytes = 8 * row_width(games[0])
        self._slots_and_steps = Struct(f"<2d{self._row_bytes - 16}x").iter_unpack
        self._last_step = float(min(game["steps"] for game in games) - 1)
        # By slot as a row has it, since a float is slow to find among integers.
        self._games: dict[float, tuple[Player, View, RowReader]] = {}
        # With one for each game, nearly every turn would miss the processor's cache.
        shared_row = Row()
        for game in games:
            slot = current_game.slot = game["slot"]
            try:
                bot = construct(bot_class, game["parameters"])
                self._games[float(slot)] = (bot, View(game, shared_row), common_reader(game["you"]))
            except Exception as error:
                self._fault(slot, error)

    def play(self, turns: bytes) -> bytes:
        # Every turn of every game passes through this loop, so it calls as little as it can.
        games = self._games
        pack = ACTION.pack
        row_bytes = self._row_bytes
        last_step = self._last_step
        actions = []
        at = 0
        for slot, step in self._slots_and_steps(turns):
            bot, view, read = games[slot]
            current_game.slot = slot
            if step >= last_step:
                # The bot may still look at its view in `game_over`.
                view._row = Row()
            row = view._row
            row.turns = turns
            row.at = at
            row.x, row.y, row.height, row.my_x, row.my_y = read(turns, at)
            at += row_bytes
            try:
                action = bot.act(view)
            except Exception as error:
                self._fault(int(slot), error)
                action = WAIT
            try:
                actions.append(pack(*action))
            except Exception:
                self._fault(int(slot), _faults.WrongAction(action, ADVICE))
                actions.append(pack(*WAIT))
        return b"".join(actions)

    def end(self, slot: int, score: int) -> None:
        current_game.slot = slot
        try:
            bot, _, _ = self._games.pop(slot)
            bot.game_over(score)
        except Exception as error:
            self._fault(slot, error)

    def _fault(self, slot: int, error: Exception) -> None:
        _faults.report(self._connection, slot, error)
