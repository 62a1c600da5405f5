"""`--one-port`: a whole room on one port number."""

import pytest
from support import procfs
from support.plain import outcome
from support.waiting import wait_until

# As when a router forgets a flow, and gives it another port.
NEW_PORT = """
table ip router {{
    chain out {{ type filter hook output priority 0; udp sport {port} udp sport set 9; }}
    chain in {{
        type filter hook input priority 0;
        udp dport {port} drop; udp dport 9 udp dport set {port};
    }}
}}
"""


def test_native_and_plain_clients_share_one_port_and_get_no_threads(machine):
    server = machine.server("--one-port", "--level", "arena")
    watcher, bots = server.watch(), machine.bots(server.address, "--random", count=3)
    watcher.see_move(watcher.hear("join", name="Bot 3")["client"])
    seat = server.join()
    assert seat.port == server.port and seat.me()["id"] == seat.id
    assert outcome(seat.line.ask(type="poll", token="0" * 32)) == "bad_token"
    watcher.pass_ticks(60)

    assert procfs.tcp_ports(server.pid) == procfs.udp_ports(server.pid) == {server.port}
    assert procfs.client_threads(server.pid) == []
    report = bots.interrupt().result()
    assert (report["on_udp"], report["disconnects"], report["desyncs"]) == (3, 0, 0)


@pytest.mark.parametrize("port_alone", [True, False], ids=["a new port", "a new address"])
def test_a_connection_survives_a_change_of_address(network, port_alone):
    home, away = network.switch().hosts(2)
    server = home.server("--one-port", "--bind", "0.0.0.0", "--level", "arena", port=7400)
    watcher, bots = server.watch(), away.bots(home.address, "--random")
    watcher.see_move(watcher.hear("join", name="Bot 1")["client"])
    wait_until(lambda: away.datagrams_read() > 30, "updates over UDP")

    if port_alone:
        [port] = procfs.udp_ports(bots.pid)
        away.run("nft", "-f", "-", text=NEW_PORT.format(port=port))
    else:
        away.ip(f"address del {away.address}/24 dev eth1")
        away.ip("address add 198.18.1.99/24 dev eth1")
    target = away.datagrams_read() + 180
    wait_until(lambda: away.datagrams_read() > target, "six more seconds of updates")

    report = bots.interrupt().result()
    assert (report["on_udp"], report["disconnects"]) == (1, 0)
    watcher.catch_up()
    assert not watcher.heard("drop") and not watcher.heard("return")
