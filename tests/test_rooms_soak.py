"""Rooms are made and end in every way, and the server leaks nothing.

LEDGEHOP_ROOMS sets how many; the long form is 10000.
"""

import math
import os

from support import procfs
from support.plain import outcome
from support.waiting import wait_until
from support.zmtp import Wire

ROOMS = int(os.environ.get("LEDGEHOP_ROOMS", "300"))
WISHES = [dict(mode="free"), dict(mode="tag"), dict(mode="coop"), dict(game="asteroids")]
FATES = ["is never visited", "is left", "is closed on a player"]
PLAIN_ROOMS, BOT_ROOMS = 8 * len(WISHES) * len(FATES), 4
WAVE = PLAIN_ROOMS + BOT_ROOMS
# The allocator keeps part-used pages, and fixed queues are paged in as they are used.
SLACK_MB = 6


def held(pid):
    return procfs.threads(pid), len(procfs.descriptors(pid))


def plain_room(machine, server, wish, fate):
    with machine.sockets.tcp(server.port) as tcp:
        wire = Wire(tcp)
        code = wire.ask(type="create", protocol=1, **wish)["code"]
        if fate == "is never visited":
            return
        token = wire.ask(type="join", protocol=1, name="Ada", code=code)["token"]
        assert outcome(wire.ask(type="input", token=token, buttons=["left"])) == "state"
        if fate == "is left":
            assert outcome(wire.ask(type="leave", token=token)) == "ok"
        else:
            assert server.console(f"close {code}") == "ok"


def wave(machine, server):
    bots = machine.bots(server.address, "--random", "--no-predict", count=4 * BOT_ROOMS)
    wait_until(lambda: server.info()["players"] == 4 * BOT_ROOMS + 1, "the bots to join")
    for number in range(PLAIN_ROOMS):
        plain_room(machine, server, WISHES[number % len(WISHES)], FATES[number % len(FATES)])
    assert bots.interrupt().result()["disconnects"] == 0
    wait_until(lambda: len(server.console("rooms").splitlines()) == 1, "the rooms to end")


def test_threads_descriptors_and_memory_come_back(machine, tmp_path):
    record = ("--record", f"{tmp_path}/matches/", "--record-limit", 1)
    server = machine.server("--rooms", WAVE + 1, "--empty-seconds", 1, "--metrics", 0, *record)
    resident = server.watch(spectate=False, code=server.create())
    wait_until(lambda: len(procfs.peer_ports(server.pid) - {0}) == 1, "the lobby's callers to go")
    start, start_mb = held(server.pid), procfs.own_memory_mb(server.pid)

    waves = math.ceil(ROOMS / WAVE)
    for _ in range(waves):
        wave(machine, server)
        print(f"MB after a wave: {procfs.own_memory_mb(server.pid):.1f}")

    wait_until(lambda: held(server.pid) == start, f"the server to hold {start} again")
    wait_until(
        lambda: procfs.own_memory_mb(server.pid) < start_mb + SLACK_MB, "the memory to come back"
    )
    print(f"MB at the start and end: {start_mb:.1f}, {procfs.own_memory_mb(server.pid):.1f}")
    assert server.metrics()["rooms_made_total"] == waves * WAVE + 1
    resident.pass_ticks(10)
