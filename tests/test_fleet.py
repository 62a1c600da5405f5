"""A front door and two servers, on a mock of Agones. It reads Agones' schemas from ../shared."""

import collections
import contextlib
import signal

import pytest
from support.agones import Agones
from support.certificates import write_certificates
from support.plain import Lobby, outcome, unused_codes
from support.programs import free_port
from support.waiting import wait_until

ROOMS_EACH = 2


class Fleet:
    def __init__(self, machine, agones, *flags, address="127.0.0.1"):
        self.machine, self.agones, self.records = machine, agones, {}
        self.servers = [self._add_server(flags, address) for _ in range(2)]

    def _add_server(self, flags, address):
        record, sidecar = self.agones.add_server()
        env = {"AGONES_SDK_HTTP_PORT": str(sidecar)}
        server = self.machine.server("--agones", "--rooms", ROOMS_EACH, *flags, env=env)
        record.address, record.ports["game"] = address, server.port
        if "--web" in flags:
            record.ports["web"] = server.web_port()
        wait_until(lambda: record.state == "Ready", "the server to be ready")
        self.records[server] = record
        return server

    def open_door(self, *flags):
        self.door = self.machine.server("--front-door", self.agones.start_allocator(), *flags)
        return self.door

    def server_named_in(self, reply):
        assert outcome(reply) == "moved", reply
        [server] = [it for it in self.servers if reply["address"].endswith(f":{it.port}")]
        return server

    def create(self, **wish):
        """Makes a room as a plain client would, and returns its server and its code."""

        def made():
            server = self.server_named_in(self.door.lobby.try_create(**wish))
            # Agones' counts lag a little, so the server that is named may have filled up.
            reply = server.lobby.try_create(**wish)
            return outcome(reply) != "full" and (server, reply["code"])

        return wait_until(made, "a room")


@pytest.fixture
def agones(agones_files):
    with contextlib.closing(Agones(agones_files)) as mock:
        yield mock


@pytest.fixture
def fleet(machine, agones):
    made = Fleet(machine, agones, "--mode", "tag")
    made.open_door()
    return made


def test_a_server_reports_its_health_rooms_and_codes_and_then_that_it_is_free(machine, agones):
    fleet = Fleet(machine, agones, "--empty-seconds", 1)
    server = fleet.servers[0]
    record = fleet.records[server]
    assert record.counters["rooms"] == {"count": 0, "capacity": ROOMS_EACH}
    seat = server.join()
    wait_until(lambda: record.state == "Allocated", "it to be kept from deletion")
    wait_until(lambda: record.available("seats") == 3, "its free seats")
    assert (record.lists["codes"], record.available("rooms")) == ([seat.code], ROOMS_EACH - 1)
    seat.ask("leave")
    wait_until(lambda: record.state == "Ready", "it to be given back")
    assert record.lists["codes"] == [] and record.healthy_reports > 1


def test_a_sidecar_that_is_missing_is_no_reason_to_stop(machine):
    env = {"AGONES_SDK_HTTP_PORT": str(free_port())}
    server = machine.server("--agones", "--rooms", 1, env=env)
    server.expect("sidecar has not been told")
    assert server.join().me()


def test_friends_with_one_code_reach_one_server_even_all_at_once(machine, fleet):
    rooms = [fleet.create() for _ in range(2 * ROOMS_EACH)]
    assert sorted(collections.Counter(server for server, _ in rooms).values()) == [ROOMS_EACH] * 2
    wait_until(lambda: outcome(fleet.door.lobby.try_create()) == "full", "the fleet to be full")
    for server, code in [rooms[0], rooms[-1]]:
        watcher = server.watch(code=code)
        friends = machine.bots(fleet.door.address, "--random", "--code", code, count=4)
        wait_until(lambda watcher=watcher: len(watcher.heard("join")) == 4, "the friends")
        assert friends.interrupt().result()["errors"] == []


def test_quick_matches_gather_in_one_room_and_it_is_listed(machine, fleet):
    assert fleet.door.lobby.rooms() == []
    first = fleet.server_named_in(fleet.door.lobby.try_join())
    watcher = first.watch(spectate=False)
    wait_until(lambda: fleet.records[first].available("seats") == 3, "the free seats")
    machine.bots(fleet.door.address, "--random", count=2)
    wait_until(lambda: len(watcher.heard("join")) == 2, "the others to join")
    assert fleet.server_named_in(fleet.door.lobby.ask(type="rooms")) is first


