"""Real clients in other languages, each with its libraries' defaults."""

import pytest
import zmq
from support.plain import outcome, player
from support.programs import ROOT
from support.waiting import wait_until
from support.zmtp import GREETING, Wire, is_closed

CLIENTS = {"node": "client.mjs", "perl": "client.pl", "java": "Client.java"}


@pytest.mark.parametrize("flags", [(), ("--one-port",)], ids=["own port", "one port"])
@pytest.mark.parametrize("language", CLIENTS)
def test_a_client_joins_moves_and_leaves(request, machine, language, flags):
    command = request.getfixturevalue(language)
    server = machine.server("--level", "arena", "--step-on-input", *flags)
    # While this player sends no input no tick passes, so the test sees every step.
    witness = server.join("Witness")
    client = machine.start(*command, ROOT / "tests/clients" / CLIENTS[language], server.port)
    # Asking for the level keeps the witness's port open, and needs no tick as a poll would.
    wait_until(lambda: witness.ask("level") and server.info()["players"] == 2, "it to join")

    worlds = [witness.hold()["world"] for _ in range(30)]
    [joined] = witness.heard("join", name="Zoë")
    its_id = joined["client"]
    assert witness.heard("chat", text=f"I am {its_id}")
    trail = [player(world, its_id)["x"] for world in worlds]
    assert trail[-1] - trail[0] > 1
    assert outcome(witness.ask("chat", text="stop")) == "ok"
    witness.hold()
    assert client.wait() == 0
    assert player(witness.hold()["world"], its_id) is None
    assert witness.heard("leave", client=its_id)
    assert client.stdout == f"room {server.info()['room']}\n"
    assert "WARN" not in server.stderr


def test_the_javascript_example_joins_chats_plays_and_leaves(machine, node):
    server = machine.server()
    watcher = server.watch()
    bot = machine.start(*node, ROOT / "examples/bot.mjs", server.address, 1.5)
    assert bot.wait() == 0
    assert float(bot.expect(r"covered (\S+) tiles", "stdout")[1]) > 3
    watcher.hear("leave", name="JavaScript")
    assert watcher.heard("chat", name="JavaScript", text="Hello from JavaScript")


def test_the_javascript_example_says_why_it_is_refused(machine, node):
    server = machine.server("--game", "asteroids")
    bot = machine.start(*node, ROOT / "examples/bot.mjs", server.address)
    assert bot.wait() == 1
    assert bot.stderr == "the server runs asteroids, and the client has platformer\n"


@pytest.mark.parametrize("port", ["lobby", "dedicated", "shared"])
def test_a_peer_that_cannot_be_answered_is_logged_a_few_times(machine, port):
    server = machine.server(*["--one-port"] * (port == "shared"), "--metrics", 0)
    number = server.watch().seat.port if port == "dedicated" else server.port
    curve = GREETING.replace(b"NULL\0", b"CURVE")
    for opening in [curve] + [b"\x01\0"] * 11:
        tcp = machine.sockets.tcp(number)
        tcp.sendall(opening)
        wait_until(lambda tcp=tcp: is_closed(tcp), "the connection to be closed")
    assert server.metrics()['refusals_total{code="wrong_protocol"}'] == 12
    assert server.interrupt().wait() == 0
    assert server.stderr.count("from 127.0.0.1 was closed: it asks for ZeroMQ security") == 1
    assert server.stderr.count("from 127.0.0.1 was closed: it does not speak") == 4


def test_a_socket_of_the_wrong_kind_is_logged(machine):
    server = machine.server()
    machine.sockets.line(server.port, kind=zmq.PUSH)
    server.expect("was closed: .* must be a REQ or a DEALER")


def test_digits_as_bytes_name_a_client_or_a_group_but_never_both(machine):
    server = machine.server()
    ada, bo = server.join("Ada"), server.join("Bo")
    digits = str(bo.id)
    assert bo.command("join 99") == "ok"
    for sent, heard in [(digits.encode(), bo.id), (b"99", "99")]:
        assert outcome(ada.ask("chat", to=sent, text="hi")) == "ok"
        bo.hear("chat", to=heard)
    assert ada.command(f"join {digits}") == "ok"
    assert "or the group" in ada.ask("chat", to=digits.encode(), text="hi")["message"]


def integers(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [number for item in value for number in integers(item)]
    return [value] if isinstance(value, int) else []


@pytest.mark.parametrize("game", ["platformer", "asteroids"])
def test_every_integer_that_is_sent_fits_a_double(machine, game):
    one = machine.server("--game", game, "--seed", 2**64 - 1)
    many = machine.server("--game", game, "--rooms", 4)
    replies = [many.lobby.try_create(public=True) for _ in range(3)]
    for server in [one, many]:
        seat = server.join()
        replies += [seat.welcome, seat.ask("reset", seed=2**64 - 1), seat.hold("up")]
        replies += [seat.ask("level"), server.info()]
    replies.append(many.lobby.ask(type="rooms"))
    assert "error" not in [reply["type"] for reply in replies]
    assert max(map(abs, integers(replies))) < 2**53


def test_a_player_who_joins_a_paused_room_appears_when_it_resumes(machine):
    server = machine.server()
    leader = server.join("Ada")
    assert leader.me()
    assert leader.command("pause") == "ok"
    wait_until(lambda: leader.ask("poll")["tick"] == leader.ask("poll")["tick"], "a still clock")
    newcomer = server.join("Bo")
    assert (newcomer.welcome["player"], newcomer.welcome["clock"]["speed"]) == (newcomer.id, 0)
    assert server.info()["players"] == 2
    assert newcomer.me() is None
    assert leader.command("resume") == "ok"
    wait_until(newcomer.me, "the newcomer to appear")


@pytest.mark.parametrize("flags", [(), ("--one-port",)])
def test_a_client_that_waits_for_the_whole_greeting_is_served(machine, flags):
    server = machine.server(*flags)
    lobby = Wire(machine.sockets.tcp(server.port), speaks_first=False)
    welcome = lobby.ask(type="join", protocol=1, name="Shy")
    seat = Wire(machine.sockets.tcp(welcome["port"]), speaks_first=False)
    assert seat.ask(type="poll", token=welcome["token"])["type"] == "state"
