"""Short ways to make and step the Python package's environments."""

import re

import gymnasium
import numpy as np
import pytest

from .programs import ROOT

# `.ci/run` installs the package, and stops if it cannot.
pytest.importorskip("ledgehop", reason="this needs the package; run pip install ./python")

NAMES = ["Race", "Brawl", "Tag", "Burrow"]
RACE = "Ledgehop/Race-v0"


def env_id(name):
    return f"Ledgehop/{name}-v0"


def make(name, **settings):
    return gymnasium.make(env_id(name), **settings).unwrapped


def make_vec(name, count, **settings):
    return gymnasium.make_vec(env_id(name), num_envs=count, **settings)


def action(env, *buttons):
    return env.metadata["actions"].index(list(buttons))


def random_actions(env, steps, seed=0):
    """Each is held for five steps, so that players get somewhere."""
    shape = (steps // 5, *env.action_space.shape)
    return (
        np.random.default_rng(seed).integers(len(env.metadata["actions"]), size=shape).repeat(5, 0)
    )


def play_out(env, act=0):
    """Plays to the end, and returns the steps, whether it terminated, and each part's total."""
    totals = dict.fromkeys(env.metadata["reward_weights"], 0)
    for steps in range(1, 100_000):
        _, _, terminated, truncated, info = env.step(act)
        totals = {name: totals[name] + part for name, part in info["reward_parts"].items()}
        if terminated or truncated:
            return steps, terminated, totals
    raise AssertionError("the episode never ended")


def manual_blocks(language):
    manual = (ROOT / "docs/training.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
