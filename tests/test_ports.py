"""Every client has a port and a thread of its own, and gives them back however it goes."""

import contextlib
import signal
import time

import zmq
from support import procfs
from support.plain import outcome
from support.stall import stalled
from support.waiting import wait_until
from support.zmtp import Wire, request


def test_four_clients_have_four_ports_and_threads_until_they_leave(machine):
    server = machine.server()
    seats = [server.join("Twin") for _ in range(4)]
    assert len({seat.port for seat in seats}) == 4
    assert procfs.tcp_ports(server.pid) == {server.port} | {seat.port for seat in seats}
    for seat in seats:
        assert seat.me()["id"] == seat.id
    assert procfs.client_threads(server.pid) == [f"client-{seat.id}" for seat in seats]
    for seat in seats:
        seat.ask("leave")
    wait_until(lambda: not procfs.client_threads(server.pid), "the threads to end")
    wait_until(lambda: procfs.tcp_ports(server.pid) == {server.port}, "the ports to close")


def test_killed_and_frozen_clients_give_back_their_ports_and_a_thawed_one_returns(machine):
    server = machine.server("--level", "arena")
    watcher = server.watch()
    killed = machine.bots(server.address, "--random")
    wait_until(lambda: len(watcher.world["players"]) == 1, "the first bot")
    frozen = machine.bots(server.address, "--random")
    wait_until(lambda: len(watcher.world["players"]) == 2, "the second bot")
    ids = [one["id"] for one in watcher.world["players"]]
    watcher.see_move(ids[1])
    native = procfs.tcp_ports(server.pid) - {server.port, watcher.seat.port}
    assert len(native) == 2 and procfs.udp_ports(server.pid) == native

    killed.kill()
    frozen.signal(signal.SIGSTOP)
    left = {server.port, watcher.seat.port}
    wait_until(lambda: procfs.tcp_ports(server.pid) == left, "the ports to close")
    wait_until(lambda: len(procfs.client_threads(server.pid)) == 1, "the threads to end")
    assert procfs.udp_ports(server.pid) == set()
    assert server.info()["players"] == 2

    frozen.signal(signal.SIGCONT)
    assert watcher.hear("return")["client"] == ids[1]
    watcher.see_move(ids[1])


def test_a_client_that_never_connects_loses_its_port_and_later_its_seat(machine):
    server = machine.server()
    watcher, welcome = server.watch(), server.lobby.try_join("Ghost")
    watcher.hear("drop", name="Ghost")
    dropped_at = watcher.state["tick"]
    assert dropped_at - welcome["clock"]["time"] > 4 * 60
    wait_until(lambda: welcome["port"] not in procfs.tcp_ports(server.pid), "the port to close")
    watcher.hear("leave", seconds=60, name="Ghost")
    assert watcher.state["tick"] - dropped_at > 25 * 60
    assert server.info()["players"] == 0
    assert outcome(server.lobby.try_join(token=welcome["token"])) == "bad_token"


def test_ticks_go_on_while_a_port_opens(machine):
    server = machine.server()
    watcher = server.watch()
    wire = Wire(machine.sockets.tcp(server.port))
    with contextlib.ExitStack() as lobby_stall:
        with stalled(server, "simulation"):
            wire.tcp.sendall(request(type="join", protocol=1, name="Bo"))
            # The lobby's own thread refuses this, so it has queued the join.
            assert outcome(wire.ask(type="dance")) == "bad_request"
            lobby_stall.enter_context(stalled(server, "lobby"))
        watcher.pass_ticks(30)
        assert not watcher.heard("join", name="Bo")
    assert outcome(wire.receive()) == "welcome"


def test_a_server_that_was_frozen_drops_nobody(machine):
    server = machine.server("--level", "arena")
    watcher = server.watch()
    bots = machine.bots(server.address, "--random")
    watcher.see_move(watcher.hear("join", name="Bot 1")["client"])
    seats = [server.join(kind=zmq.DEALER) for _ in range(3)]
    for seat in seats:
        seat.ask("poll")
    server.signal(signal.SIGSTOP)
    for seat in seats:
        seat.send("poll")
    time.sleep(7)
    server.signal(signal.SIGCONT)
    assert [outcome(seat.receive()) for seat in seats] == ["state"] * 3
    watcher.pass_ticks(30)
    assert not watcher.heard("drop")
    assert bots.interrupt().result()["errors"] == []
