"""Times a step of the vector environment against a step of a compiled-in game, on one core."""

import statistics
import time

import gymnasium
import numpy as np

import wbw

ENVIRONMENTS = 1024
STEPS = 1000
ROUNDS = 25


def compiled_step() -> float:
    """The seconds of processor time in a step of a tournament between the seven contestants."""
    games = 2000
    start = time.process_time()
    results = wbw.run("contest", games=games, seed=1, threads=1)
    seconds = time.process_time() - start
    assert results[0]["games"] == games
    return seconds / (games * STEPS)


def environment_step(learners: int = 1) -> float:
    """The same for learners beside the seven, over whole games and their autoreset."""
    envs = gymnasium.make_vec("wbw/WaterBalloon-v0", ENVIRONMENTS, learners=learners)
    observations, _ = envs.reset(seed=1)
    # A learner that left the field would be quicker to play. This one chases, and hits at random.
    choices = np.random.default_rng(1).uniform(-1, 1, (16, ENVIRONMENTS, 6)).astype(np.float32)
    seconds = 0.0
    ended = 0
    for step in range(STEPS * learners + 1):
        actions = choices[step % len(choices)]
        actions[:, :2] = 4 * observations[:, 6:8]
        start = time.process_time()
        observations, _, terminated, _, _ = envs.step(actions)
        seconds += time.process_time() - start
        ended += terminated.sum()
    assert ended == ENVIRONMENTS
    return seconds / (ENVIRONMENTS * STEPS * learners)


rounds = [(compiled_step(), environment_step()) for _ in range(ROUNDS)]
shared = [environment_step(4) / environment_step() for _ in range(3)]
compiled, environment = map(statistics.median, zip(*rounds, strict=True))
ratios = sorted(ours / theirs for theirs, ours in rounds)
print(f"A compiled-in step:    {compiled * 1e9:.0f} ns")
print(
    f"An environment's step: {environment * 1e9:.0f} ns, {1e-6 / environment:.1f} million a second"
)
print(f"Ratio: {statistics.median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")
print(f"With four learners, a step costs {statistics.median(shared):.2f} times as much.")
