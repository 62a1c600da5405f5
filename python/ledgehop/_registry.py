"""The tasks of this package, and those that games' own modules add as they are imported."""

from __future__ import annotations

from importlib.metadata import version
from typing import TYPE_CHECKING

import gymnasium

if TYPE_CHECKING:
    from ledgehop._native import Task

VERSION = version("ledgehop")

_tasks: dict[str, Task] = {}


def register(task: Task, built_with: str) -> None:
    """Native modules call this, so it must not import one."""
    if built_with != VERSION:
        raise ImportError(
            f"{task.id} was built with Ledgehop {built_with}, but the package ledgehop is {VERSION}"
        )
    _tasks[task.id] = task
    gymnasium.register(
        task.id,
        entry_point="ledgehop.env:Env",
        vector_entry_point="ledgehop.vector:VectorEnv",
        kwargs={"env_id": task.id},
    )


def find(name: str) -> Task:
    """The task with this id, or else the only one whose mode or game has this name."""
    if not isinstance(name, str):
        raise TypeError(f"an environment's name must be a string, not {name!r}")
    found = [task for task in _tasks.values() if name in (task.id, task.mode, task.game)]
    if len(found) != 1:
        known = ", ".join(task.id for task in found or _tasks.values())
        raise ValueError(f"{name!r} does not name an environment; use one of {known}")
    return found[0]
