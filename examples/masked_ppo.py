"""Train sb3-contrib's masked PPO at two-player Vändtia, and measure it before and after.

It needs the extra `rl`, and sb3-contrib. Usage: python examples/masked_ppo.py [STEPS]
"""

import sys

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import vandsim

USED = 136
"""The standard rules allow no later action, so the network needs no output for those."""
OPPONENT = "lowest"


class Adapter(VecEnv):
    """Stable-Baselines3 has a vector interface of its own, which differs from Gymnasium's."""

    def __init__(self, envs):
        self.envs, self.highs = envs, np.minimum(envs.single_observation_space.high, 100)
        observations = spaces.Box(0, np.inf, self.highs.shape)
        super().__init__(envs.num_envs, observations, spaces.Discrete(USED))

    def scaled(self, observations):
        return observations / np.sqrt(self.highs, dtype=np.float32)

    def reset(self):
        return self.scaled(self.envs.reset(seed=1)[0])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminations, truncations, info = self.envs.step(self.actions)
        infos = [{} for _ in rewards]
        for index in np.flatnonzero(truncations):
            last = self.scaled(info["final_obs"][index])
            infos[index] = {"TimeLimit.truncated": True, "terminal_observation": last}
        return self.scaled(observations), rewards, terminations | truncations, infos

    def env_method(self, name, *arguments, **keywords):
        return getattr(self.envs, name)()[:, :USED]

    def get_attr(self, name, indices=None):
        return [getattr(self.envs, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.envs, name, value)

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.envs.close()


def main(steps):
    torch.set_num_threads(1)
    adapter = Adapter(vandsim.vector_env("vandtia", [OPPONENT], num_envs=256))
    settings = {"n_steps": 64, "batch_size": 1024, "n_epochs": 2, "learning_rate": 2e-3, "gamma": 1}
    model = MaskablePPO("MlpPolicy", adapter, seed=1, **settings)

    def decide(observations, masks):
        scaled = adapter.scaled(observations)
        return model.predict(scaled, action_masks=masks[:, :USED], deterministic=True)[0]

    def measure(moment):
        result = vandsim.simulate("vandtia", [decide, OPPONENT], games=2000, seed=2, threads=1)
        print(moment, result.to_json()["players"][0], f"{result.unfinished} unfinished", flush=True)

    measure("Before:")
    model.learn(steps)
    measure("After:")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
