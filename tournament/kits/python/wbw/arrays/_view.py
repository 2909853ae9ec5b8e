"""What a player sees at many turns, each in a game of its own."""

from __future__ import annotations

from typing import Any, Iterable, Iterator

import numpy as np

from .. import _marks
from .._balloon import HIT_HEIGHT, REACH
from .._geometry import new
from .._protocol import BALLOON_AT, PLAYERS_AT, STEP_AT
from ._balloons import Balloons
from ._games import ArrayStats, FrameGames, PlayerIndex, read_only
from ._vectors import Actions, Array, Numbers, Vectors, hit, move, vectors


class ArrayPlayerView:
    """One player in each turn's game."""

    __slots__ = ("_rows", "_index", "position")

    def __init__(self, rows: Array, index: PlayerIndex) -> None:
        self._rows = rows
        self._index = index
        numbers = rows.ravel()
        self.position = Vectors((read_only(numbers[index.x_at]), read_only(numbers[index.y_at])))
        """Where it stands."""

    @property
    def turn(self) -> Array:
        """Its place in the turn order, from 0."""
        return self._index.turn

    @property
    def stats(self) -> ArrayStats:
        """Its speed, strength and luck."""
        return self._index.stats

    @property
    def name(self) -> Array:
        """Its name."""
        return self._index.games.names[self.turn, self._index.slot]

    def in_reach(self) -> Array:
        """Where it is within `REACH` of the balloon, whatever the height."""
        balloon = self._rows.T[BALLOON_AT : BALLOON_AT + 2]
        return self.position.distance_squared(balloon) <= REACH * REACH


