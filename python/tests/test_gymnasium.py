import copy
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import wbw

ID = "wbw/WaterBalloon-v0"
STILL = np.zeros(6)


def make(**settings):
    return gymnasium.make(ID, **settings).unwrapped


def actions(*shape):
    return np.random.default_rng(5).uniform(-1, 1, (*shape, 6)).astype(np.float32)


def chase(observation, rest):
    return [*(9 * observation[6:8]).clip(-1, 1), *rest[2:]]


@pytest.mark.parametrize("settings", [{}, {"opponents": []}, {"rivals": 0}, {"rivals": 9}])
def test_check_env(settings):
    check_env(make(**settings))


def test_rewards_add_up_to_the_score_and_the_game_ends_at_its_last_step(frames):
    env = make(steps=300)
    observation, _ = env.reset(seed=3)
    rewards = []
    endings = []
    for rest in actions(300):
        observation, reward, terminated, truncated, _ = env.step(chase(observation, rest))
        assert observation in env.observation_space
        rewards.append(reward)
        endings.append((terminated, truncated))
    assert endings == [(False, False)] * 299 + [(True, False)]
    turn = round(observation[1] * 8)
    scores = [frame["scores"][turn] for frame in frames(env.replay())]
    assert rewards == list(np.diff(scores))
    assert {3, -4} <= set(rewards)
    assert sum(rewards) == env.scores()["Learner"]
    with pytest.raises(ResetNeeded):
        env.step(STILL)


@pytest.mark.parametrize("stats", [(3, 2, 5), (9.8, 0.1, 0.1), (1e-6, 9, 0.5)])
def test_every_action_is_legal(stats, frames):
    env = make(opponents=[], stats=stats, steps=900)
    observation, _ = env.reset(seed=1)
    for rest in np.concatenate([actions(300), np.sign(actions(300)), actions(300) * 1e30]):
        observation, *_ = env.step(chase(observation, rest) if rest[0] > -0.5 else rest)
    played = [frame["actions"][0] for frame in frames(env.replay())[1:]]
    assert {key for action in played for key in action} - {"hit"} == {"move"}
    assert stats[0] < 1 or any("hit" in action for action in played)


def test_resets_go_through_the_games_of_a_seed():
    env = make()
    first = env.reset(seed=7)[0]
    second = env.reset()[0]
    assert env.replay().title == "Game 1 of seed 7"
    assert not np.array_equal(first, second)
    assert np.array_equal(env.reset(seed=np.int64(7), options={"game": 1})[0], second)
    unseeded = [make(), make()]
    assert len({(env.reset(), env.replay().title)[1] for env in unseeded}) == 2


@pytest.mark.parametrize("count", [1, 3, 70])
def test_the_native_vector_equals_gymnasiums_own_through_autoresets(count):
    native = gymnasium.make_vec(ID, count, steps=20)
    plain = gymnasium.make_vec(ID, count, "sync", steps=20)
    assert type(native) is wbw.gymnasium.WaterBalloonVectorEnv
    assert native.observation_space == plain.observation_space
    assert native.action_space == plain.action_space
    assert data_equivalence(native.reset(seed=4), plain.reset(seed=4), exact=True)
    mask = np.arange(count) % 2 == 0
    ended = 0
    for step, action in enumerate(actions(70, count)):
        ours = native.step(action)
        assert data_equivalence(ours, plain.step(action), exact=True)
        ended += ours[2].sum()
        if step == 5:
            both = (env.reset(options={"reset_mask": mask}) for env in (native, plain))
            assert data_equivalence(*both, exact=True)
    assert ended == 3 * count
    seeds = [None, *range(count - 1)]
    assert data_equivalence(native.reset(seed=seeds), plain.reset(seed=seeds), exact=True)


