"""The games that the last release's manual shows still play, once built on today's engine."""

from pathlib import Path

import pytest
from support.display import Display
from support.programs import Machine, Server
from support.waiting import wait_until

pytestmark = pytest.mark.release

UNITS_PER_TILE = 256


@pytest.mark.parametrize(
    "game, players_field, character_field, key, flags",
    [
        pytest.param("stars", "runners", "body", "Right", (), id="tutorial"),
        pytest.param("phosphor", "fighters", "body", "d", ("--choose", "team=amber"), id="shooter"),
        pytest.param("starter", "players", "character", "Right", (), id="template"),
    ],
)
def test_a_key_in_the_window_moves_the_player_on_the_server(
    machine: Machine,
    display: Display,
    released_games: Path,
    game: str,
    players_field: str,
    character_field: str,
    key: str,
    flags: tuple[str, ...],
) -> None:
    program = released_games / f"{game}-server"
    server = machine.start(program, "--port", 0, kind=Server).attach(machine.sockets)
    watcher = server.watch()
    joining = ("--connect", server.address, "--name", "Ada")
    window = display.open(machine, *joining, *flags, example=released_games / game)
    ada = watcher.hear("join", name="Ada")["client"]

    def x_by_id() -> dict[int, int]:
        listed = watcher.world[players_field]
        return {one["id"]: one[character_field]["position"]["x"] for one in listed}

    wait_until(lambda: ada in x_by_id(), "the player to appear")
    start = x_by_id()[ada]
    watcher.pass_ticks(30)
    assert x_by_id()[ada] == start

    window.press(key)
    wait_until(lambda: x_by_id()[ada] > start + UNITS_PER_TILE, "the player to move right")
    assert window.program.running