class ArrayView:
    """All waiting turns, in any order. No two are of one game. Its own arrays are read-only."""

    __slots__ = ("_games", "_frame_games", "balloon", "me", "rows", "slot")

    def __init__(self, frame_games: FrameGames, rows: Array) -> None:
        self._frame_games = frame_games
        self._games = frame_games.games
        self.rows = rows
        """A row a turn: slot, step, x, y, height, vx, vy, vz, then each player's x and y."""
        self.slot = frame_games.slot
        """Which of the bot's games each turn is of, from 0."""
        # By index, since iterating over an array is slow to end.
        self.balloon = new(Balloons, map(rows.T.__getitem__, range(BALLOON_AT, PLAYERS_AT)))
        self.me = ArrayPlayerView(rows, frame_games.me)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def step(self) -> Array:
        """The step being played, from 0."""
        return self.rows[:, STEP_AT].astype(np.intp)

    @property
    def steps(self) -> Array:
        """The game's length."""
        return self._games.steps[self.slot]

    @property
    def seed(self) -> Array:
        """This bot's seed in the game, below 2**53."""
        return self._games.seed[self.slot]

    @property
    def is_recorded(self) -> Array:
        """Where anyone will see notes and drawings."""
        return self._games.is_recorded[self.slot]

    @property
    def players(self) -> list[ArrayPlayerView]:
        """Everyone, in turn order."""
        return [ArrayPlayerView(self.rows, index) for index in self._frame_games.players]

    @property
    def others(self) -> list[ArrayPlayerView]:
        """Everyone but me, in turn order."""
        return [ArrayPlayerView(self.rows, index) for index in self._frame_games.others]

    def random(self, draw: int = 0) -> Array:
        """Numbers from 0 up to 1. Each depends only on its turn's seed and step, and on `draw`.

        A generator that the games shared would make each depend on which others are in play.
        """
        bits = self.seed.astype(np.uint64)
        for word in (self.step.astype(np.uint64), np.uint64(draw)):
            bits = _mixed(_mixed(bits) + word)
        return (bits >> np.uint64(11)) / 2.0**53

    def nearest(self) -> ArrayPlayerView:
        """The other player nearest to me: the first in turn order on a tie, myself when alone."""
        everyone = self.rows.T[PLAYERS_AT:]
        gaps = Vectors((everyone[0::2], everyone[1::2])).distance_squared(self.me.position)
        gaps[self.me.turn, np.arange(len(self))] = np.inf
        return ArrayPlayerView(self.rows, PlayerIndex(self._games, self.slot, gaps.argmin(axis=0)))

    def can_hit(self) -> Array:
        """Where the balloon is low enough and near enough for me to hit."""
        x, y = self.to_balloon()
        can: Array = (self.balloon.height <= HIT_HEIGHT) & (x * x + y * y <= REACH * REACH)
        return can

    def to_balloon(self) -> Vectors:
        """The way from me to the point below the balloon."""
        x, y = self.me.position
        return Vectors((self.balloon.x - x, self.balloon.y - y))

    def move_along(self, direction: Iterable[Numbers]) -> Actions:
        """Walks in a direction at full speed."""
        return move(*vectors(direction).with_length(self.me.stats.speed))

    def move_towards(self, point: Iterable[Numbers]) -> Actions:
        """Walks towards a point, and stops on it."""
        return self.approach(point, 0.0)

    def move_away_from(self, point: Iterable[Numbers]) -> Actions:
        """Walks straight away from a point at full speed."""
        return self.move_along(self.me.position - point)

    def approach(self, point: Iterable[Numbers], gap: Numbers) -> Actions:
        """Walks towards a point, and stops `gap` short of it. It stays put when already as near."""
        way = vectors(point) - self.me.position
        with np.errstate(all="ignore"):
            wanted = way.length() - gap
        stride = np.where(wanted > 0.0, np.minimum(wanted, self.me.stats.speed), 0.0)
        return move(*way.with_length(stride))

    def chase(self, gap: Numbers) -> Actions:
        """Walks towards the balloon, and stops `gap` short of it."""
        return self.approach(self.balloon.position, gap)

    def flee(self) -> Actions:
        """Walks straight away from the balloon at full speed."""
        return self.move_away_from(self.balloon.position)

    def hit_along(self, direction: Iterable[Numbers]) -> Actions:
        """Hits in a direction `(x, y, z)` with full strength."""
        return hit(*vectors(direction).with_length(self.me.stats.strength))

    def hit_towards(self, point: Iterable[Numbers], slope: Numbers) -> Actions:
        """Hits the balloon towards a point with full strength. A slope of 1 is 45° upward."""
        return self._hit_sloped(vectors(point) - self.balloon.position, slope)

    def hit_away_from(self, point: Iterable[Numbers], slope: Numbers) -> Actions:
        """Hits the balloon away from a point, as `hit_towards` does towards one."""
        return self._hit_sloped(self.balloon.position - point, slope)

    def _hit_sloped(self, heading: Vectors, slope: Numbers) -> Actions:
        level, z = vectors((1.0, slope)).with_length(self.me.stats.strength)
        x, y = heading.with_length(level)
        return hit(x, y, z)

    def note(self, *values: object) -> None:
        """Attaches a note to each recorded turn. Of an array, each turn gets its own entry."""
        for slot, own in self._recorded(*values):
            _marks.note(slot, own)

    def draw_point(self, point: Iterable[Numbers]) -> None:
        """Marks a point in the replay of each recorded turn."""
        for slot, points in self._recorded(point):
            _marks.draw(slot, "point", points)

    def draw_line(self, start: Iterable[Numbers], end: Iterable[Numbers]) -> None:
        """Draws a line in the replay of each recorded turn."""
        for slot, points in self._recorded(start, end):
            _marks.draw(slot, "line", points)

    def draw_circle(self, centre: Iterable[Numbers], radius: Numbers) -> None:
        """Draws a circle in the replay of each recorded turn."""
        for slot, (point, size) in self._recorded(centre, radius):
            _marks.draw(slot, "circle", [point], size)

    def _recorded(self, *values: object) -> Iterator[tuple[int, Any]]:
        if self._games.any_is_recorded:
            for row in np.flatnonzero(self.is_recorded):
                yield int(self.slot[row]), self._entry(values, row)

    def _entry(self, value: Any, row: Any) -> Any:
        if isinstance(value, (tuple, list)):
            return tuple(self._entry(part, row) for part in value)
        is_per_turn = isinstance(value, np.ndarray) and value.shape[:1] == (len(self),)
        return value[row : row + 1].tolist()[0] if is_per_turn else value


def _mixed(bits: Array) -> Array:
    """One step of SplitMix64."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits
