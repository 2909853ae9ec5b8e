"""The environment `wbw/WaterBalloon-v0`: learners against any opponents."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import Bots, whole
from ._games import STATS, Floats, Games, metadata, stats_of_each, unknown_options
from ._native import MAX_PLAYERS
from ._replay import Replay
from ._settings import Options
from .coding import ACTION_SIZE

__all__ = ["WaterBalloonEnv", "WaterBalloonVectorEnv"]

Info = dict[str, Any]


class WaterBalloonEnv(Env[Floats, ArrayLike]):
    """An episode is a game, a step is the learner's turn, and the reward is its change of score.

    `wbw.coding` describes the observations and actions, and gives a bot the same.
    """

    metadata = metadata()

    def __init__(
        self,
        *,
        opponents: Bots = "contest",
        stats: Sequence[float] = STATS,
        steps: int = 1000,
        rivals: int = 7,
        render_mode: str | None = None,
        sandbox: bool | None = None,
        turn_timeout: float | None = None,
    ) -> None:
        options = Options(sandbox=sandbox, turn_timeout=turn_timeout)
        self._games = Games({"Learner": stats}, opponents, steps, rivals, render_mode, options)
        self._is_over = False
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Begins game 0 of a seed, or else the next game. The option `game` chooses another."""
        if problem := unknown_options(options, "game"):
            raise ValueError(problem)
        self._games.start({0: seed}, options)
        super().reset(seed=None if seed is None else int(seed))
        self._is_over = False
        return self._games.observe(), {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        """Plays the learner's turn, and all that happens until its next."""
        if self._is_over:
            raise ResetNeeded("the game is over: call reset")
        observation, reward, is_over = self._games.step(action, (ACTION_SIZE,))
        self._is_over = bool(is_over[0])
        points = memoryview(reward).cast("d")[0]
        return np.frombuffer(observation, np.float32), points, self._is_over, False, {}

    def render(self) -> Any:
        """A picture of the field around the balloon."""
        return self._games.picture()

    def close(self) -> None:
        """Ends the opponents' processes."""
        self._games.close()

    def scores(self) -> dict[str, int]:
        """Everyone's score so far, which a bot cannot see."""
        return self._games.scores()

    def replay(self) -> Replay:
        """The present game so far."""
        return self._games.replay()


class WaterBalloonVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many of `WaterBalloonEnv` in one call. The step after a game's last begins the next game.

    With several `learners` at each table, a step is the turn of one. `info["learner"]` says whose
    observation each row is, and the rewards have a column for each learner.
    """

    metadata = metadata(autoreset_mode=AutoresetMode.NEXT_STEP)

    def __init__(
        self,
        num_envs: int = 1,
        *,
        learners: int = 1,
        opponents: Bots = "contest",
        stats: Sequence[float] | Sequence[Sequence[float]] = STATS,
        steps: int = 1000,
        rivals: int = 7,
        render_mode: str | None = None,
        sandbox: bool | None = None,
        turn_timeout: float | None = None,
    ) -> None:
        self._learners = whole("learners", learners, 1, MAX_PLAYERS)
        names = ["Learner", *(f"Learner_{number}" for number in range(2, learners + 1))]
        own = dict(zip(names, stats_of_each(stats, learners), strict=True))
        options = Options(sandbox=sandbox, turn_timeout=turn_timeout)
        self._games = Games(own, opponents, steps, rivals, render_mode, options, num_envs)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Environment `i` gets `seed + i`, or `seed[i]`. The option `reset_mask` spares some."""
        if problem := unknown_options(options, "game", "reset_mask"):
            raise ValueError(problem)
        count = self.num_envs
        seeds: Sequence[int | None]
        if isinstance(seed, Iterable):
            seeds = list(seed)
        elif seed is None:
            seeds = [None] * count
        else:
            seeds = [whole("seed", seed) + index for index in range(count)]
        mask = np.asarray((options or {}).get("reset_mask", [True] * count))
        for name, shape in (("seed", (len(seeds),)), ("reset_mask", mask.shape)):
            if shape != (count,):
                raise ValueError(f"{name} has shape {shape}, and must have shape {(count,)}")
        self._games.start({index: seeds[index] for index in range(count) if mask[index]}, options)
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return self._games.observe().reshape(count, -1), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Floats, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays one turn in each game."""
        count = self.num_envs
        observations, rewards, are_over = self._games.step(actions, (count, ACTION_SIZE))
        points = np.frombuffer(rewards, np.float64)
        return (
            np.frombuffer(observations, np.float32).reshape(count, -1),
            points if self._learners == 1 else points.reshape(count, -1),
            np.frombuffer(are_over, np.bool_),
            np.zeros(count, np.bool_),
            self._info(),
        )

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the opponents' processes."""
        self._games.close()

    def _info(self) -> Info:
        if self._learners == 1:
            return {}
        learners = np.frombuffer(self._games.native.movers(), np.uint8).astype(np.int64)
        return {"learner": learners, "_learner": np.ones(self.num_envs, np.bool_)}

    def render(self) -> tuple[Any, ...]:
        """A picture of each game."""
        return tuple(map(self._games.picture, range(self.num_envs)))

    def scores(self, index: int = 0) -> dict[str, int]:
        """Everyone's score so far in one environment."""
        return self._games.scores(index)

    def replay(self, index: int = 0) -> Replay:
        """One environment's present game so far."""
        return self._games.replay(index)
