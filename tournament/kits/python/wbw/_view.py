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
from ._global_random import current_game
from ._protocol import BALLOON_AT, PLAYERS_AT, STEP_AT, Game

# How far an action's squared length may exceed the stat's square.
TOLERANCE = 0.001

_step = Struct(f"<{8 * STEP_AT}xd").unpack_from
_balloon = Struct(f"<{8 * BALLOON_AT}x6d").unpack_from
_point = Struct("<2d").unpack_from

RowReader = Callable[[bytes, int], Tuple[Any, ...]]


@lru_cache(maxsize=None)
def common_reader(turn: int) -> RowReader:
    """Reads what all bots need of a row: the balloon's x, y and height, and their own x and y."""
    return Struct(f"<{8 * BALLOON_AT}x3d{8 * (3 + 2 * turn)}x2d").unpack_from


@lru_cache(maxsize=None)
def _positions_reader(players: int) -> RowReader:
    return Struct(f"<{8 * PLAYERS_AT}x{2 * players}d").unpack_from


class PlayerView:
    """One player, as everyone sees it. It is up to date in `act` and `game_over`."""

    __slots__ = ("_offset", "_view", "name", "stats", "turn")

    def __init__(self, view: View, turn: int, entry: Game) -> None:
        self._view = view
        self._offset = 8 * (PLAYERS_AT + 2 * turn)
        self.name: str = entry["name"]
        self.turn = turn
        """Its place in the turn order, from 0."""
        self.stats = Stats(entry["speed"], entry["strength"], entry["luck"])

    @property
    def position(self) -> Vec2:
        """Where it stands."""
        view = self._view
        return new(Vec2, _point(view._turns, view._at + self._offset))

    def in_reach(self) -> bool:
        """Whether it is within `REACH` of the balloon, whatever the height."""
        return self.position.distance_squared((self._view._x, self._view._y)) <= REACH * REACH

    def __repr__(self) -> str:
        return f"PlayerView({self.name!r}, {self.position}, {self.stats})"