def test_a_copy_or_another_thread_goes_on_with_the_same_game():
    def play(env, some):
        return [env.step(action) for action in some]

    env = make(opponents=["Champion", "contest"])
    whole = make(opponents=["Champion", "contest"])
    env.reset(seed=2), whole.reset(seed=2)
    expected = play(whole, actions(90))
    play(env, actions(90)[:30])
    for other in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
        assert data_equivalence(play(other, actions(90)[30:]), expected[30:], exact=True)
    with ThreadPoolExecutor(1) as pool:
        steps = pool.submit(play, env, actions(90)[30:60]).result()
    steps += play(env, actions(90)[60:])
    assert data_equivalence(steps, expected[30:], exact=True)


def test_opponents_are_named_as_on_the_command_line():
    env = make(
        opponents=["shepherd", "Shepherd", "Slow=Weakling:speed=1"], stats=wbw.Stats(1, 2, 3)
    )
    observation, _ = env.reset(seed=1)
    assert list(env.scores()) == ["Learner", "Shepherd", "Shepherd_2", "Slow"]
    assert observation[2:5] == pytest.approx([0.1, 0.2, 0.3])
    speeds = observation[14:].reshape(7, 7)[:, 4]
    assert min(speeds[:3]) == pytest.approx(0.1)
    assert not speeds[3:].any()


def test_a_picture_shows_the_learner_move():
    env = make(render_mode="rgb_array", opponents=[])
    env.reset(seed=1)
    before = env.render()
    env.step([0, 1, 0, 0, 0, 0])
    rows = [
        np.nonzero((it == (226, 96, 30)).all(axis=2))[0].mean() for it in (before, env.render())
    ]
    assert rows[1] < rows[0] - 5


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"opponents": ["Shepard"]}, "`Shepard`. Did you mean Shepherd?"),
        ({"opponents": "Shepherd:pace=1"}, "no parameter `pace`"),
        ({"opponents": ["nobody.py"]}, "nobody.py"),
        ({"opponents": ["Learner=Weakling"]}, "a learner's name"),
        ({"learners": 0}, "learners must be from 1"),
        ({"opponents": [wbw.Player]}, "opponents takes names"),
        ({"opponents": ["Weakling"] * 256}, "not 257"),
        ({"stats": (5, 5, 5)}, "add up to 15"),
        ({"stats": (np.nan, 1, 1)}, "speed NaN"),
        ({"stats": (1, 2)}, "stats must be speed, strength and luck"),
        ({"steps": 0}, "steps must be from 1 to 100,000, not 0"),
        ({"steps": 1e3}, "steps must be a whole number"),
        ({"rivals": -1}, "rivals must be from 0 to 255"),
        ({"num_envs": 10**9}, "num_envs must be from 1 to 65,536"),
        ({"render_mode": "human"}, "replay()"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        gymnasium.make_vec(ID, **settings)


def test_a_bad_action_is_named_and_changes_nothing():
    env = make()
    envs = gymnasium.make_vec(ID, 3)
    with pytest.raises(ResetNeeded):
        env.step(STILL)
    env.reset(seed=1), envs.reset(seed=1)
    spoilt = np.zeros((3, 6))
    spoilt[2, 4] = np.nan
    for target, action, words in [
        (env, np.zeros(5), "has shape (5,), and must have shape (6,)"),
        (env, None, "is None"),
        (env, "hit", "must be numbers"),
        (env, [0, np.inf, 0, 0, 0, 0], "action[1] is inf"),
        (envs, np.zeros((6, 3)), "has shape (6, 3), and must have shape (3, 6)"),
        (envs, spoilt, "actions[2, 4] is NaN"),
    ]:
        with pytest.raises(ValueError, match=re.escape(words)):
            target.step(action)
    with pytest.raises(ValueError, match="seed must be from 0"):
        envs.reset(seed=[1, 2, -3])
    with pytest.raises(ValueError, match="index must be from 0 to 2"):
        envs.replay(3)
    assert envs.step(np.zeros((3, 6)))[0][:, 0] == pytest.approx(0.001)


def test_reset_refuses_unknown_options():
    with pytest.raises(ValueError, match="no option 'reset_mask': it takes only game"):
        make().reset(options={"game": 1, "reset_mask": [True]})
    with pytest.raises(ValueError, match="no option 'gmae': it takes only game and reset_mask"):
        gymnasium.make_vec(ID, num_envs=2).reset(options={"gmae": 1})
