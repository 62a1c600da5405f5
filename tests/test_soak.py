"""Clients come and go in every way during a match, and the server leaks nothing.

LEDGEHOP_SOAK sets how many; the long form is 10000.
"""

import math
import os
import signal

from support import procfs
from support.plain import outcome
from support.waiting import wait_until
from support.zmtp import Wire, request

CLIENTS = int(os.environ.get("LEDGEHOP_SOAK", "200"))
# In a wave, this many of each kind leave, as many are killed, and as many freeze.
PLAIN, NATIVE = 30, 6
WAVE = 3 * (PLAIN + NATIVE)
RESIDENTS = 2
# Fixed queues are paged in as they are used, and the allocator keeps stacks and part-used pages.
SLACK_MB = 6


def held(pid):
    return {
        "threads": procfs.threads(pid),
        "descriptors": len(procfs.descriptors(pid)),
        "tcp ports": procfs.tcp_ports(pid),
        "udp ports": procfs.udp_ports(pid),
    }


def native_clients(machine, server):
    """Returns the frozen ones' program."""
    flags = (server.address, "--random", "--no-predict")
    leaving, killed, frozen = [machine.bots(*flags, count=NATIVE) for _ in range(3)]
    wait_until(lambda: server.info()["players"] == RESIDENTS + 3 * NATIVE, "the bots to join")
    killed.kill()
    frozen.signal(signal.SIGSTOP)
    assert leaving.interrupt().result()["refused"] == 0
    return frozen


def plain_clients(machine, server):
    """Returns the frozen ones' connections."""
    frozen = []
    for fate in ["leaves", "is killed", "freezes"] * PLAIN:
        welcome = server.lobby.try_join(fate)
        assert outcome(welcome) == "welcome", welcome
        wire, token = Wire(machine.sockets.tcp(welcome["port"])), welcome["token"]
        if fate == "leaves":
            assert outcome(wire.ask(type="leave", token=token)) == "ok"
        else:
            wire.tcp.sendall(request(type="input", token=token, buttons=["left"]))
        if fate == "freezes":
            frozen.append(wire.tcp)
        else:
            wire.tcp.close()
    return frozen


def wave(machine, server, threads):
    program, connections = native_clients(machine, server), plain_clients(machine, server)
    wait_until(lambda: procfs.threads(server.pid) == threads, "the silent to be dropped")
    program.kill()
    for tcp in connections:
        tcp.close()
    # Their seats would be kept for 30 s, which the next wave cannot wait for.
    for line in server.console("who").splitlines():
        if " away" in line:
            assert server.console(f"kick {line.split()[0]}") == "ok"
    wait_until(lambda: server.info()["players"] == RESIDENTS, "the seats to be free")


def test_threads_descriptors_ports_and_memory_come_back(machine):
    server = machine.server("--mode", "tag", "--max-players", 256)
    watcher = server.watch()
    residents = machine.bots(server.address, "--random", count=RESIDENTS, seconds=86400)
    watcher.hear("start")
    start, start_mb = held(server.pid), procfs.own_memory_mb(server.pid)

    waves = math.ceil(CLIENTS / WAVE)
    for _ in range(waves):
        wave(machine, server, start["threads"])
        print(f"MB after a wave: {procfs.own_memory_mb(server.pid):.1f}")

    wait_until(lambda: held(server.pid) == start, f"the server to hold {start} again")
    wait_until(
        lambda: procfs.own_memory_mb(server.pid) < start_mb + SLACK_MB, "the memory to come back"
    )
    print(f"MB at the start and end: {start_mb:.1f}, {procfs.own_memory_mb(server.pid):.1f}")
    watcher.catch_up()
    assert len(watcher.heard("leave")) == waves * WAVE
    report = residents.interrupt().result()
    assert (report["joined"], report["disconnects"], report["desyncs"]) == (RESIDENTS, 0, 0)
