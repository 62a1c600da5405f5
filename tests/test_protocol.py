"""The plain protocol, as docs/protocol.md describes it."""

import sys

import msgpack
import pytest
import zmq
from support.plain import outcome, player
from support.programs import ROOT
from support.waiting import wait_until

AREA = {"x", "y", "w", "h"}
MOTION = {"x", "y", "vx", "vy"}


def test_the_example_bot_joins_chats_plays_and_leaves(machine):
    server = machine.server()
    watcher = server.watch()
    bot = machine.start(sys.executable, ROOT / "examples/bot.py", server.address, 1.5)
    assert bot.wait() == 0
    assert float(bot.expect(r"covered (\S+) tiles", "stdout")[1]) > 3
    watcher.hear("leave", name="Python")
    assert watcher.heard("chat", name="Python", text="Hello from Python")


def test_the_example_bot_says_why_it_is_refused(machine):
    server = machine.server("--game", "asteroids")
    bot = machine.start(sys.executable, ROOT / "examples/bot.py", server.address)
    assert bot.wait() == 1
    assert bot.stderr == "the server runs asteroids, and the client has platformer\n"


def test_info_and_welcome_have_their_fields(machine):
    server = machine.server("--name", "Den", "--level", "arena", "--max-players", 3)
    welcome, spectator = server.join().welcome, server.join(spectate=True).welcome
    info = server.lobby.ask(type="info", unknown="is ignored")
    assert isinstance(info.pop("room"), int)
    assert info == dict(
        type="info",
        protocol=1,
        game="platformer",
        name="Den",
        players=1,
        max_players=3,
        mode="free",
        level="arena",
        password=False,
        options={
            "contact": "auto",
            "first-to": "5",
            "party-games": "14",
            "skill": "normal",
            "teams": "off",
        },
    )
    assert set(welcome) == {"type", "port", "token", "player", "client", "game", "clock"}
    assert (welcome["player"], spectator["player"]) == (welcome["client"], None)
    assert len(bytes.fromhex(welcome["token"])) == 16
    assert welcome["clock"]["time"] >= 1
    assert (welcome["clock"]["step_size"], welcome["clock"]["speed"]) == (1 / 60, 1)


@pytest.mark.parametrize("kind", [zmq.REQ, zmq.DEALER], ids=["REQ", "DEALER"])
@pytest.mark.parametrize("sync", ["state", "lockstep", "rollback"])
def test_a_client_runs_jumps_chats_and_leaves(machine, sync, kind):
    server = machine.server("--level", "arena", "--sync", sync, "--send-rate", 1)
    seat = server.join("Ada", kind)
    start = wait_until(lambda: (me := seat.me())["grounded"] and me, "a landing")
    state = seat.hold("right")
    assert state["tick"] >= seat.welcome["clock"]["time"]
    assert player(state["world"], seat.id)["vx"] > 0
    wait_until(lambda: seat.me()["x"] > start["x"] + 1, "the button to stay held")
    jumped = player(seat.hold("up")["world"], seat.id)
    assert jumped["vy"] < 0 and not jumped["grounded"]
    assert seat.ask("chat", text="Привет 🦊") == {"type": "ok"}
    said = {"type": "chat", "from": seat.id, "name": "Ada", "to": None, "text": "Привет 🦊"}
    assert seat.hear("chat") == said
    assert seat.ask("leave") == {"type": "ok"}
    assert server.info()["players"] == 0


def test_a_dealer_pipelines_and_gets_its_envelopes_back(machine):
    seat = machine.server().join(kind=zmq.DEALER)
    poll, envelopes = msgpack.packb({"type": "poll", "token": seat.token}), []
    for number in range(10):
        seat.line.socket.send_multipart([bytes([number]), b"", poll])
    while len(envelopes) < 10 and seat.line.socket.poll(30_000):
        *envelope, body = seat.line.socket.recv_multipart()
        assert outcome(msgpack.unpackb(body)) == "state"
        envelopes.append(envelope)
    assert envelopes == [[bytes([number]), b""] for number in range(10)]


def test_the_platformer_shows_its_world_and_level(machine):
    seat = machine.server("--level", "arena").join()
    world, reply = seat.ask("poll")["world"], seat.ask("level")
    moving = {"crates", "platforms", "doors", "enemies", "bodies"}
    assert set(world) == moving | {"players", "taken_coins", "round", "items", "pieces", "party"}
    party_fields = {"stunned", "crowns", "can_dash", "held", "hand"}
    assert set(world["players"][0]) == MOTION | party_fields | set(
        ["id", "grounded", "alive", "score", "lives", "finished"]
    )
    assert len(world["crates"]) >= 4 and len(world["platforms"]) >= 2 and world["round"] is None
    assert all(set(thing) == AREA for kind in moving for thing in world[kind])

    level, fixed = reply["level"], {"coins", "checkpoints", "goals", "springs", "plates"}
    assert (reply["type"], reply["name"]) == ("level", "arena")
    assert set(level) == fixed | {"width", "height", "rows", "shapes", "spawns"}
    assert all(set(thing) == AREA for kind in fixed for thing in level[kind])
    assert [len(row) for row in level["rows"]] == [level["width"]] * level["height"]
    assert set("".join(level["rows"])) <= set(".#-^H")
    assert set(level["shapes"][0]) == {"kind", "closed", "points"}
    for x, y in level["spawns"]:
        assert [level["rows"][round(y) + down][int(x)] for down in (-1, 0)] == [".", "#"]


