"""The limits on connections and bytes, which hold before any request is read."""

import contextlib
import os

import pytest
from support import procfs
from support.plain import outcome
from support.waiting import wait_until
from support.zmtp import COMMAND, LONG, MORE, Wire, frame, is_closed, request


class Room:
    """A server with a player in it, and one of its ports to misuse."""

    def __init__(self, machine, lobby, version=3):
        self.version = version
        self.sockets, self.server = machine.sockets, machine.server("--level", "arena")
        self.player = self.server.watch("Owner", spectate=False)
        self.port = self.server.port if lobby else self.player.seat.port
        self.most_connections = 128 if lobby else 16
        self.memory_mb = procfs.memory_mb(self.server.pid)

    def connect(self):
        return Wire(self.sockets.tcp(self.port), self.version)

    def check_unharmed(self):
        self.player.pass_ticks(10)
        assert not self.player.heard("drop")
        assert self.server.join("Newcomer").me()
        assert procfs.peak_memory_mb(self.server.pid) - self.memory_mb < 32


@pytest.fixture(params=["lobby", "dedicated", "lobby in ZMTP 2.0"])
def room(request, machine):
    version = 2 if "2.0" in request.param else 3
    return Room(machine, lobby="lobby" in request.param, version=version)


@pytest.mark.parametrize("part_bytes", [0, 60_000])
def test_an_endless_multipart_message_is_cut_off(room, part_bytes):
    part = frame(bytes(part_bytes), MORE)
    megabyte = part * ((1 << 20) // len(part))
    for _ in range(4):
        wire = room.connect()
        with pytest.raises(ConnectionError):
            for _ in range(128):
                wire.tcp.sendall(megabyte)
    room.check_unharmed()


def test_unfinished_messages_on_every_connection_hold_little(room):
    for _ in range(room.most_connections - 1):
        room.connect().tcp.sendall(frame(bytes(65_000), MORE))
    room.check_unharmed()


def test_a_refused_message_is_skipped_for_4096_parts(room):
    wire = room.connect()
    wire.tcp.sendall(frame(b"", MORE) * 4095 + frame(b""))
    assert "8 parts" in wire.receive()["message"]
    assert "dance" in wire.ask(type="dance")["message"]
    wire.tcp.sendall(frame(b"", MORE) * 4097)
    wait_until(wire.is_closed, "the connection to be closed")


@pytest.mark.parametrize(
    "flags, length", [(0, (32 << 20) + 1), (0, 2**64 - 1), (COMMAND, 4097)], ids=str
)
def test_announcing_a_huge_frame_closes_the_connection(room, flags, length):
    wire = room.connect()
    wire.tcp.sendall(bytes([flags | LONG]) + length.to_bytes(8, "big"))
    wait_until(wire.is_closed, "the connection to be closed")
    room.check_unharmed()


def test_an_envelope_has_at_most_512_bytes(room):
    wire = room.connect()
    for size, named in [(513, "512 bytes"), (512, "dance")]:
        wire.tcp.sendall(frame(bytes(size), MORE) + request(type="dance"))
        assert named in wire.receive()["message"]


def test_a_peer_that_never_reads_loses_its_connection(machine):
    room = Room(machine, lobby=True)
    wire, pid = room.connect(), room.server.pid
    _, port = wire.tcp.getsockname()
    assert port in procfs.peer_ports(pid)
    # The replies repeat the envelope, and come to more than the kernel will hold.
    wire.tcp.sendall((frame(bytes(500), MORE) + request(type="dance")) * 30_000)
    wait_until(lambda: port not in procfs.peer_ports(pid), "the connection to be closed", 60)
    room.check_unharmed()


def test_another_protocol_is_hung_up_on(room):
    tcp = room.sockets.tcp(room.port)
    tcp.sendall(b"GET / HTTP/1.1\r\n\r\n")
    wait_until(lambda: is_closed(tcp), "the connection to be closed")
    room.check_unharmed()


def test_the_idlest_stranger_gives_way_and_never_the_owner(room):
    others = 0 if room.port == room.server.port else 1
    wires = [room.connect() for _ in range(300)]
    kept = room.most_connections - others
    expected = [True] * (300 - kept) + [False] * kept
    wait_until(lambda: [wire.is_closed() for wire in wires] == expected, "the oldest to be closed")
    room.check_unharmed()


def test_a_connection_is_limited_after_a_burst_of_960_requests(room):
    wire, codes = room.connect(), []
    while "rate_limited" not in codes and len(codes) < 20_000:
        wire.tcp.sendall(request(type="dance") * 100)
        codes += [outcome(wire.receive()) for _ in range(100)]
    assert codes.index("rate_limited") >= 960
    wait_until(lambda: outcome(wire.ask(type="dance")) == "bad_request", "the budget to refill")
    room.check_unharmed()


def test_a_flood_that_is_never_read_fills_no_queue(room):
    flood = request(type="info") * 5000
    for wire in [room.connect() for _ in range(12)]:
        with contextlib.suppress(ConnectionError):
            wire.tcp.sendall(flood)
    wait_until(lambda: outcome(room.server.info()) == "info", "the flood to pass")
    room.check_unharmed()


def test_a_client_has_one_budget_over_all_its_connections(machine):
    seat = machine.server().join()
    wires, messages = [Wire(machine.sockets.tcp(seat.port)) for _ in range(8)], set()
    for _ in range(9):
        for wire in wires:
            wire.tcp.sendall(request(type="chat", token=seat.token, text="") * 100)
            messages |= {wire.receive().get("message") for _ in range(100)}
    assert "at most 480 requests a second" in messages


def test_an_idle_owner_outlasts_busy_strangers(machine):
    seat = machine.server().join()
    owner = Wire(machine.sockets.tcp(seat.port))
    assert outcome(owner.ask(type="poll", token=seat.token)) == "state"
    for _ in range(40):
        stranger = Wire(machine.sockets.tcp(seat.port))
        assert outcome(stranger.ask(type="leave", token="0" * 32)) == "bad_token"
    assert outcome(owner.ask(type="poll", token=seat.token)) == "state"


def test_strangers_on_a_native_port_get_nothing_and_harm_nothing(machine):
    server = machine.server("--level", "arena")
    watcher, bots = server.watch(), machine.bots(server.address, "--random")
    bot = watcher.hear("join", name="Bot 1")["client"]
    watcher.see_move(bot)
    [port], udp = procfs.udp_ports(server.pid), machine.sockets.udp()
    for size in range(0, 2000, 50):
        udp.sendto(os.urandom(size), ("127.0.0.1", port))
        wire = Wire(machine.sockets.tcp(port))
        wire.tcp.sendall(frame(b"\xc1" + os.urandom(size)))
        assert outcome(wire.receive()) == "bad_token"
    watcher.see_move(bot)
    udp.setblocking(False)
    with pytest.raises(BlockingIOError):
        udp.recv(2000)
    report = bots.interrupt().result()
    assert (report["joined"], report["disconnects"]) == (1, 0)