class View:
    """The game as one player sees it at its turn: no scores, no last hitter and no dice.

    The view and its players are up to date in `act` and `game_over`. The balloon and vectors are
    values, which a bot may keep. Every helper that returns an action returns a finite one within
    the bot's stats.
    """

    __slots__ = (
        *("me", "_turns", "_at", "_x", "_y", "_height", "_my_x", "_my_y"),
        *("_games", "_recorded", "_known_players", "_players", "_others", "_rngs"),
    )
    me: PlayerView
    # The present turn's row is read as far as it is asked for, but for what all bots need.
    _turns: bytes
    _at: int
    _x: float
    _y: float
    _height: float
    _my_x: float
    _my_y: float

    def __init__(self, games: list[Game]) -> None:
        # One view serves all these games. Otherwise each turn would miss the processor's cache.
        self._games = games
        self._recorded = {game["slot"] for game in games if game["recorded"]}
        self._known_players: dict[tuple[int, int], PlayerView] = {}
        # By slot. Each is made when the bot first asks for it.
        self._players: list[tuple[PlayerView, ...] | None] = [None] * len(games)
        self._others = self._players.copy()
        self._rngs: list[Random | None] = [None] * len(games)

    def _player(self, game: Game, turn: int) -> PlayerView:
        entry = game["players"][turn]
        key = (id(entry), turn)
        if key not in self._known_players:
            self._known_players[key] = PlayerView(self, turn, entry)
        return self._known_players[key]

    @property
    def seed(self) -> int:
        """This bot's seed in this game, below 2**53."""
        return int(self._games[current_game.slot]["seed"])

    @property
    def steps(self) -> int:
        """The game's length."""
        return int(self._games[current_game.slot]["steps"])

    @property
    def is_recorded(self) -> bool:
        """Whether anyone will see this game's notes and drawings."""
        return current_game.slot in self._recorded

    @property
    def players(self) -> tuple[PlayerView, ...]:
        """Everyone, in turn order. Those before me have already acted in this step."""
        players = self._players[current_game.slot]
        if players is None:
            game = self._games[current_game.slot]
            players = tuple(self._player(game, turn) for turn in range(len(game["players"])))
            self._players[current_game.slot] = players
        return players

    @property
    def others(self) -> tuple[PlayerView, ...]:
        """Everyone but me, in turn order."""
        others = self._others[current_game.slot]
        if others is None:
            others = tuple(player for player in self.players if player is not self.me)
            self._others[current_game.slot] = others
        return others

    @property
    def step(self) -> int:
        """The step being played, from 0."""
        return int(_step(self._turns, self._at)[0])

    @property
    def balloon(self) -> Balloon:
        """The balloon, with the velocity that this step's earlier hits gave it."""
        return new(Balloon, _balloon(self._turns, self._at))

    @property
    def rng(self) -> Random:
        """This bot's own generator in this game."""
        rng = self._rngs[current_game.slot]
        if rng is None:
            rng = self._rngs[current_game.slot] = Random(self.seed)
        return rng

    def nearest(self) -> PlayerView:
        """The other player nearest to me: the first in turn order on a tie, myself when alone."""
        my_x, my_y = self._my_x, self._my_y
        players = self.players
        nearest = self.me
        least = inf
        numbers = iter(_positions_reader(len(players))(self._turns, self._at))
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
        if self._height > HIT_HEIGHT:
            return False
        x, y = self._x - self._my_x, self._y - self._my_y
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
            return "too_high" if self._height > HIT_HEIGHT else "out_of_reach"
        return "too_strong" if x * x + y * y + z * z > strength * strength + TOLERANCE else None

    def to_balloon(self) -> Vec2:
        """The way from me to the point below the balloon."""
        return new(Vec2, (self._x - self._my_x, self._y - self._my_y))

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
        return self.move_along((self._my_x - x, self._my_y - y))

    def approach(self, point: Sequence[float], gap: float) -> Action:
        """Walks towards a point, and stops `gap` short of it. It stays put when already as near."""
        x, y = point
        x, y = x - self._my_x, y - self._my_y
        wanted = sqrt(x * x + y * y) - gap
        speed = self.me.stats.speed
        x, y = scaled(x, y, (wanted if wanted < speed else speed) if wanted > 0.0 else 0.0)
        return (MOVE, x, y, 0.0)

    def chase(self, gap: float) -> Action:
        """Walks towards the balloon, and stops `gap` short of it."""
        return self.approach((self._x, self._y), gap)

    def flee(self) -> Action:
        """Walks straight away from the balloon at full speed."""
        return self.move_away_from((self._x, self._y))

    def hit_along(self, direction: Sequence[float]) -> Action:
        """Hits in a direction `(x, y, z)` with full strength."""
        x, y, z = Vec3(*direction).with_length(self.me.stats.strength)
        return (HIT, x, y, z)

    def hit_towards(self, point: Sequence[float], slope: float) -> Action:
        """Hits the balloon towards a point with full strength. A slope of 1 is 45° upward."""
        x, y = point
        return self._hit_sloped(x - self._x, y - self._y, slope)

    def hit_away_from(self, point: Sequence[float], slope: float) -> Action:
        """Hits the balloon away from a point, as `hit_towards` does towards one."""
        x, y = point
        return self._hit_sloped(self._x - x, self._y - y, slope)

    def _hit_sloped(self, x: float, y: float, slope: float) -> Action:
        level, z = scaled(1.0, slope, self.me.stats.strength)
        x, y = scaled(x, y, level)
        return (HIT, x, y, z)

    def note(self, *values: object) -> None:
        """Attaches a note to this turn, as `print` writes it. Unrecorded, it formats nothing."""
        if current_game.slot in self._recorded:
            _marks.note(current_game.slot, values)

    def draw_point(self, point: Sequence[float]) -> None:
        """Marks a point in the replay of this turn."""
        if current_game.slot in self._recorded:
            _marks.draw(current_game.slot, "point", [point])

    def draw_line(self, start: Sequence[float], end: Sequence[float]) -> None:
        """Draws a line in the replay of this turn."""
        if current_game.slot in self._recorded:
            _marks.draw(current_game.slot, "line", [start, end])

    def draw_circle(self, centre: Sequence[float], radius: float) -> None:
        """Draws a circle in the replay of this turn."""
        if current_game.slot in self._recorded:
            _marks.draw(current_game.slot, "circle", [centre], radius)

    def __repr__(self) -> str:
        return f"View(step={self.step}, turn={self.me.turn}, {self.balloon}, {self.players})"
