"""What holds all game, for each game of a start frame."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._protocol import PLAYERS_AT, Game, row_width
from ._vectors import Array


class ArrayStats(NamedTuple):
    """`Stats`, with one entry for each turn."""

    speed: Array
    strength: Array
    luck: Array


def read_only(array: Array) -> Array:
    """For an array that serves many frames, where a change to it would outlast its turn."""
    array.setflags(write=False)
    return array


class Games:
    """The last index of each array is the slot."""

    def __init__(self, games: list[Game]) -> None:
        def each(key: str) -> Array:
            return np.array([game[key] for game in games])

        def of_players(key: str) -> Array:
            return np.array([[player[key] for player in game["players"]] for game in games]).T

        self.width = row_width(games[0])
        self.seed = each("seed")
        self.steps = each("steps")
        self.you = each("you")
        self.is_recorded = each("recorded")
        self.any_is_recorded = bool(self.is_recorded.any())
        self.names = of_players("name")
        self.stats = [of_players(key).astype(float) for key in ArrayStats._fields]
        self.parameters = {
            name: read_only(np.array([game["parameters"][name] for game in games], float))
            for name in games[0]["parameters"]
        }


class PlayerIndex:
    """One player in each of some games."""

    def __init__(self, games: Games, slot: Array, turn: Array) -> None:
        self.games = games
        self.slot = slot
        self.turn = read_only(turn)
        # Where its x and y are among a frame's numbers.
        self.x_at = np.arange(len(slot)) * games.width + PLAYERS_AT + 2 * turn
        self.y_at = self.x_at + 1

    @cached_property
    def stats(self) -> ArrayStats:
        return ArrayStats(*(read_only(stat[self.turn, self.slot]) for stat in self.games.stats))


class FrameGames:
    """The games of a frame of turns. Frame after frame has the same ones, and shares this."""

    def __init__(self, games: Games, slots: Array) -> None:
        self.games = games
        self.slot = read_only(slots.astype(np.intp))
        self.me = PlayerIndex(games, self.slot, games.you[self.slot])
        self.parameters = {name: read_only(it[self.slot]) for name, it in games.parameters.items()}

    @cached_property
    def players(self) -> list[PlayerIndex]:
        turns = range(len(self.games.names))
        return [PlayerIndex(self.games, self.slot, np.full(len(self.slot), turn)) for turn in turns]

    @cached_property
    def others(self) -> list[PlayerIndex]:
        turns = range(len(self.games.names) - 1)
        return [PlayerIndex(self.games, self.slot, turn + (turn >= self.me.turn)) for turn in turns]
