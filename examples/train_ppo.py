"""Trains an agent to race with PPO, or takes the trained agent into a room.

pip install "./python[sb3]"
python examples/train_ppo.py          # writes racer.zip, racer.replay and racer/progress.csv
python examples/train_ppo.py play     # joins the game or the server on this machine
"""

import sys
from collections.abc import Callable
from typing import Any

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure

import ledgehop
from ledgehop.sb3 import make_vec_env

ENV = "Ledgehop/Race-v0"
SETTINGS: dict[str, Any] = {"level": "downs", "frame_skip": 4}


def train() -> None:
    envs = make_vec_env(ENV, n_envs=64, **SETTINGS)
    tuning: dict[str, Any] = {"n_steps": 64, "batch_size": 512, "n_epochs": 3, "ent_coef": 0.01}
    model = PPO("MultiInputPolicy", envs, learning_rate=lambda left: 1e-3 * left, seed=0, **tuning)
    model.set_logger(configure("racer", ["stdout", "csv"]))
    model.learn(2_000_000, log_interval=10)
    model.save("racer.zip")


def race(name: str, policy: Callable[[Any], Any]) -> None:
    env = gymnasium.make(ENV, **SETTINGS)
    finishes = 0
    for seed in range(20):
        observation, _ = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, _ = env.step(policy(observation))
        finishes += terminated
    env.get_wrapper_attr("save_replay")("racer.replay")
    print(f"The {name} agent finished {finishes} of 20 races.")


if __name__ == "__main__":
    if sys.argv[1:] != ["play"]:
        train()
    trained = PPO.load("racer.zip")
    if sys.argv[1:] == ["play"]:
        ledgehop.play(lambda seen: trained.predict(seen)[0], ENV, name="PPO", **SETTINGS)
    else:
        actions = gymnasium.make(ENV).action_space
        race("random", lambda _: actions.sample())
        race("trained", lambda seen: trained.predict(seen)[0])
