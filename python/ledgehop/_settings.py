"""The keyword arguments that every kind of environment takes."""

import math
import os
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

from ledgehop._checks import flag, integer, one_of

Level = str | os.PathLike[str]

LEVEL_SEEDS = {"train": range(2**31), "test": range(2**31, 2**32)}
# An episode keeps its actions, for its replay.
MOST_TICKS = 1_000_000


class Keywords(TypedDict, total=False):
    """`docs/training.md` explains each."""

    players: int
    computers: int | None
    level: Level | Sequence[Level] | None
    level_seeds: Literal["train", "test"] | range | None
    options: Mapping[str, str | int | bool]
    observation: Literal["grid", "pixels"]
    grid_size: tuple[int, int]
    frame_skip: int
    max_ticks: int | None
    max_episode_steps: int | None
    reward_weights: Mapping[str, float]
    autopilot: bool
    threads: int
    render_mode: Literal["rgb_array"] | None


class Settings:
    """Checked keywords, with their defaults. The native module reads these attributes."""

    def __init__(self, keywords: Keywords) -> None:
        for name in keywords.keys() - Keywords.__annotations__.keys():
            known = ", ".join(Keywords.__annotations__)
            raise TypeError(f"there is no setting {name!r}; the settings are {known}")
        get = keywords.get
        self.players = integer("players", get("players", 1), 1, 255)
        computers = get("computers")
        self.computers = None if computers is None else integer("computers", computers, 0, 255)
        self.levels = _levels(get("level"))
        self.level_seeds = _level_seeds(get("level_seeds"))
        self.options = {name: _option(name, value) for name, value in _items(keywords, "options")}
        self.observation = get("observation", "grid")
        one_of("observation", self.observation, ("grid", "pixels"))
        self.grid_size = _grid_size(get("grid_size", (15, 11)))
        self.frame_skip = integer("frame_skip", get("frame_skip", 1), 1, 600)
        self.max_ticks = _limit("max_ticks", get("max_ticks"), MOST_TICKS)
        self.max_episode_steps = _limit("max_episode_steps", get("max_episode_steps"), 2**32 - 1)
        weights = _items(keywords, "reward_weights")
        self.reward_weights = {name: _weight(name, value) for name, value in weights}
        self.autopilot = flag("autopilot", get("autopilot", False))
        self.threads = integer("threads", get("threads", 1), 1, 256)
        self.render_mode = keywords.get("render_mode")
        one_of("render_mode", self.render_mode, ("rgb_array", None))


def _levels(level: Any) -> list[str]:
    if level is None:
        return []
    levels = level if isinstance(level, list | tuple) else [level]
    if not levels or not all(isinstance(it, str | os.PathLike) for it in levels):
        raise TypeError(f"level must be a name, a path or a list of them, not {level!r}")
    return [os.fspath(it) for it in levels]


def _level_seeds(value: Any) -> list[int] | None:
    if value is None:
        return None
    seeds = LEVEL_SEEDS.get(value) if isinstance(value, str) else value
    if not isinstance(seeds, range) or not seeds or seeds.step != 1:
        raise ValueError(f"level_seeds must be 'train', 'test' or a range(a, b), not {value!r}")
    return [integer("each of level_seeds", seed, 0, 2**32 - 1) for seed in (seeds[0], seeds[-1])]


def _grid_size(size: Any) -> list[int]:
    if not isinstance(size, list | tuple) or len(size) != 2:
        raise TypeError(f"grid_size must be (columns, rows), not {size!r}")
    return [integer("each of grid_size", side, 1, 63) for side in size]


def _limit(name: str, value: Any, most: int) -> int | None:
    return None if value is None else integer(name, value, 1, most)


def _items(keywords: Mapping[str, Any], name: str) -> list[tuple[str, Any]]:
    value = keywords.get(name, {})
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise TypeError(f"{name} must be a dict with names as its keys, not {value!r}")
    return list(value.items())


def _option(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, str | Integral):
        raise TypeError(f"the option {name!r} must be a string, an integer or a bool: {value!r}")
    return str(value)


def _weight(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"the weight of {name!r} must be a finite number, not {value!r}")
    return float(value)
