"""The limits on what a request may hold, and on how many there may be."""

import msgpack
import pytest
import zmq
from support.plain import outcome


@pytest.fixture(params=["lobby", "dedicated"])
def port(request, machine):
    """A line to either kind of port, a good request for it, and the type of its reply."""
    server = machine.server()
    if request.param == "lobby":
        return machine.sockets.line(server.port, kind=zmq.DEALER), {"type": "info"}, "info"
    seat = server.join(kind=zmq.DEALER)
    return seat.line, {"type": "poll", "token": seat.token}, "state"


def test_a_message_has_at_most_64_kib(port):
    line, good, answer = port
    overhead = len(msgpack.packb(good | {"pad": bytes(1000)})) - 1000
    for size, expected in [(65537, "bad_request"), (8 << 20, "bad_request"), (65536, answer)]:
        assert outcome(line.ask(**good, pad=bytes(size - overhead))) == expected


def test_a_message_has_at_most_8_parts(port):
    line, good, answer = port
    for parts, expected in [(9, "bad_request"), (8, answer)]:
        line.socket.send_multipart([b"route"] * (parts - 1) + [msgpack.packb(good)])
        assert line.socket.poll(30_000)
        assert outcome(msgpack.unpackb(line.socket.recv_multipart()[-1])) == expected


def test_a_request_nests_at_most_16_deep(port):
    line, good, answer = port
    for depth, expected in [(17, "bad_request"), (60_000, "bad_request"), (16, answer)]:
        with_nil_last = msgpack.packb(good | {"pad": None})
        nested = with_nil_last[:-1] + b"\x91" * (depth - 1) + b"\xc0"
        assert outcome(line.ask_raw(nested)) == expected


def test_names_chat_lines_and_groups_are_limited(machine):
    server = machine.server()
    assert outcome(server.lobby.try_join("🦊" * 33)) == "bad_request"
    seat = server.join("🦊" * 32)
    assert [outcome(seat.ask("chat", text="🦊" * n)) for n in (501, 500)] == ["bad_request", "ok"]
    assert [seat.command("join " + "g" * n) for n in (65, 64)] == ["bad_request", "ok"]
    assert [seat.command(f"join {n}") for n in range(8)] == ["ok"] * 7 + ["bad_request"]


@pytest.mark.parametrize(
    "key, most, too_many",
    [
        ("buttons", ["b"] * 32, ["b"] * 33),
        ("axes", ["a"] * 4, ["a"] * 5),
        ("buttons", ["b" * 64], ["b" * 65]),
    ],
    ids=["buttons", "axes", "label"],
)
def test_a_layout_is_limited(machine, key, most, too_many):
    lobby = machine.server().lobby
    assert outcome(lobby.try_join(layout={key: too_many})) == "bad_request"
    assert outcome(lobby.try_join(layout={key: most})) == "welcome"


def test_a_pointer_or_axis_out_of_reach_is_brought_in(machine):
    seat = machine.server("--game", "asteroids", "--step-on-input").join()

    def angle_after(**fields):
        seat.ask("reset", seed=1)
        return [seat.hold(**fields) for _ in range(5)][-1]["world"]["players"][0]["angle"]

    assert angle_after(pointer=[3e38, 0]) == angle_after(pointer=[1 << 20, 0]) != angle_after()
    assert angle_after(axes={"steer": -1e30}) == angle_after(axes={"steer": -1}) != angle_after()


def test_a_room_holds_256_players_and_32_spectators(machine):
    # With no tick running, joining is quick enough that nobody falls silent meanwhile.
    server = machine.server("--max-players", 256, "--step-on-input")
    line = machine.sockets.line(server.port)
    for spectate, most in [(False, 256), (True, 32)]:
        join = dict(type="join", protocol=1, name="One of many", spectate=spectate)
        replies = [line.ask(**join) for _ in range(most + 1)]
        assert [outcome(reply) for reply in replies] == ["welcome"] * most + ["full"]
        assert len({reply["port"] for reply in replies[:-1]}) == most


def until_limited(ask, tries=20_000):
    """How many requests pass before the first `rate_limited`, and that reply's message."""
    for passed in range(tries):
        if outcome(reply := ask()) == "rate_limited":
            return passed, reply["message"]
    raise AssertionError(f"{tries} requests were not limited")


def test_chat_is_limited_after_a_burst_of_200(machine):
    seat = machine.server().join(kind=zmq.DEALER)
    passed, message = until_limited(lambda: seat.ask("chat", text="again"), tries=900)
    assert passed >= 200 and "20 chat lines" in message
    assert outcome(seat.ask("poll")) == "state"


def test_at_most_64_requests_may_be_unanswered(machine):
    server = machine.server("--step-on-input")
    seat, other = server.join(kind=zmq.DEALER), server.join()
    for _ in range(65):
        seat.send("input", buttons=[])
    refusal = seat.receive()
    assert outcome(refusal) == "rate_limited" and "64" in refusal["message"]
    other.ask("leave")
    assert [outcome(seat.receive()) for _ in range(64)] == ["state"] * 64


def test_only_the_newest_4096_events_wait(machine):
    seat = machine.server("--step-on-input").join()
    seat.hold()
    for number in range(4100):
        seat.ask("chat", text=str(number))
    lost, *kept = seat.hold()["events"]
    assert lost == {"type": "events_lost", "count": 4}
    assert [int(event["text"]) for event in kept] == list(range(4, 4100))


def test_five_wrong_passwords_lock_an_address_out(machine):
    lobby = machine.server("--password", "fig").lobby
    passed, message = until_limited(lambda: lobby.try_join(password="fog"), tries=20)
    assert passed >= 5 and "wrong passwords" in message
    assert outcome(lobby.try_join(password="fig")) == "rate_limited"
