"""Measures the Python package's steps a second beside Procgen's CoinRun, in one run.

pip install ./python procgen-mirror "numpy<2"
python tools/bench/training.py [SECONDS_FOR_EACH] [ROUNDS]
python tools/bench/training.py memory [STEPS]
    python tools/bench/training.py curve racer/progress.csv > docs/learning.svg
"""

import csv
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import ledgehop
from plot import charts

ENVS = 256
# With more, a slow task would not get past the first seconds of an episode, which cost the most.
FEW_ENVS = 8
# Steps a batch with the actions of some step, and says how many agents that stepped.
Stepper = Callable[[int], int]


def random_actions(count: int, agents: int) -> Any:
    return np.random.default_rng(0).integers(count, size=(1024, agents))


def coinrun() -> Stepper:
    from procgen import ProcgenGym3Env

    # With no threads of its own, it steps on the caller's.
    envs = ProcgenGym3Env(num=ENVS, env_name="coinrun", num_threads=0)
    actions = random_actions(15, ENVS).astype(np.int32)

    def step(at: int) -> int:
        envs.act(actions[at % len(actions)])
        envs.observe()
        return ENVS

    return step


def batch(name: str, agents: int = ENVS, **keywords: Any) -> Stepper:
    envs = gymnasium.make_vec(f"Ledgehop/{name}-v0", num_envs=agents, **keywords)
    envs.reset(seed=0)
    actions = random_actions(len(envs.metadata["actions"]), agents)

    def step(at: int) -> int:
        envs.step(actions[at % len(actions)])
        return agents

    return step


def parallel() -> Stepper:
    env = ledgehop.parallel_env(mode="brawl", players=4)
    env.reset(seed=0)
    actions = [dict(zip(env.agents, row, strict=True)) for row in random_actions(27, 4).tolist()]

    def step(at: int) -> int:
        env.step(actions[at % len(actions)])
        if not env.agents:
            env.reset()
        return 4

    return step


def rate(step: Stepper, seconds: float) -> float:
    start, steps, calls = time.perf_counter(), 0, 0
    while (elapsed := time.perf_counter() - start) < seconds:
        steps += step(calls)
        calls += 1
    return steps / elapsed


def compare(seconds: float = 3, rounds: float = 3) -> None:
    steppers = {
        "CoinRun, 64 x 64 pictures": coinrun(),
        "Race on downs, grid": batch("Race", level="downs"),
        "Race on downs, grid, two threads": batch("Race", level="downs", threads=2),
        "Race on downs, 64 x 64 pictures": batch("Race", level="downs", observation="pixels"),
        "Race on generated levels, grid": batch("Race", level="generated"),
        "Brawl of four agents, agent steps": batch("Brawl", players=4),
        "The same in one parallel_env": parallel(),
        "Brawl against three computer players": batch("Brawl", FEW_ENVS),
        "Tag of four agents, agent steps": batch("Tag", players=4),
        "Burrow alone": batch("Burrow", FEW_ENVS),
    }
    rates: dict[str, list[float]] = {name: [] for name in steppers}
    for _ in range(int(rounds)):
        for name, step in steppers.items():
            rates[name].append(rate(step, seconds))
    medians = {name: statistics.median(values) for name, values in rates.items()}
    peer = next(iter(medians.values()))
    for name, median in medians.items():
        print(f"{name:<40}{median:>12,.0f} steps/s{median / peer:>8.1f} x CoinRun")


def memory(steps: float = 1e8) -> None:
    step = batch("Race", level="downs")
    calls = int(steps) // ENVS // 10
    for tenth in range(1, 11):
        for at in range(calls):
            step(at)
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        print(f"{tenth * calls * ENVS:>14,} steps{resident / 1e6:>8.1f} MB")


def curve(path: str) -> None:
    """Plots the log of `examples/train_ppo.py`, from when its first episodes have ended."""
    with open(path, newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["rollout/ep_rew_mean"]]
    millions = [round(int(row["time/total_timesteps"]) / 1e6, 2) for row in rows]
    series = {
        "Mean return": [float(row["rollout/ep_rew_mean"]) for row in rows],
        "Mean seconds in an episode": [float(row["rollout/ep_len_mean"]) / 15 for row in rows],
    }
    print(charts("PPO's learning curve", "Millions of steps", millions, series), end="")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["memory", *steps]:
            memory(*map(float, steps))
        case ["curve", path]:
            curve(path)
        case numbers:
            compare(*map(float, numbers))
