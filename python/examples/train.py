"""Trains a policy against the seven contestants, and writes the entry `trained/`.

pip install stable-baselines3
python train.py
wbw run trained contest
"""

import math
import shutil
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import wbw  # noqa: F401 (registers the environment)


class StayClose(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Charges for distance from the balloon. On the score alone, PPO learns only to run away."""

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        seen, reward, terminated, truncated, info = self.env.step(action)
        return seen, float(reward) - 0.5 * math.hypot(*seen[6:8]), terminated, truncated, info


steps = int(sys.argv[1]) if len(sys.argv) > 1 else 3_000_000
torch.set_num_threads(1)

envs = make_vec_env("wbw/WaterBalloon-v0", n_envs=64, seed=1000, wrapper_class=StayClose)
# The balloon drops about every ninth step, so a short horizon is enough.
model = PPO(
    "MlpPolicy",
    envs,
    n_steps=128,
    batch_size=1024,
    n_epochs=4,
    gamma=0.95,
    gae_lambda=0.8,
    learning_rate=lambda remaining: 3e-3 * remaining,
    policy_kwargs={"log_std_init": -0.5},
    seed=1000,
    verbose=1,
)
model.learn(steps, log_interval=25)

network = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
weights = [tensor.detach().numpy() for layer in network for tensor in layer.parameters()]
# The bot and its weights together are a folder that a league takes as it is.
entry = Path("trained")
entry.mkdir(exist_ok=True)
shutil.copy(Path(__file__).with_name("trained.py"), entry)
np.savez(entry / "weights.npz", *weights)
