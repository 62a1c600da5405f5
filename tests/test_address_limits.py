"""The limits on what one address may do, and on how many addresses are remembered."""

import collections
import ipaddress

import pytest
from support.plain import outcome
from support.waiting import wait_until
from support.zmtp import Wire, request

WRONG_GAME = dict(type="join", protocol=1, name="Eve", game="chess")


@pytest.fixture
def hosts(network):
    """A server's machine, and two others."""
    home, *others = network.switch().hosts(3)
    home.server("--bind", "0.0.0.0", "--allow-plain", "--max-players", 32, port=7400)
    return home, *others


def test_an_address_has_16_connections_and_evicts_only_its_own(hosts):
    home, greedy, modest = hosts
    other = Wire(modest.sockets.tcp(7400, home.address))
    wires = [Wire(greedy.sockets.tcp(7400, home.address)) for _ in range(200)]
    expected = [True] * 184 + [False] * 16
    wait_until(lambda: [wire.is_closed() for wire in wires] == expected, "the oldest to be closed")
    assert outcome(other.ask(type="info")) == "info"


def test_joins_are_limited_after_a_burst_of_40_except_from_loopback(hosts):
    home, greedy, modest = hosts

    def attempts(tcp):
        wire = Wire(tcp)
        tcp.sendall(request(**WRONG_GAME) * 100)
        return collections.Counter(outcome(wire.receive()) for _ in range(100))

    outcomes = attempts(greedy.sockets.tcp(7400, home.address))
    assert set(outcomes) == {"wrong_game", "rate_limited"} and 40 <= outcomes["wrong_game"] < 60
    assert attempts(home.sockets.tcp(7400)) == {"wrong_game": 100}
    assert modest.lobby(home.address).join().me()
    lobby = greedy.lobby(home.address)
    wait_until(lambda: outcome(lobby.try_join()) == "welcome", "the budget to refill")


def test_an_address_has_16_clients(hosts):
    home, greedy, modest = hosts
    replies = [greedy.lobby(home.address).try_join() for _ in range(17)]
    assert [outcome(reply) for reply in replies] == ["welcome"] * 16 + ["rate_limited"]
    assert "16 clients" in replies[-1]["message"]
    assert modest.lobby(home.address).join().me()


def test_4096_addresses_are_remembered_until_their_budgets_refill(machine):
    server = machine.server("--password", "fig")
    join = dict(type="join", protocol=1, name="Eve", password="fog")

    def guess(number, times):
        source = str(ipaddress.ip_address("127.1.0.1") + number), 0
        with machine.sockets.tcp(server.port, source=source) as tcp:
            wire = Wire(tcp)
            tcp.sendall(request(**join) * times)
            return [wire.receive()["message"] for _ in range(times)][0]

    # Five wrong guesses keep an address for 25 s. A slow machine just needs more of them.
    remembered = next(number for number in range(20_000) if "busy" in guess(number, 5))
    assert remembered >= 4096
    assert outcome(server.info()) == "info"
