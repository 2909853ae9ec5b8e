"""What a player sees, and the helpers that build legal actions from it."""

from __future__ import annotations

from functools import lru_cache
from math import inf, isfinite, sqrt
from random import Random
from struct import Struct
from typing import Any, Callable, Sequence, Tuple

from . import _marks
from ._actions import HIT, MOVE, Action
from ._balloon import HIT_HEIGHT, REACH, Balloon
from ._bot import Stats
from ._geometry import Vec2, Vec3, new, scaled
from ._protocol import BALLOON_AT, PLAYERS_AT, STEP_AT, Game

# How far an action's squared length may exceed the stat's square.
TOLERANCE = 0.001

_step = Struct(f"<{8 * STEP_AT}xd").unpack_from
_balloon = Struct(f"<{8 * BALLOON_AT}x6d").unpack_from
_point = Struct("<2d").unpack_from

RowReader = Callable[[bytes, int], Tuple[Any, ...]]

# Games share these, so that each has little memory of its own.
_stats = lru_cache(maxsize=1024)(Stats)


@lru_cache(maxsize=None)
def common_reader(turn: int) -> RowReader:
    """Reads what all bots need of a row: the balloon's x, y and height, and their own x and y."""
    return Struct(f"<{8 * BALLOON_AT}x3d{8 * (3 + 2 * turn)}x2d").unpack_from


@lru_cache(maxsize=None)
def _positions_reader(players: int) -> RowReader:
    return Struct(f"<{8 * PLAYERS_AT}x{2 * players}d").unpack_from


class Row:
    """A turn's row in a frame. It is read as far as it is asked for, but for what all bots need."""

    __slots__ = ("at", "height", "my_x", "my_y", "turns", "x", "y")
    turns: bytes
    at: int
    x: float
    y: float
    height: float
    my_x: float
    my_y: float


class PlayerView:
    """One player, as everyone sees it. It is up to date in `act` and `game_over`."""

    __slots__ = ("_offset", "_view", "name", "stats", "turn")

    def __init__(self, view: View, turn: int, entry: Game) -> None:
        self._view = view
        self._offset = 8 * (PLAYERS_AT + 2 * turn)
        self.name: str = entry["name"]
        self.turn = turn
        """Its place in the turn order, from 0."""
        self.stats = _stats(entry["speed"], entry["strength"], entry["luck"])

    @property
    def position(self) -> Vec2:
        """Where it stands."""
        row = self._view._row
        return new(Vec2, _point(row.turns, row.at + self._offset))

    def in_reach(self) -> bool:
        """Whether it is within `REACH` of the balloon, whatever the height."""
        row = self._view._row
        return self.position.distance_squared((row.x, row.y)) <= REACH * REACH

    def __repr__(self) -> str:
        return f"PlayerView({self.name!r}, {self.position}, {self.stats})"