def test_asteroids_shows_its_world_and_takes_an_axis_and_a_pointer(machine):
    seat = machine.server("--game", "asteroids", "--step-on-input").join()
    world = seat.hold("fire")["world"]
    assert set(world) == {"players", "rocks", "shots", "total", "wave", "ticks"}
    [ship], [shot] = world["players"], world["shots"]
    assert set(ship) == MOTION | {"id", "angle", "alive", "lives", "score"}
    assert set(shot) == MOTION and set(world["rocks"][0]) == MOTION | {"radius"}
    assert set(seat.ask("level")["level"]) == {"width", "height"}
    assert seat.hold(axes={"steer": 1.0})["world"]["players"][0]["angle"] > ship["angle"]
    for _ in range(60):
        state = seat.hold(pointer=[ship["x"], ship["y"] + 5])
    assert state["world"]["players"][0]["angle"] == pytest.approx(3.14 / 2, abs=0.02)


def test_a_layout_leaves_out_what_it_does_not_declare(machine):
    server = machine.server("--level", "arena", "--step-on-input")
    seat = server.join(layout={"buttons": ["left"]})
    assert player(seat.hold("right")["world"], seat.id)["vx"] == 0
    assert player(seat.hold("left")["world"], seat.id)["vx"] < 0


def test_whispers_and_groups_reach_only_their_audience(machine):
    server = machine.server()
    ada, bo, cy = server.join("Ada"), server.join("Bo"), server.join("Cy", chat_only=True)
    assert cy.command("join red") == "ok"
    for to, text in [(bo.id, "whisper"), ("red", "group"), (None, "all")]:
        assert outcome(ada.ask("chat", to=to, text=text)) == "ok"
    for seat, texts in [(ada, "whisper group all"), (bo, "whisper all"), (cy, "group all")]:
        seat.hear("chat", text="all")
        assert [event["text"] for event in seat.heard("chat")] == texts.split()
    assert cy.ask("poll")["world"] is None
    assert outcome(ada.ask("chat", to="blue", text="nobody")) == "bad_request"


def test_the_leader_runs_a_match_and_everyone_hears_of_it(machine):
    server = machine.server("--mode", "race")
    leader, other = server.join("Ada"), server.join("Bo")
    assert other.command("pause") == outcome(other.ask("reset")) == "not_allowed"
    assert leader.command("start") == "ok"
    other.hear("start")
    fields = {"number", "stage", "ticks", "it", "total", "mode", "lava", "toolbox"}
    assert set(other.ask("poll")["world"]["round"]) == fields
    assert leader.command("pause") == "ok"
    other.hear("pause")
    wait_until(lambda: other.ask("poll")["tick"] == other.ask("poll")["tick"], "a still clock")
    for word in ["resume", "end"]:
        assert leader.command(word) == "ok"
        other.hear(word)
    assert leader.command(f"kick {other.id}") == "ok"
    assert leader.hear("leave") == dict(
        type="leave", client=other.id, name="Bo", players=[other.id]
    )


def test_a_token_gets_its_seat_back(machine):
    server = machine.server()
    first = server.join()
    again = server.join(None, token=first.token)
    assert (again.id, again.token) == (first.id, first.token)
    assert again.me()["id"] == first.id
    assert server.info()["players"] == 1


def test_each_mistake_has_its_code_and_the_client_plays_on(machine):
    server = machine.server("--max-players", 1, "--password", "fig")
    seat, spectator = server.join(password="fig"), server.join(password="fig", spectate=True)

    def join(**fields):
        return server.lobby.try_join(**{"password": "fig"} | fields)

    replies = {
        "full": [join()],
        "wrong_game": [join(game="chess")],
        "wrong_protocol": [join(protocol=2)],
        "wrong_password": [join(password="fog"), join(password=None)],
        "bad_token": [
            join(token="0" * 32),
            seat.line.ask(type="poll"),
            seat.line.ask(type="poll", token=spectator.token),
        ],
        "bad_request": [
            join(name=7),
            join(protocol=None),
            server.lobby.ask(type="poll"),
            seat.ask("info"),
            seat.ask("input"),
            seat.hold("sideways"),
            seat.hold(axes={"steer": 1}),
            seat.hold(pointer=[float("nan"), 0]),
            seat.ask("command", text="dance"),
            seat.ask("command", text="level ../elsewhere.tmx"),
            spectator.hold("left"),
            *map(seat.line.ask_raw, [b"", b"\xc1", b"{}", b"\x90", b"\x80", b"\x80\x80"]),
            seat.line.ask_raw(b"\x80", b"\x80"),
        ],
    }
    for code, errors in replies.items():
        assert [outcome(error) for error in errors] == [code] * len(errors)
        assert all(set(error) == {"type", "code", "message"} for error in errors)
    assert seat.me()["id"] == seat.id
