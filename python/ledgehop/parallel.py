"""Several agents in one match, as a PettingZoo environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle

from ledgehop._matches import Matches, Observation, State
from ledgehop._one_match import OneMatch
from ledgehop._settings import Keywords, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

ByAgent = dict[str, Any]


def parallel_env(mode: str = "brawl", **keywords: Unpack[Keywords]) -> ParallelEnv:
    """`mode` is `race`, `brawl`, `tag`, `burrow`, or an id. There are four players by default."""
    keywords.setdefault("players", 4)
    return ParallelEnv(mode, **keywords)


class ParallelEnv(OneMatch, pettingzoo.ParallelEnv, EzPickle):  # type: ignore[misc]
    """The agents are `player_0` and so on. They all stay until the episode ends."""

    def __init__(self, env_id: str, **keywords: Unpack[Keywords]) -> None:
        EzPickle.__init__(self, env_id, **keywords)
        settings = Settings(keywords)
        self._matches = matches = Matches(env_id, settings, 1)
        self.possible_agents = matches.native.agents
        self.agents: list[str] = []
        self.observation_spaces = {it: matches.observation_space() for it in self.possible_agents}
        self.action_spaces = {it: matches.action_space() for it in self.possible_agents}
        self.metadata = matches.metadata()
        self.render_mode = settings.render_mode

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self._matches.reset([seed], [True])
        self.agents = self.possible_agents.copy()
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[ByAgent, ...]:
        has_ended, results = self._matches.native.step_by_agent(actions)
        if has_ended:
            self.agents = []
        return tuple(results)

    def restore_state(self, state: State) -> ByAgent:
        """Goes back to a state of this environment or one like it, and returns its observations."""
        is_over = self._matches.restore(0, state)
        self.agents = [] if is_over else self.possible_agents.copy()
        return self._observations()

    def _observations(self) -> ByAgent:
        agents = enumerate(self.possible_agents)
        return {agent: self._matches.copy_observation(row) for row, agent in agents}
