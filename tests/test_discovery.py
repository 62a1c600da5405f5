"""Finding and reaching a room from another machine."""

import itertools
import time

import msgpack
import pytest

BEACON_PORT = 7399


def joins(host, address, *flags):
    report = host.bots(address, "--random", *flags, seconds=2).result()
    return (report["joined"], report["on_udp"], report["disconnects"]) == (1, 1, 0)


def test_rooms_are_listed_for_every_listener_until_they_go(network):
    home, other, guest = network.switch().hosts(3)
    den = home.server("--lan", "--name", "Den", "--password", "fig", port=7400)
    other.server("--lan", "--name", "Attic", "--game", "asteroids", "--max-players", 3, port=7500)
    other.server("--bind", "0.0.0.0", "--name", "Unannounced")
    den.watch(spectate=False, password="fig")
    listeners = [guest.client("servers", "--json") for _ in range(2)]
    shown = ["name", "address", "game", "players", "max_players", "password"]
    for listener in listeners:
        assert [[room[key] for key in shown] for room in listener.result()["servers"]] == [
            ["Attic", f"{other.address}:7500", "asteroids", 0, 3, False],
            ["Den", f"{home.address}:7400", "platformer", 1, 4, True],
        ]
    den.kill()
    assert [room["name"] for room in guest.rooms()] == ["Attic"]


def test_a_host_with_two_interfaces_is_found_on_both_networks(network):
    home, addresses, guests = network.host(), [], []
    for switch in (network.switch(), network.switch()):
        addresses.append(switch.plug(home))
        guests += switch.hosts(1)
    home.server("--lan", port=7400)
    for guest, address in zip(guests, addresses, strict=True):
        [room] = guest.rooms()
        assert room["address"] == f"{address}:7400"
        assert joins(guest, room["address"])
    assert len(home.rooms()) == 1


@pytest.mark.parametrize("listens", ["--lan", "--bind"])
def test_a_client_joins_over_ipv6(network, listens):
    home, guest = network.switch().hosts(2)
    home.server(*(["--lan"] if listens == "--lan" else ["--bind", home.address6]), port=7400)
    assert joins(guest, f"[{home.address6}]:7400")


def test_a_client_joins_by_host_name(network):
    home = network.host()
    home.server(port=7400)
    assert joins(home, "localhost")


def test_a_server_with_no_flags_is_neither_announced_nor_reachable(network):
    home, guest = network.switch().hosts(2)
    home.server(port=7400)
    assert home.lobby().is_open() and not guest.lobby(home.address).is_open()
    assert guest.rooms() == []


def test_a_list_holds_at_most_256_rooms_and_no_junk(network):
    host = network.host()
    info, udp = host.server().info(), host.sockets.udp()
    listener = host.client("servers", "--json")
    junk = [b"", b"LEDGEHOP", b"LEDGEHOP\xc1", b"LEDGEHOP" + b"\x91" * 1000]
    beacons = [msgpack.packb({"port": 9, "info": info | {"room": room}}) for room in range(400)]
    datagrams = itertools.cycle(junk + [b"LEDGEHOP" + beacon for beacon in beacons])
    while listener.running:
        for datagram in itertools.islice(datagrams, 25):
            udp.sendto(datagram, ("127.0.0.1", BEACON_PORT))
        time.sleep(0.01)
    assert len(listener.result()["servers"]) == 256
