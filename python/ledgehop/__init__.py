"""Ledgehop's games as environments for reinforcement learning.

Importing the package registers `Ledgehop/Race-v0`, `Ledgehop/Brawl-v0`, `Ledgehop/Tag-v0` and
`Ledgehop/Burrow-v0` with Gymnasium. `docs/training.md` is its manual.
"""

from ledgehop import _native  # noqa: F401
from ledgehop._matches import State
from ledgehop._registry import VERSION as __version__
from ledgehop.env import Env
from ledgehop.live import play
from ledgehop.parallel import ParallelEnv, parallel_env
from ledgehop.vector import VectorEnv

__all__ = ["Env", "ParallelEnv", "State", "VectorEnv", "__version__", "parallel_env", "play"]