class View:
    """The game as one player sees it at its turn: no scores, no last hitter and no dice.

    The view and its players are up to date in `act` and `game_over`. The balloon and vectors are
    values, which a bot may keep. Every helper that returns an action returns a finite one within
    the bot's stats.
    """

    __slots__ = (
        *("_row", "me", "_entries", "_players", "_others", "_slot", "_rng"),
        *("seed", "steps", "is_recorded"),
    )

    def __init__(self, game: Game, row: Row) -> None:
        self._row = row
        you = game["you"]
        self._slot: int = game["slot"]
        self._entries = tuple(game["players"])
        self.me = PlayerView(self, you, self._entries[you])
        # Each of these is made when the bot first asks for it.
        self._players: tuple[PlayerView, ...] | None = None
        self._others: tuple[PlayerView, ...] | None = None
        self._rng: Random | None = None
        self.seed: int = game["seed"]
        """This bot's seed in this game, below 2**53."""
        self.steps: int = game["steps"]
        """The game's length."""
        self.is_recorded: bool = game["recorded"]
        """Whether anyone will see this game's notes and drawings."""

    @property
    def players(self) -> tuple[PlayerView, ...]:
        """Everyone, in turn order. Those before me have already acted in this step."""
        if self._players is None:
            self._players = tuple(
                self.me if turn == self.me.turn else PlayerView(self, turn, entry)
                for turn, entry in enumerate(self._entries)
            )
        return self._players

    @property
    def others(self) -> tuple[PlayerView, ...]:
        """Everyone but me, in turn order."""
        if self._others is None:
            self._others = tuple(player for player in self.players if player is not self.me)
        return self._others

    @property
    def step(self) -> int:
        """The step being played, from 0."""
        return int(_step(self._row.turns, self._row.at)[0])

    @property
    def balloon(self) -> Balloon:
        """The balloon, with the velocity that this step's earlier hits gave it."""
        return new(Balloon, _balloon(self._row.turns, self._row.at))

    @property
    def rng(self) -> Random:
        """This bot's own generator in this game."""
        if self._rng is None:
            self._rng = Random(self.seed)
        return self._rng

    def nearest(self) -> PlayerView:
        """The other player nearest to me: the first in turn order on a tie, myself when alone."""
        my_x, my_y = self._row.my_x, self._row.my_y
        players = self.players
        nearest = self.me
        least = inf
        numbers = iter(_positions_reader(len(players))(self._row.turns, self._row.at))
        for player, x, y in zip(players, numbers, numbers):
            x -= my_x
            y -= my_y
            gap = x * x + y * y
            if gap < least and player is not self.me:
                nearest = player
                least = gap
        return nearest

    def can_hit(self) -> bool:
        """Whether the balloon is low enough and near enough for me to hit."""
        row = self._row
        if row.height > HIT_HEIGHT:
            return False
        x, y = row.x - row.my_x, row.y - row.my_y
        return x * x + y * y <= REACH * REACH

    def check(self, action: Action) -> str | None:
        """Why the rules would discard this action, such as "too_high". None if they would not."""
        kind, x, y, z = action
        speed, strength, _ = self.me.stats
        if not (isfinite(x) and isfinite(y) and isfinite(z)):
            return "not_finite"
        if kind != HIT:
            return "too_fast" if x * x + y * y > speed * speed + TOLERANCE else None
        if not self.can_hit():
            return "too_high" if self._row.height > HIT_HEIGHT else "out_of_reach"
        return "too_strong" if x * x + y * y + z * z > strength * strength + TOLERANCE else None

    def to_balloon(self) -> Vec2:
        """The way from me to the point below the balloon."""
        row = self._row
        return new(Vec2, (row.x - row.my_x, row.y - row.my_y))

    def move_along(self, direction: Sequence[float]) -> Action:
        """Walks in a direction at full speed."""
        x, y = direction
        x, y = scaled(x, y, self.me.stats.speed)
        return (MOVE, x, y, 0.0)

    def move_towards(self, point: Sequence[float]) -> Action:
        """Walks towards a point, and stops on it."""
        return self.approach(point, 0.0)

    def move_away_from(self, point: Sequence[float]) -> Action:
        """Walks straight away from a point at full speed."""
        x, y = point
        return self.move_along((self._row.my_x - x, self._row.my_y - y))

    def approach(self, point: Sequence[float], gap: float) -> Action:
        """Walks towards a point, and stops `gap` short of it. It stays put when already as near."""
        x, y = point
        x, y = x - self._row.my_x, y - self._row.my_y
        wanted = sqrt(x * x + y * y) - gap
        speed = self.me.stats.speed
        x, y = scaled(x, y, (wanted if wanted < speed else speed) if wanted > 0.0 else 0.0)
        return (MOVE, x, y, 0.0)

    def chase(self, gap: float) -> Action:
        """Walks towards the balloon, and stops `gap` short of it."""
        return self.approach((self._row.x, self._row.y), gap)

    def flee(self) -> Action:
        """Walks straight away from the balloon at full speed."""
        return self.move_away_from((self._row.x, self._row.y))

    def hit_along(self, direction: Sequence[float]) -> Action:
        """Hits in a direction `(x, y, z)` with full strength."""
        x, y, z = Vec3(*direction).with_length(self.me.stats.strength)
        return (HIT, x, y, z)

    def hit_towards(self, point: Sequence[float], slope: float) -> Action:
        """Hits the balloon towards a point with full strength. A slope of 1 is 45° upward."""
        x, y = point
        return self._hit_sloped(x - self._row.x, y - self._row.y, slope)

    def hit_away_from(self, point: Sequence[float], slope: float) -> Action:
        """Hits the balloon away from a point, as `hit_towards` does towards one."""
        x, y = point
        return self._hit_sloped(self._row.x - x, self._row.y - y, slope)

    def _hit_sloped(self, x: float, y: float, slope: float) -> Action:
        level, z = scaled(1.0, slope, self.me.stats.strength)
        x, y = scaled(x, y, level)
        return (HIT, x, y, z)

    def note(self, *values: object) -> None:
        """Attaches a note to this turn, as `print` writes it. Unrecorded, it formats nothing."""
        if self.is_recorded:
            _marks.note(self._slot, values)

    def draw_point(self, point: Sequence[float]) -> None:
        """Marks a point in the replay of this turn."""
        if self.is_recorded:
            _marks.draw(self._slot, "point", [point])

    def draw_line(self, start: Sequence[float], end: Sequence[float]) -> None:
        """Draws a line in the replay of this turn."""
        if self.is_recorded:
            _marks.draw(self._slot, "line", [start, end])

    def draw_circle(self, centre: Sequence[float], radius: float) -> None:
        """Draws a circle in the replay of this turn."""
        if self.is_recorded:
            _marks.draw(self._slot, "circle", [centre], radius)

    def __repr__(self) -> str:
        return f"View(step={self.step}, turn={self.me.turn}, {self.balloon}, {self.players})"
