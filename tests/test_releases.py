"""The first release's executables play with today's, whichever of them is the server."""

import pytest
from support import procfs
from support.plain import Lobby
from support.programs import BIN, free_port
from support.waiting import wait_until

BOTS = 3
PLAY_TICKS = 3 * 60


@pytest.fixture
def builds(release):
    return {"old": release, "new": BIN}


@pytest.mark.parametrize("sync", ["state", "lockstep", "rollback"])
@pytest.mark.parametrize("game", ["platformer", "asteroids"])
@pytest.mark.parametrize("host, guest", [("new", "old"), ("old", "new")])
def test_bots_stay_in_step_with_the_other_release(machine, builds, host, guest, game, sync):
    server = machine.server("--game", game, "--sync", sync, "--seed", 1, build=builds[host])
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


@pytest.mark.parametrize("host, guest", [("new", "old"), ("old", "new")])
def test_a_window_joins_the_other_release_and_inherits_its_room(
    machine, display, builds, host, guest
):
    port = free_port()
    flags = ("--port", port, "--level", "arena")
    lobby = Lobby(machine.sockets, port)
    first = display.open(machine, *flags, "--name", "Ada", build=builds[host])
    wait_until(lambda: lobby.opened().info()["players"] == 1, "the host to take a seat")
    watcher = lobby.watch()
    ada = watcher.hear_from(first)
    second = display.open(machine, *flags, "--name", "Bo", build=builds[guest])
    bo = watcher.see_join("Bo")
    assert procfs.tcp_ports(second.program.pid) == set()
    assert first.walk("Left", watcher, ada) < 0
    assert second.walk("Right", watcher, bo) > 0
    place = watcher.see_rest(bo)["x"]
    # Up to a second of play may be lost.
    watcher.pass_ticks(60)

    assert first.program.interrupt().wait() == 0
    wait_until(lambda: port in procfs.tcp_ports(second.program.pid), "the guest to take over")
    wait_until(lambda: lobby.info()["players"] == 1, "the host's seat to be free")
    watcher = lobby.watch()
    assert watcher.hear_from(second) == bo
    # In a fresh room, Bo would be back at a spawn.
    assert watcher.see_rest(bo)["x"] == place
    assert second.walk("Left", watcher, bo) < 0
