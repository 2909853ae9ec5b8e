"""Environments with programs as opponents, and with several learners at a table."""

import copy
import json
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import wbw

ID = "wbw/WaterBalloon-v0"
PLAIN = Path(__file__).parents[2] / "tournament/tests/bots/plain.py"

LEARNER = """
import numpy as np
import wbw

def policy(seen):
    return np.concatenate([9 * seen[..., 6:8], 1 + seen[..., 5:6], 3 * seen[..., 14:17]], -1)

class Learner(wbw.Player):
    stats = wbw.Stats(3, 2, 5)

    def act(self, view):
        return wbw.coding.action(view, policy(wbw.coding.observation(view)))

if __name__ == "__main__":
    wbw.serve(Learner)
"""

# It has a memory, chance, a parameter, and a fault in some games.
RIVAL = """
import os, random, wbw

class Rival(wbw.Player):
    stats = wbw.Stats(4, 2, 4)
    gap = wbw.parameter(1, 0, 8)
    turns = 0

    def act(self, view):
        self.turns += 1
        if self.turns == 20 and random.random() < 0.3:
            FAIL
        if view.can_hit():
            return wbw.hit(random.random(), self.turns % 2, 0)
        return view.chase(self.gap)

wbw.serve(Rival)
"""

pytestmark = pytest.mark.filterwarnings("ignore:.*faulted", "ignore:.*will not repeat")


@pytest.fixture
def policy():
    Path("learner.py").write_text(LEARNER)
    Path("rival.py").write_text(RIVAL.replace("FAIL", "raise ValueError('oh')"))
    return runpy.run_path("learner.py")["policy"]


@pytest.mark.parametrize("learners", [1, 3])
def test_a_vector_plays_the_tournaments_own_games(policy, learners):
    opponents = ["rival.py:gap=2", "Weakling", str(PLAIN), "rival.py"]
    envs = gymnasium.make_vec(ID, 4, learners=learners, opponents=opponents, steps=40)
    seen, info = envs.reset(seed=5)
    with pytest.warns(UserWarning, match="faulted, and stands still.*ValueError: oh"):
        for game in range(2):
            points = 0
            movers = []
            for _ in range(40 * learners):
                movers.append(info.get("learner", [0])[0])
                seen, rewards, ended, _, info = envs.step(policy(seen))
                points += rewards
            assert ended.all()
            assert np.bincount(movers).tolist() == [40] * learners
            scores = [list(envs.scores(index).values())[:learners] for index in range(4)]
            assert np.reshape(points, (4, -1)).tolist() == scores
            logs = [json.loads(envs.replay(index).log) for index in range(4)]
            seen, rewards, _, _, info = envs.step(policy(seen))
            assert not rewards.any()
            for index in (game, 3):
                bots = ["learner.py"] * learners + opponents
                results = wbw.run(bots, games=2, seed=5 + index, steps=40)
                assert logs[index] == json.loads(results.replay(game).log)
    envs.close()
    with pytest.raises(ValueError, match="closed"):
        envs.reset()


def test_a_copy_another_thread_or_a_partial_reset_goes_on_with_the_same_games(policy):
    def play(envs, seen, steps):
        for _ in range(steps):
            seen = envs.step(policy(seen))[0]
        return seen

    envs, whole = (gymnasium.make_vec(ID, 3, opponents="rival.py", steps=60) for _ in range(2))
    expected = play(whole, whole.reset(seed=1)[0], 50)
    seen = play(envs, envs.reset(seed=1)[0], 25)
    assert data_equivalence(play(copy.deepcopy(envs), seen, 25), expected, exact=True)
    with ThreadPoolExecutor(1) as pool:
        seen = pool.submit(play, envs, seen, 10).result()
    seen = envs.reset(options={"reset_mask": np.array([True, False, False])})[0]
    assert data_equivalence(play(envs, seen, 15)[1:], expected[1:], exact=True)


def test_a_process_that_dies_with_many_games_is_a_fault_in_one(policy):
    def last_observations(failure):
        Path("rival.py").write_text(RIVAL.replace("FAIL", failure))
        envs = gymnasium.make_vec(ID, 30, opponents="rival.py")
        seen = envs.reset(seed=1)[0]
        for _ in range(30):
            seen = envs.step(policy(seen))[0]
        envs.close()
        return seen

    with pytest.warns(UserWarning, match="Rival faulted.*status 3"):
        after_exits = last_observations("os._exit(3)")
    assert data_equivalence(after_exits, last_observations("raise ValueError"), exact=True)


def test_a_bot_with_no_kit_has_a_limit_on_its_processes():
    with pytest.raises(ValueError, match="would need 300 processes"):
        gymnasium.make_vec(ID, 300, opponents=[str(PLAIN)]).reset()
