"""The game turn by turn, for self-play: `wbw.pettingzoo.env(players=4)`."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from gymnasium.error import ResetNeeded
    from gymnasium.spaces import Space
    from pettingzoo import AECEnv
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"wbw.pettingzoo needs {missing.name}: pip install pettingzoo", name=missing.name
    ) from None

from ._arguments import Bots, whole
from ._games import STATS, Floats, Games, metadata, stats_of_each, unknown_options
from ._native import MAX_PLAYERS
from ._replay import Replay
from ._settings import Options
from .coding import ACTION_SIZE

__all__ = ["WaterBalloonAECEnv", "env", "raw_env"]


class WaterBalloonAECEnv(AECEnv[str, Floats, ArrayLike | None]):
    """The agents `player_0`, `player_1`... act in an order that is drawn for each game.

    Observations, actions and rewards are those of `wbw/WaterBalloon-v0`. `stats` is one triple
    for all, or one for each agent. Any `opponents` join them at the table.
    """

    # An action applies at once, so the agents cannot act in parallel.
    metadata = metadata(name="water_balloon_v0", is_parallelizable=False)

    def __init__(
        self,
        players: int = 4,
        *,
        opponents: Bots = (),
        stats: Sequence[float] | Sequence[Sequence[float]] = STATS,
        steps: int = 1000,
        rivals: int = 7,
        render_mode: str | None = None,
        sandbox: bool | None = None,
        turn_timeout: float | None = None,
    ) -> None:
        names = [f"player_{index}" for index in range(whole("players", players, 1, MAX_PLAYERS))]
        learners = dict(zip(names, stats_of_each(stats, players), strict=True))
        options = Options(sandbox=sandbox, turn_timeout=turn_timeout)
        self._games = Games(learners, opponents, steps, rivals, render_mode, options)
        self._scores: list[int] = []
        self.possible_agents = names
        self.agents = []
        self.render_mode = render_mode
        self.observation_spaces = {name: self._games.observation_space() for name in names}
        self.action_spaces = {name: self._games.action_space() for name in names}

    def observation_space(self, agent: str) -> Space[Floats]:
        """Numbers from -1 to 1, which `wbw.coding.observation` describes."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> Space[ArrayLike | None]:
        """Six numbers from -1 to 1, which `wbw.coding.action` describes."""
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins game 0 of a seed, or else the next game. The option `game` chooses another."""
        # PettingZoo's own test of an environment passes an option that none has.
        if problem := unknown_options(options, "game"):
            warnings.warn(problem, stacklevel=2)
        self._games.start({0: seed}, options)
        self.agents = list(self.possible_agents)
        self._scores = self._games.native.scores(0)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> Floats:
        """What an agent sees now."""
        return self._games.observe(self.possible_agents.index(self._known(agent)))

    def step(self, action: ArrayLike | None) -> None:
        """Plays the selected agent's turn. Once the game is over, each agent takes None."""
        if not self.agents:
            raise ResetNeeded("no game is in play: call reset")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._games.step(action, (ACTION_SIZE,))  # type: ignore[arg-type]
        before = self._scores
        self._scores = self._games.native.scores(0)
        changes = zip(self.agents, self._scores, before, strict=False)
        self.rewards = {agent: float(now - then) for agent, now, then in changes}
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._pass_turn()

    def render(self) -> NDArray[np.uint8]:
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

    def _pass_turn(self) -> None:
        mover = self._games.native.mover(0)
        self.agent_selection = self.agents[mover or 0]
        if mover is None:
            self.terminations = dict.fromkeys(self.agents, True)

    def _known(self, agent: str) -> str:
        if agent not in self.action_spaces:
            last = self.possible_agents[-1]
            raise ValueError(f"there is no agent {agent!r}: they are player_0 to {last}")
        return agent


# PettingZoo's usual names. It checks its own calls and actions, so it needs no wrappers.
env = raw_env = WaterBalloonAECEnv