def test_wrong_codes_are_limited_and_right_ones_are_not(machine, fleet):
    server, code = fleet.create()
    for _ in range(40):
        assert fleet.server_named_in(fleet.door.lobby.try_join(code=code)) is server
    lines = [machine.sockets.line(fleet.door.port) for _ in range(30)]
    for line, wrong in zip(lines, unused_codes(), strict=False):
        line.send(type="join", protocol=1, name="Eve", code=wrong)
    guesses = collections.Counter(outcome(line.receive()) for line in lines)
    assert 20 <= guesses["unknown_room"] < 25 and set(guesses) == {"unknown_room", "rate_limited"}


def test_a_draining_server_gets_no_new_rooms_and_stops_when_its_match_ends(fleet):
    server, code = fleet.create()
    record = fleet.records[server]
    watcher = server.watch(spectate=False, code=code)
    watcher.hear("start")
    server.signal(signal.SIGTERM)
    wait_until(lambda: record.available("rooms") == 0, "the drain to be reported")
    assert fleet.create()[0] is not server
    assert fleet.server_named_in(fleet.door.lobby.try_join()) is not server
    assert fleet.server_named_in(fleet.door.lobby.try_join(token=watcher.seat.token)) is server
    assert record.state == "Allocated"
    assert server.console(f"in {code} end") == "ok"
    assert server.wait() == 0
    assert record.state == "Shutdown"


def test_a_busy_server_that_an_update_has_replaced_drains(agones, fleet):
    server, code = fleet.create()
    record = fleet.records[server]
    server.watch(spectate=False, code=code).hear("start")
    record.labels |= agones.fleet["spec"]["allocationOverflow"]["labels"]
    wait_until(lambda: record.available("rooms") == 0, "the drain to be reported")
    assert fleet.create()[0] is not server
    assert server.console(f"in {code} end") == "ok"
    assert server.wait() == 0


def test_clients_are_sent_to_a_nodes_external_ip_and_not_to_what_its_name_resolves_to(fleet):
    for record in fleet.records.values():
        record.address = "localhost"
        record.addresses = {"InternalIP": "127.0.0.1", "ExternalIP": "192.0.2.7"}
    assert fleet.door.lobby.try_create()["address"].startswith("192.0.2.7:")


def test_a_window_whose_server_dies_gets_a_room_on_another(machine, fleet, display):
    window = display.open(machine, "--connect", fleet.door.address)
    code = window.program.expect(r"room (\w+)\n", "stdout")[1]
    first = fleet.server_named_in(fleet.door.lobby.try_join(code=code))
    first.kill()
    fleet.records[first].state = "Unhealthy"
    window.program.expect(r"room \w+\nroom \w+\n", "stdout")
    [second] = [server for server in fleet.servers if server is not first]
    assert second.info()["players"] == 1


def test_the_door_and_the_allocator_insist_on_each_others_certificates(machine, agones, tmp_path):
    fleet = Fleet(machine, agones)
    ours, theirs = (write_certificates(tmp_path / name) for name in ["ours", "theirs"])
    allocator = agones.start_allocator(ours)
    door = machine.server("--front-door", allocator, "--fleet-tls", ours)
    assert fleet.server_named_in(door.lobby.try_create())
    stranger = machine.server("--front-door", allocator, "--fleet-tls", theirs)
    assert outcome(stranger.lobby.try_create()) == "rate_limited"
    stranger.expect("the allocator has failed: .*certificate")


def test_a_page_from_the_door_plays_on_the_server_that_has_its_code(
    network, browsers, agones_files
):
    home, away = network.switch().hosts(2)
    everywhere, site = ("--bind", "0.0.0.0"), f"http://{home.address}:8080"
    flags = (*everywhere, "--web", 0, "--web-origin", site, "--level", "arena")
    with contextlib.closing(Agones(agones_files, home.entered)) as agones:
        fleet = Fleet(home, agones, *flags, address=home.address)
        fleet.open_door(*everywhere, "--web", 8080)
        server = fleet.servers[1]
        watcher = Lobby(home.sockets, server.port).watch(code=server.create())
        page = browsers.open(away, f"{site}/?name=Ada#{watcher.seat.code}").loaded()
        assert page.walk("ArrowRight", watcher, watcher.see_join("Ada")) > 0
        wait_until(page.channel_messages, "updates over WebRTC")
