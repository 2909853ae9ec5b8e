import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, seed_test

import wbw


@pytest.mark.filterwarnings("ignore:reset has no option 'options'")
@pytest.mark.parametrize("settings", [{}, {"players": 1}, {"players": 2, "opponents": "contest"}])
@pytest.mark.parametrize("steps", [40, 1000])
def test_api(settings, steps):
    api_test(wbw.pettingzoo.env(steps=steps, **settings), num_cycles=100)


def test_seed():
    seed_test(lambda: wbw.pettingzoo.env(players=4))


def test_each_agent_acts_once_a_step_and_is_paid_its_score():
    stats = [(3, 2, 5), (4, 4, 2), (1, 1, 8)]
    env = wbw.pettingzoo.env(players=3, stats=stats, opponents="Shepherd", steps=200)
    env.reset(seed=9)
    order = []
    paid = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, is_over, _, _ = env.last()
        assert 10 * observation[2:5] == pytest.approx(stats[env.possible_agents.index(agent)])
        paid[agent] += reward
        order.append(agent)
        env.step(None if is_over else [*np.sign(observation[6:8]), 1, 0, 0, -1])
    assert order[:600] == order[:3] * 200
    assert sorted(order[:3]) == sorted(order[600:]) == env.possible_agents
    assert all(paid.values())
    assert {**paid, "Shepherd": env.scores()["Shepherd"]} == env.scores()


def test_one_agent_plays_the_gymnasium_game():
    ours = wbw.pettingzoo.env(1, opponents="contest")
    theirs = wbw.gymnasium.WaterBalloonEnv()
    ours.reset(seed=6)
    observation = theirs.reset(seed=6)[0]
    reward = 0
    for action in np.random.default_rng(1).uniform(-1, 1, (200, 6)):
        assert np.array_equal(ours.last()[0], observation) and ours.last()[1] == reward
        ours.step(action)
        observation, reward, *_ = theirs.step(action)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="players must be from 1 to 256"):
        wbw.pettingzoo.env(players=0)
    with pytest.raises(ValueError, match="stats has 2 entries for 4 players"):
        wbw.pettingzoo.env(stats=[(1, 1, 1)] * 2)
    env = wbw.pettingzoo.env()
    with pytest.raises(ResetNeeded):
        env.step(np.zeros(6))
    with pytest.warns(UserWarning, match="no option 'gmae'"):
        env.reset(seed=1, options={"gmae": 3})
    with pytest.raises(ValueError, match="no agent 'player_4'"):
        env.observe("player_4")
    with pytest.raises(ValueError, match=r"action\[0\] is NaN"):
        env.step(np.full(6, np.nan))
