"""One agent in one match, as a Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
from gymnasium.utils import EzPickle

from ledgehop._matches import Matches, Observation, State
from ledgehop._one_match import OneMatch
from ledgehop._settings import Keywords, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(OneMatch, gymnasium.Env[Observation, int], EzPickle):
    """What `gymnasium.make` gives. Each observation is a new array."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}

    def __init__(self, env_id: str, **keywords: Unpack[Keywords]) -> None:
        EzPickle.__init__(self, env_id, **keywords)
        settings = Settings(keywords)
        if settings.players != 1:
            raise ValueError(f"players={settings.players} needs parallel_env or make_vec")
        self._matches = Matches(env_id, settings, 1)
        [self._agent] = self._matches.native.agents
        self.observation_space = self._matches.observation_space()
        self.action_space = self._matches.action_space()
        self.metadata = self._matches.metadata()
        self.render_mode = settings.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._matches.reset([seed], [True])
        super().reset(seed=None if seed is None else int(seed))
        return self._matches.copy_observation(0), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        _, results = self._matches.native.step_by_agent({self._agent: action})
        observation, reward, terminated, truncated, info = [it[self._agent] for it in results]
        return observation, reward, terminated, truncated, info

    def restore_state(self, state: State) -> Observation:
        """Goes back to a state of this environment or one like it, and returns its observation."""
        self._matches.restore(0, state)
        return self._matches.copy_observation(0)
