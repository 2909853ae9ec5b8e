"""The kit's coding against the environments': a policy must play one game in both."""

import json
import runpy
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import wbw

EXAMPLE = Path(__file__).parents[1] / "examples/trained.py"

# Every bit of every number moves its actions, which also stray outside the space.
FUSSY = """
import zlib
import numpy as np
import wbw

def policy(observation):
    action = np.random.default_rng(zlib.crc32(observation.tobytes())).uniform(-1.2, 1.2, 6)
    action[:2] += 3 * observation[6:8]
    return action

class One(wbw.Player):
    name, stats = "Learner", (4.1, 1.7, 3.3)

    def act(self, view):
        return wbw.coding.action(view, policy(wbw.coding.observation(view, RIVALS)))

class Many(wbw.arrays.ArrayPlayer):
    name, stats = One.name, One.stats

    def act(self, view):
        return wbw.coding.action(view, list(map(policy, wbw.coding.observation(view, RIVALS))))

if __name__ == "__main__":
    wbw.serve(FORM)
"""


def play(env, policy, **reset):
    observation = env.reset(**reset)[0]
    is_over = False
    while not is_over:
        observation, _, is_over, _, _ = env.step(policy(observation))
    return env.unwrapped.replay()


@pytest.mark.parametrize("form", ["One", "Many"])
@pytest.mark.parametrize(
    "opponents, rivals",
    [(["contest"], 7), (["Champion", "Shepherd"], 7), (["contest"] * 3, 4), ([], 0)],
)
@pytest.mark.filterwarnings("ignore:play stalls")
def test_a_policy_plays_the_same_game_in_a_tournament(form, opponents, rivals):
    Path("fussy.py").write_text(FUSSY.replace("FORM", form).replace("RIVALS", str(rivals)))
    bot = runpy.run_path("fussy.py")
    settings = {"opponents": opponents, "rivals": rivals, "stats": bot["One"].stats, "steps": 150}
    env = gymnasium.make("wbw/WaterBalloon-v0", **settings)
    results = wbw.run(["fussy.py", *opponents], games=3, seed=8, steps=150)
    scores = []
    for seed in 8, None, None:
        replay = play(env, bot["policy"], seed=seed)
        scores.append(env.unwrapped.scores()["Learner"])
    assert json.loads(replay.log) == json.loads(results.replay(2).log)
    [row] = [row for row in results if row["name"] == "Learner"]
    assert row["mean"] == sum(scores) / 3
    assert row["hits"] > 0


def test_the_example_is_an_entry_that_plays_as_its_policy_does_whatever_the_batch(command):
    entry = Path("league/entries/trained")
    entry.mkdir(parents=True)
    shutil.copy(EXAMPLE, entry)
    shapes = [(64, 63), (64,), (64, 64), (64,), (6, 64), (6,)]
    random = np.random.default_rng(3)
    weights = [random.normal(0, 0.5, it).astype(np.float32) for it in shapes]
    np.savez(entry / "weights.npz", *weights)
    assert "Trained" in command("league league --games 8 --steps 20")
    policy = runpy.run_path(entry / "trained.py")["policy"]
    results = wbw.run([f"Learner={entry}/trained.py", "contest"], games=12, seed=4, steps=200)
    env = gymnasium.make("wbw/WaterBalloon-v0", steps=200)
    scores = []
    for game in range(12):
        replay = play(env, lambda it: policy(it[None])[0], seed=4, options={"game": game})
        scores.append(sum(env.unwrapped.scores().values()))
    assert replay.log == results.replay(11).log
    assert sum(3 * row["credits"] - 4 * row["splashes"] for row in results) == sum(scores)


def test_the_numbers_mean_what_the_manual_says(frames):
    env = wbw.gymnasium.WaterBalloonEnv(opponents=["Weakling:speed=1,strength=2,luck=4"], steps=4)
    seen, _ = env.reset(seed=1)
    turn = round(2 * seen[1])
    x, y = frames(env.replay())[0]["positions"][turn]
    own = [0, turn / 2, 0.3, 0.2, 0.5, 0, -x / 20, -y / 20, 0.75, 0, 0, 0, 0, 0]
    assert seen[:14] == pytest.approx(own)
    assert seen[16:21] == pytest.approx([0, 0.5 - turn, 0.1, 0.2, 0.4])
    env.step([0.5, 0, 1, 1, 1, 1])
    env.step([-7, 1, -1, 0, 0, 0])
    moves = [frame["actions"][turn]["move"] for frame in frames(env.replay())[1:]]
    assert moves == [[1.5, 0], pytest.approx([-(4.5**0.5), 4.5**0.5])]


@pytest.mark.parametrize(
    "numbers, words", [("[0] * 5", r"shape \(5,\)"), ("[float('nan')] * 6", "holds a NaN")]
)
@pytest.mark.filterwarnings("ignore:Learner faulted")
def test_the_kit_names_a_bad_action(numbers, words):
    text = FUSSY.replace("policy(wbw.coding.observation(view, RIVALS))", numbers)
    Path("bad.py").write_text(text.replace("FORM", "One"))
    with pytest.raises(wbw.BotError, match=words):
        wbw.run(["bad.py", "contest"], games=10, steps=5)
