"""The methods that the Gymnasium and the PettingZoo environment share."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledgehop._matches import Matches, State


class OneMatch:
    _matches: Matches
    render_mode: str | None

    def render(self) -> NDArray[np.uint8] | None:
        """The picture follows the first agent."""
        return self._matches.render(0) if self.render_mode else None

    def save_state(self) -> State:
        """The episode as it is now."""
        return self._matches.native.save(0)

    def save_replay(self, path: str | os.PathLike[str], *, previous: bool = False) -> None:
        """Writes the episode so far, or the one before it, as a file for `ledgehop replay`."""
        self._matches.save_replay(0, path, previous)

    def world(self) -> Any:
        """The `world` of the plain protocol's `state`."""
        return self._matches.world(0)

    def level(self) -> dict[str, Any]:
        """The `name` and `level` of the plain protocol's reply to `level`."""
        return self._matches.level(0)
