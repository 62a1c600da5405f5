"""The first release's executables play with today's, whichever of them is the server.

Asteroids has the same rules in both. The platformer has not, and each side says so.
"""

import pytest
from support import procfs
from support.plain import Lobby
from support.programs import BIN, Server, free_port
from support.waiting import wait_until

BOTS = 3
PLAY_TICKS = 3 * 60
PLATFORMER_VERSIONS = {"old": 1, "new": 2}


@pytest.fixture
def builds(release):
    return {"old": release, "new": BIN}


@pytest.mark.parametrize("sync", ["state", "lockstep", "rollback"])
@pytest.mark.parametrize("host, guest", [("new", "old"), ("old", "new")])
def test_bots_stay_in_step_with_the_other_release(machine, builds, host, guest, sync):
    server = machine.server("--game", "asteroids", "--sync", sync, "--seed", 1, build=builds[host])
    watcher = server.watch()
    bots = machine.bots(server.address, "--random", count=BOTS, build=builds[guest])
    wait_until(lambda: len(watcher.heard("join")) >= BOTS, "the bots to join")
    watcher.pass_ticks(PLAY_TICKS)

    report = bots.interrupt().result()
    assert report["errors"] == []
    assert (report["joined"], report["disconnects"], report["desyncs"]) == (BOTS, 0, 0)
    # A bot that could read no update would have no desync to report.
    assert report["updates_per_s"] > 10
    assert report["on_udp"] == BOTS


def heading(watcher, player_id):
    return next(ship["angle"] for ship in watcher.world["players"] if ship["id"] == player_id)


def check_turns(window, watcher, player_id):
    wait_until(lambda: watcher.player(player_id), "the ship")
    before = heading(watcher, player_id)
    window.press("Left")
    wait_until(lambda: heading(watcher, player_id) != before, "the ship to turn")
    window.release("Left")


@pytest.mark.parametrize("host, guest", [("new", "old"), ("old", "new")])
def test_a_window_joins_the_other_release_and_inherits_its_room(
    machine, display, builds, host, guest
):
    port = free_port()
    flags = ("--port", port, "--game", "asteroids")
    lobby = Lobby(machine.sockets, port)
    first = display.open(machine, *flags, "--name", "Ada", build=builds[host])
    wait_until(lambda: lobby.opened().info()["players"] == 1, "the host to take a seat")
    watcher = lobby.watch()
    ada = watcher.hear_from(first)
    second = display.open(machine, *flags, "--name", "Bo", build=builds[guest])
    bo = watcher.hear("join", name="Bo")["client"]
    assert procfs.tcp_ports(second.program.pid) == set()
    check_turns(first, watcher, ada)
    check_turns(second, watcher, bo)
    # Up to a second of play may be lost.
    watcher.pass_ticks(60)
    tick = watcher.state["tick"]
    watcher.pass_ticks(60)

    assert first.program.interrupt().wait() == 0
    wait_until(lambda: port in procfs.tcp_ports(second.program.pid), "the guest to take over")
    wait_until(lambda: lobby.info()["players"] == 1, "the host's seat to be free")
    watcher = lobby.watch()
    # A fresh room would count from 0, and number its players from 1.
    assert watcher.state["tick"] >= tick
    assert watcher.hear_from(second) == bo
    check_turns(second, watcher, bo)


@pytest.mark.parametrize(
    "host, guest, advice",
    [("new", "old", "update this client"), ("old", "new", "the server must be updated")],
)
def test_the_other_releases_platformer_is_refused_with_both_versions(
    machine, builds, host, guest, advice
):
    server = machine.server(build=builds[host])
    bots = machine.bots(server.address, build=builds[guest])
    assert bots.wait() == 1
    theirs, ours = PLATFORMER_VERSIONS[host], PLATFORMER_VERSIONS[guest]
    both = f"the server has version {theirs} of platformer, and this client has version {ours}"
    assert both in bots.stderr
    assert advice in bots.stderr


@pytest.mark.parametrize("guest", ["old", "new"])
def test_bots_are_told_to_update_by_a_server_with_newer_rules(
    machine, builds, other_version, guest
):
    server = machine.start(other_version, "--port", 0, kind=Server).attach(machine.sockets)
    bots = machine.bots(server.address, build=builds[guest])
    assert bots.wait() == 1
    ours = PLATFORMER_VERSIONS[guest]
    both = f"the server has version 3 of platformer, and this client has version {ours}"
    assert both in bots.stderr
    assert "update this client" in bots.stderr


@pytest.mark.parametrize("host", ["old", "new"])
def test_a_client_with_newer_rules_is_told_that_the_server_must_be_updated(
    machine, builds, other_version, host
):
    server = machine.server(build=builds[host])
    client = machine.start(other_version, "join", server.address)
    assert client.wait() == 0
    assert client.stdout.startswith("wrong_version: ")
    theirs = PLATFORMER_VERSIONS[host]
    both = f"the server has version {theirs} of platformer, and this client has version 3"
    assert both in client.stdout
    assert "the server must be updated" in client.stdout
