"""The batched environment as Stable-Baselines3 wants it. It needs `stable-baselines3`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from ledgehop._matches import Observation
from ledgehop._settings import Keywords
from ledgehop.vector import VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack


def make_vec_env(
    env_id: str, n_envs: int = 1, seed: int | None = None, **keywords: Unpack[Keywords]
) -> VecEnv:
    """A native batch, with the monitor from which Stable-Baselines3 logs each episode's return."""
    envs = Adapter(env_id, n_envs, **keywords)
    if seed is not None:
        envs.seed(seed)
    return VecMonitor(envs)


class Adapter(VecEnv):  # type: ignore[misc]
    """`envs` is the Gymnasium `VectorEnv` inside it."""

    def __init__(self, env_id: str, n_envs: int = 1, **keywords: Unpack[Keywords]) -> None:
        # Stable-Baselines3 reads an observation again after the step that follows it.
        self.envs = envs = VectorEnv(
            env_id, n_envs, autoreset_mode=AutoresetMode.SAME_STEP, copy=True, **keywords
        )
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata = envs.metadata

    def reset(self) -> Observation:
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        names = list(self.metadata["reward_weights"])
        rows = zip(*(info["reward_parts"][name].tolist() for name in names), strict=True)
        infos: list[dict[str, Any]] = [
            {"reward_parts": dict(zip(names, row, strict=True))} for row in rows
        ]
        ended = terminated | truncated
        for row in np.flatnonzero(ended):
            infos[row]["terminal_observation"] = info["final_obs"][row]
            infos[row]["TimeLimit.truncated"] = bool(truncated[row])
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.envs.render() or [None] * self.envs.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set; settings are fixed when a batch is made")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Calls a method that takes a row's index, such as `save_replay`."""
        method = getattr(self.envs, method_name)
        return [method(index, *args, **kwargs) for index in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: Any = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
