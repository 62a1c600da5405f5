"""A native batch with its spaces and shaped arrays. Every kind of environment has one."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NewType

import msgpack
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ledgehop import _checks, _registry
from ledgehop._settings import Settings

Observation = Any
"""A dict of `grid` and `features`, or with `observation="pixels"` an array."""

State = NewType("State", object)
"""A match at one step. It can be restored any number of times."""

TICKS_PER_SECOND = 60


def observation_of(settings: Settings, image: NDArray[Any], features: NDArray[Any]) -> Observation:
    """For speed, `Keys::results` in `training/src/by_agent.rs` builds the same form itself."""
    return image if settings.observation == "pixels" else {"grid": image, "features": features}


class Matches:
    """Each array has a row for each agent, and a match's agents are next to each other."""

    def __init__(self, env_id: str, settings: Settings, count: int) -> None:
        self.task = _registry.find(env_id)
        self.settings = settings
        self.count = count
        self.native = self.task.batch(settings, count)
        agents = count * settings.players
        buffers = self.native.buffers
        self.images = buffers["images"].reshape(agents, *self.native.image_shape)
        self.features = buffers["features"].reshape(agents, -1)
        self.rewards = buffers["rewards"]
        self.reward_parts = buffers["reward_parts"].reshape(agents, -1)
        self.terminated = buffers["terminated"]
        self.truncated = buffers["truncated"]
        self.part_names = [name for name, _ in self.native.reward_weights]
        self._is_seeded = [False] * count

    def observation_space(self) -> spaces.Space[Observation]:
        shape = self.images.shape[1:]
        if self.settings.observation == "pixels":
            return spaces.Box(0, 255, shape, np.uint8)
        features = spaces.Box(-1, 1, self.features.shape[1:], np.float32)
        return spaces.Dict({"grid": spaces.Box(0, 1, shape, np.uint8), "features": features})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.task.actions))

    def metadata(self) -> dict[str, Any]:
        return {
            "name": self.task.id,
            "render_modes": ["rgb_array"],
            "render_fps": TICKS_PER_SECOND / self.settings.frame_skip,
            "actions": self.task.actions,
            "channels": self.task.channels,
            "features": self.native.feature_names,
            "reward_weights": dict(self.native.reward_weights),
        }

    def reset(self, seeds: Sequence[int | None], mask: Sequence[bool]) -> None:
        """A match that has never had a seed gets a random one."""
        checked = [
            _checks.seed(seed) if seed is not None else None if is_seeded else secrets.randbits(64)
            for seed, is_seeded in zip(seeds, self._is_seeded, strict=True)
        ]
        self.native.reset(checked, mask)
        self._is_seeded = [was or now for was, now in zip(self._is_seeded, mask, strict=True)]

    def copy_observation(self, rows: int | slice) -> Observation:
        return observation_of(self.settings, self.images[rows].copy(), self.features[rows].copy())

    def render(self, row: int) -> NDArray[np.uint8]:
        return self.native.render(*divmod(row, self.settings.players))

    def restore(self, match: int, state: State) -> bool:
        """Says whether the restored episode is over."""
        is_over = self.native.restore(match, state)
        self._is_seeded[match] = True
        return is_over

    def save_replay(self, match: int, path: str | os.PathLike[str], previous: bool) -> None:
        Path(path).write_bytes(self.native.replay(match, _checks.flag("previous", previous)))

    def world(self, match: int) -> Any:
        return msgpack.unpackb(self.native.world(match), strict_map_key=False)

    def level(self, match: int) -> dict[str, Any]:
        name, level = self.native.level(match)
        return {"name": name, "level": msgpack.unpackb(level, strict_map_key=False)}
