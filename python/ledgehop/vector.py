"""Many matches, which one call steps."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ledgehop import _checks
from ledgehop._matches import Matches, Observation, State, observation_of
from ledgehop._settings import Keywords, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_ENVS = 65_536


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """What `gymnasium.make_vec` gives.

    Each of the `num_envs` rows is an agent, and with `players=4` each four rows are one match.
    Every step overwrites the arrays that the last one returned, unless `copy` is true.
    """

    def __init__(
        self,
        env_id: str,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = False,
        **keywords: Unpack[Keywords],
    ) -> None:
        settings = Settings(keywords)
        self.num_envs = _checks.integer("num_envs", num_envs, 1, MOST_ENVS)
        if self.num_envs % settings.players:
            raise ValueError(f"num_envs={num_envs} is not a multiple of players={settings.players}")
        if not isinstance(autoreset_mode, AutoresetMode):
            _checks.one_of(
                "autoreset_mode", autoreset_mode, tuple(it.value for it in AutoresetMode)
            )
        self._mode = AutoresetMode(autoreset_mode)
        self._copy = _checks.flag("copy", copy)
        self._matches = matches = Matches(env_id, settings, self.num_envs // settings.players)
        self.single_observation_space = matches.observation_space()
        self.single_action_space = matches.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = matches.metadata() | {"autoreset_mode": self._mode}
        self.render_mode = settings.render_mode
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._info = self._info_of(matches.reward_parts, self._everyone)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Match number `i` gets `seed + i`. `options={"reset_mask": rows}` resets only some."""
        count = self._matches.count
        mask = np.asarray((options or {}).get("reset_mask", self._everyone))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask!r}")
        if seed is None:
            seeds: Sequence[int | None] = [None] * count
        elif isinstance(seed, list | tuple):
            if len(seed) != count:
                raise ValueError(f"seed must have {count} values, one a match, not {len(seed)}")
            seeds = seed
        else:
            first = _checks.seed(seed)
            super().reset(seed=first)
            seeds = [(first + match) % 2**64 for match in range(count)]
        self._reset_rows(seeds, mask)
        return self._observations(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        matches = self._matches
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        actions = np.ascontiguousarray(actions, np.int64)
        has_ended = matches.native.step(actions, self._mode is AutoresetMode.NEXT_STEP)
        rewards, terminated, truncated = matches.rewards, matches.terminated, matches.truncated
        if self._copy:
            rewards, terminated, truncated = rewards.copy(), terminated.copy(), truncated.copy()
            info = self._info_of(matches.reward_parts.copy(), self._everyone)
        else:
            # Wrappers add keys to the dict that they are given.
            info = dict(self._info)
        if has_ended and self._mode is AutoresetMode.SAME_STEP:
            info |= self._reset_ended(terminated | truncated)
        return self._observations(), rewards, terminated, truncated, info

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        return tuple(map(self._matches.render, range(self.num_envs))) if self.render_mode else None

    def save_state(self, index: int) -> State:
        """The match of row `index` as it is now."""
        return self._matches.native.save(self._match_of(index))

    def restore_state(self, index: int, state: State) -> Observation:
        """Puts the match of row `index` into a saved state, and returns all the observations."""
        self._matches.restore(self._match_of(index), state)
        return self._observations()

    def save_replay(
        self, index: int, path: str | os.PathLike[str], *, previous: bool = False
    ) -> None:
        """Writes the episode of row `index`, or the one before, as a file for `ledgehop replay`."""
        self._matches.save_replay(self._match_of(index), path, previous)

    def world(self, index: int) -> Any:
        """The `world` of the plain protocol's `state`, for the match of row `index`."""
        return self._matches.world(self._match_of(index))

    def level(self, index: int) -> dict[str, Any]:
        """The `name` and `level` of the plain protocol's reply to `level`."""
        return self._matches.level(self._match_of(index))

    def _match_of(self, row: int) -> int:
        return _checks.integer("index", row, 0, self.num_envs - 1) // self._matches.settings.players

    def _observations(self) -> Observation:
        matches = self._matches
        if self._copy:
            return matches.copy_observation(slice(None))
        return observation_of(matches.settings, matches.images, matches.features)

    def _info_of(self, reward_parts: NDArray[Any], rows: NDArray[np.bool_]) -> dict[str, Any]:
        """Gymnasium pairs each key with a mask of the rows that have it."""
        parts: dict[str, NDArray[Any]] = {}
        for name, column in zip(self._matches.part_names, reward_parts.T, strict=True):
            parts |= {name: column, f"_{name}": rows}
        return {"reward_parts": parts, "_reward_parts": rows}

    def _reset_rows(self, seeds: Sequence[int | None], rows: NDArray[np.bool_]) -> None:
        by_match = rows.reshape(self._matches.count, -1).tolist()
        self._matches.reset(seeds, [any(agents) for agents in by_match])

    def _reset_ended(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        """Returns what Gymnasium keeps in `info` of the episodes that have ended."""
        last = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended).tolist():
            last[row] = self._matches.copy_observation(row)
        info = self._info_of(self._matches.reward_parts.copy(), ended)
        self._reset_rows([None] * self._matches.count, ended)
        return {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended}
