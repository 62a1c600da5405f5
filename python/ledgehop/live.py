"""Takes a policy into a live room."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from ledgehop import _checks, _registry
from ledgehop._matches import Observation, observation_of
from ledgehop._settings import Keywords, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ledgehop._native import LivePlayer, Task
    from ledgehop._seat import Seat


def play(
    policy: Callable[[Observation], Any],
    env_id: str,
    address: str = "127.0.0.1:7400",
    *,
    name: str = "Agent",
    password: str | None = None,
    code: str | None = None,
    episodes: int | None = None,
    **keywords: Unpack[Keywords],
) -> None:
    """Joins the room at `address`, and plays with `policy`, which maps an observation to an action.

    Give it the keywords that the policy was trained with. It uses `observation`, `grid_size` and
    `frame_skip`, and the room decides the rest. It returns when the room closes, or after so many
    `episodes`. Between episodes, and in other modes, the game's computer player steers.
    """
    # Training should not have to load ZeroMQ.
    from ledgehop._seat import RoomClosed, Seat

    if not callable(policy):
        raise TypeError(f"policy must be a function from observation to action, not {policy!r}")
    if not isinstance(address, str):
        raise TypeError(f"address must be a string like '127.0.0.1:7400', not {address!r}")
    if episodes is not None:
        episodes = _checks.integer("episodes", episodes, 1, 2**63)
    task, settings = _registry.find(env_id), Settings(keywords)
    seat = Seat(address, name=name, game=task.game, password=password, code=code)
    try:
        with contextlib.suppress(RoomClosed):
            for played, _ in enumerate(_episodes(seat, policy, task, settings), 1):
                if played == episodes:
                    return
    finally:
        seat.leave()


def _episodes(
    seat: Seat, policy: Callable[[Observation], Any], task: Task, settings: Settings
) -> Iterator[None]:
    """Plays for ever, and yields at the end of each episode."""
    number, player = _load_level(seat, task, settings)
    held: dict[str, Any] = {"buttons": []}
    decided_at: int | None = None
    while True:
        state = seat.ask("input", **held)
        if state.get("setup") != number:
            number, player = _load_level(seat, task, settings)
            continue
        seen = player.observe(state["snapshot"], state["tick"])
        if seen is None:
            held = player.steer()
            if decided_at is not None:
                decided_at = None
                yield
        elif decided_at is None or state["tick"] >= decided_at + settings.frame_skip:
            action = policy(observation_of(settings, *seen))
            held = player.act(_checks.integer("the policy's action", action, 0, 2**16))
            decided_at = state["tick"]


def _load_level(seat: Seat, task: Task, settings: Settings) -> tuple[int, LivePlayer]:
    setup = seat.ask("setup")
    if setup["mode"] != task.mode:
        warnings.warn(
            f"the room's mode is {setup['mode']!r}, so the policy steers only while {task.mode!r}"
            " is being played",
            stacklevel=4,
        )
    return setup["number"], task.live_player(settings, setup, seat.player)
