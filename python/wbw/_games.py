"""What the environments share: games side by side, each waiting for a learner's action."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import MAX_U64, Bots, whole, words
from ._bot import Stats
from ._picture import picture
from ._replay import Replay
from ._settings import Listener, Options, Settings
from .coding import ACTION_SIZE, OWN_SIZE, RIVAL_SIZE

Floats = NDArray[np.float32]

STATS = Stats(3.0, 2.0, 5.0)
MAX_GAMES = 65_536


def metadata(**more: object) -> dict[str, Any]:
    return {"render_modes": ["rgb_array"], "render_fps": 10, **more}


def unknown_options(options: Mapping[str, Any] | None, *known: str) -> str | None:
    """What to say of options that `reset` does not have, if any were given."""
    unknown = [repr(name) for name in options or {} if name not in known]
    if not unknown:
        return None
    return f"reset has no option {', '.join(unknown)}: it takes only {' and '.join(known)}"


class Games:
    """The learners come first in the line-up, and then the opponents."""

    def __init__(
        self,
        learners: Mapping[str, Sequence[float]],
        opponents: Bots,
        steps: int,
        rivals: int,
        render_mode: str | None,
        options: Options,
        count: int = 1,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(
                f'render_mode must be "rgb_array" or None, not {render_mode!r}. '
                "To watch a game, use env.unwrapped.replay()"
            )
        self._settings = (
            [(name, _three(stats)) for name, stats in learners.items()],
            Settings(words("opponents", opponents), None, None, options),
            whole("steps", steps, 1, _native.MAX_STEPS),
            whole("rivals", rivals, 0, _native.MAX_PLAYERS - 1),
            whole("num_envs", count, 1, MAX_GAMES),
        )
        self._native = _native.Games(*self._settings, Listener())
        self._learners = len(learners)
        self._count = count
        self._render_mode = render_mode
        self._width = OWN_SIZE + rivals * RIVAL_SIZE
        self._unstarted = set(range(count))

    def observation_space(self) -> Space[Any]:
        return Box(-1.0, 1.0, (self._width,), np.float32)

    def action_space(self) -> Space[Any]:
        return Box(-1.0, 1.0, (ACTION_SIZE,), np.float32)

    def start(self, seeds: Mapping[int, int | None], options: Mapping[str, Any] | None) -> None:
        """Begins a game at these tables: game 0 of a seed, or with None the table's next."""
        deals = {}
        for index, seed in seeds.items():
            if seed is not None:
                deals[index] = whole("seed", seed), 0
            elif index in self._unstarted:
                deals[index] = secrets.randbits(64), 0
            else:
                seed, game = self._native.deal(index)
                deals[index] = seed, (game + 1) & MAX_U64
        chosen = whole("game", options["game"]) if options and "game" in options else None
        for index, (seed, game) in deals.items():
            self._native.start(index, seed, game if chosen is None else chosen, (b"", []))
            self._unstarted.discard(index)

    @property
    def native(self) -> _native.Games:
        if self._unstarted:
            raise ResetNeeded("no game has begun: call reset first")
        return self._native

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> list[bytearray]:
        """The bytes of the next observations, each learner's reward, and which games ended."""
        try:
            numbers = np.asarray(actions, np.float32)
        except (TypeError, ValueError) as error:
            raise ValueError(f"the action must be numbers, of shape {shape}: {error}") from None
        if numbers.shape != shape:
            given = "is None" if actions is None else f"has shape {numbers.shape}"
            raise ValueError(f"the action {given}, and must have shape {shape}")
        stepped = self.native.step(numbers.tobytes())
        for warning in self._native.take_warnings():
            warnings.warn(warning, stacklevel=3)
        return stepped

    def close(self) -> None:
        self._native.close()

    def observe(self, learner: int | None = None) -> Floats:
        """What a learner sees at each table. With None it is the one whose turn it is."""
        return np.frombuffer(self.native.observe(learner), np.float32)

    def scores(self, index: int = 0) -> dict[str, int]:
        scores = self.native.scores(self._checked(index))
        return dict(zip(self.native.names(), scores, strict=True))

    def replay(self, index: int = 0) -> Replay:
        seed, game = self.native.deal(self._checked(index))
        return Replay(f"Game {game} of seed {seed}", self.native.log(index))

    def picture(self, index: int = 0) -> NDArray[np.uint8]:
        if self._render_mode is None:
            raise ValueError('to render, make the environment with render_mode="rgb_array"')
        return picture(*self.native.scene(index), self._learners)

    def _checked(self, index: int) -> int:
        return whole("index", index, 0, self._count - 1)

    # A copy plays each game again up to its present turn, and so has the same dice ahead of it.
    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        tables = range(self._count)
        return {**vars(self), "_native": [(*native.deal(it), native.turns(it)) for it in tables]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        native = _native.Games(*state["_settings"], Listener())  # type: ignore[call-arg]
        vars(self).update(state, _native=native)
        for index, script in enumerate(state["_native"]):
            self._native.start(index, *script)


def stats_of_each(stats: Any, players: int) -> list[Sequence[float]]:
    parts = list(stats) if isinstance(stats, Iterable) and not isinstance(stats, str) else []
    if not any(isinstance(part, Iterable) for part in parts):
        return [stats] * players
    if len(parts) != players:
        raise ValueError(f"stats has {len(parts)} entries for {players} players: give one, or all")
    return parts


def _three(stats: Sequence[float]) -> tuple[float, float, float]:
    try:
        speed, strength, luck = np.asarray(stats, float)
        return float(speed), float(strength), float(luck)
    except (TypeError, ValueError):
        raise ValueError(
            f"stats must be speed, strength and luck, as in (3, 2, 5), not {stats!r}"
        ) from None
