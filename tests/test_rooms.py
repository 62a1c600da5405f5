"""A server of many rooms, by the plain protocol and with bots."""

import collections
import re

import pytest
from support import procfs
from support.corridor import write_corridor
from support.plain import outcome, unused_codes
from support.programs import Server
from support.waiting import wait_until

CODE = re.compile("[BCDFGHJKMNPRTVWXYZ3479]{6}")
UNUSED_CODE = "BBBBBB"


@pytest.fixture
def server(machine):
    return machine.server("--rooms", 3, "--level", "arena", "--metrics", 0)


def test_a_room_is_made_and_joined_by_its_code_in_any_case(server):
    code = server.create()
    assert CODE.fullmatch(code)
    ada, bo = server.watch("Ada", spectate=False, code=code), server.join("Bo", code=code.lower())
    assert (ada.seat.code, bo.code, bo.port) == (code, code, server.port)
    bo.hold("left")
    ada.see_move(bo.id)


@pytest.mark.parametrize("code", [UNUSED_CODE, "", "../../etc", "B" * 5000])
def test_a_wrong_code_finds_no_room(server, code):
    server.create(public=True)
    assert outcome(server.lobby.try_join(code=code)) == "unknown_room"


def test_only_public_rooms_are_listed(server):
    server.create()
    code = server.create(public=True, mode="tag", level="geode")
    server.join(code=code)
    [room] = server.lobby.rooms()
    assert (room["code"], room["mode"], room["level"], room["players"]) == (code, "tag", "geode", 1)
    assert set(room) - set(server.info()) == {"code"}
    assert set(server.info()) - set(room) == {"type"}


def test_no_code_means_the_fullest_public_room_with_a_seat_or_a_new_one(machine):
    server = machine.server("--rooms", 5, "--max-players", 3, "--mode", "tag")
    private, locked = server.create(), server.create(public=True, password="fig")
    emptier, fuller = server.create(public=True), server.create(public=True)
    for code in [private, private, emptier, fuller, fuller]:
        server.watch(spectate=False, code=code)
    for _ in range(2):
        server.watch(spectate=False, code=locked, password="fig")
    codes = [server.watch(spectate=False).seat.code for _ in range(4)]
    assert codes[:3] == [fuller, emptier, emptier]
    assert codes[3] not in [private, locked, emptier, fuller]
    assert codes[3] in [room["code"] for room in server.lobby.rooms()]


def test_a_full_server_says_so(machine):
    server = machine.server("--rooms", 1, "--max-players", 1, "--mode", "tag")
    code = server.watch(spectate=False).seat.code
    for reply in [server.lobby.try_create(), server.lobby.try_join()]:
        assert outcome(reply) == "full" and "the server is full" in reply["message"]
    assert "the room is full" in server.lobby.try_join(code=code)["message"]


def test_a_rooms_password_is_its_own(server):
    locked, unlocked = server.create(password="fig"), server.create()
    assert outcome(server.lobby.try_join(code=locked)) == "wrong_password"
    assert server.join(code=locked, password="fig").me()
    assert server.join(code=unlocked).me()


def test_the_servers_password_guards_every_room_and_their_making(machine):
    server = machine.server("--rooms", 2, "--password", "fig")
    assert outcome(server.lobby.try_create()) == "wrong_password"
    code = server.create(password="fig")
    assert outcome(server.lobby.try_join(code=code)) == "wrong_password"
    assert outcome(server.lobby.try_join()) == "wrong_password"
    assert server.join(code=code, password="fig").me()


def test_each_room_has_its_own_game(server):
    code = server.create(game="asteroids", public=True)
    assert server.join(code=code).welcome["game"] == "asteroids"
    assert server.join().welcome["game"] == "platformer"
    assert server.join(game="asteroids").code == code


def test_a_client_never_names_a_path(server, tmp_path):
    path = str(write_corridor(tmp_path))
    for wish in [dict(level=path), dict(mode=path), dict(game=path), dict(public="yes")]:
        assert outcome(server.lobby.try_create(**wish)) == "bad_request"
    assert server.join().command(f"level {path}") == "bad_request"
    assert server.metrics()["rooms_made_total"] == 1


def test_nothing_from_one_room_reaches_another(server):
    ada, bo = (server.join(name, code=server.create()) for name in ["Ada", "Bo"])
    assert ada.id == bo.id
    before = bo.ask("poll")["world"]["players"][0]["x"]
    ada.hold("left")
    ada.ask("chat", text="secret")
    ada.ask("chat", text="whisper", to=bo.id)
    assert [ada.command(line) for line in ["speed 4", "mode tag", "pause"]] == ["ok"] * 3
    ada.hear("pause")
    assert outcome(server.lobby.try_join(code=bo.code, token=ada.token)) == "bad_token"
    stolen = bo.token.replace(bo.code, ada.code)
    assert outcome(server.lobby.try_join(token=stolen)) == "bad_token"
    assert [bo.me()["x"] for _ in range(20)] == [before] * 20
    assert bo.events == []


def test_a_token_alone_leads_back_to_its_room(server):
    server.create(public=True)
    seat = server.join(code=server.create())
    again = server.join(token=seat.token)
    assert (again.code, again.id) == (seat.code, seat.id)


def test_a_room_that_stands_empty_ends_and_one_with_a_spectator_does_not(machine):
    server = machine.server("--rooms", 3, "--empty-seconds", 1, "--metrics", 0)
    watched = server.watch(code=server.create())
    unvisited, seat = server.create(), server.join(code=server.create())
    seat.ask("leave")
    wait_until(lambda: server.metrics().get('rooms_ended_total{why="empty"}') == 2, "two to end")
    for code in [unvisited, seat.code]:
        assert outcome(server.lobby.try_join(code=code)) == "unknown_room"
    watched.pass_ticks(10)


def test_guessing_is_stopped_for_the_right_code_too(server):
    code = server.create()
    guesses = collections.Counter(outcome(server.lobby.try_join(code=it)) for it in unused_codes())
    assert 20 <= guesses["unknown_room"] < 25 and len(guesses) == 2
    assert outcome(server.lobby.try_join(code=code)) == "rate_limited"
    assert outcome(server.lobby.try_join(token=f"{code}-0")) == "rate_limited"


def test_asking_again_for_a_room_that_has_gone_is_one_guess(server):
    code = server.create()
    answers = {outcome(server.lobby.try_join(code=UNUSED_CODE)) for _ in range(40)}
    assert answers == {"unknown_room"}
    assert outcome(server.lobby.try_join(code=code)) == "welcome"


def test_one_address_cannot_make_every_room(network):
    home, greedy, modest = network.switch().hosts(3)
    home.server("--rooms", 50, "--bind", "0.0.0.0", "--allow-plain", port=7400)
    made = collections.Counter(outcome(greedy.lobby(home.address).try_create()) for _ in range(30))
    assert 10 <= made["room"] <= 12 and made["room"] + made["rate_limited"] == 30
    assert modest.lobby(home.address).create()


def test_one_address_cannot_take_the_seats_of_every_room(network):
    home, greedy, modest = network.switch().hosts(3)
    flags = ("--rooms", 9, "--clients-per-address", 3, "--allow-plain")
    server = home.server(*flags, "--bind", "0.0.0.0", port=7400)
    codes = [server.create(public=True) for _ in range(4)]
    seats = [greedy.lobby(home.address).join(code=code) for code in codes[:3]]
    assert "at most 3 clients" in greedy.lobby(home.address).try_join(code=codes[3])["message"]
    assert greedy.lobby(home.address).join(token=seats[0].token).me()
    assert modest.lobby(home.address).join(code=codes[3]).me()


def test_a_server_of_one_room_says_that_it_has_no_others(machine):
    lobby = machine.server().lobby
    for reply in [lobby.try_create(), lobby.ask(type="rooms")]:
        assert outcome(reply) == "bad_request" and "one room" in reply["message"]
    assert "code" not in lobby.try_join(code=UNUSED_CODE)


def test_bots_fill_public_rooms_on_a_few_threads_or_join_by_code(machine, server):
    watcher = server.watch(code=server.create())
    threads = procfs.threads(server.pid)
    crowd = machine.bots(server.address, "--random", count=7)
    friend = machine.bots(server.address, "--random", "--code", watcher.seat.code.lower())
    watcher.see_move(watcher.hear("join")["client"])
    wait_until(lambda: [room["players"] for room in server.lobby.rooms()] == [3, 4], "two rooms")
    lane = 'lanes{lane="datagram",transport="zeromq"}'
    wait_until(lambda: server.metrics().get(lane) == 8, "every bot to be on UDP")
    assert procfs.threads(server.pid) == threads
    assert procfs.tcp_ports(server.pid) == {server.port, server.metrics_address()[1]}
    for bots, count in [(crowd, 7), (friend, 1)]:
        report = bots.interrupt().result()
        assert (report["joined"], report["disconnects"], report["desyncs"]) == (count, 0, 0)


def test_a_saved_level_reloads_in_every_room(machine, tmp_path):
    level = write_corridor(tmp_path)
    server = machine.server("--rooms", 3, "--level", level)
    watchers = [server.watch(code=server.create()) for _ in range(2)]
    level.write_text(level.read_text().replace('"coin"', '"spring"'))
    for watcher in watchers:
        watcher.hear("level")
    level.write_text("{")
    server.expect("not reloaded")
    assert len(server.join().ask("level")["level"]["springs"]) == 5


@pytest.fixture
def frail(machine, fragile):
    flags = ("--port", 0, "--rooms", 4, "--metrics", 0)
    server = machine.start(fragile, *flags, kind=Server).attach(machine.sockets)
    server.may_panic = True
    return server


def test_a_panic_ends_its_room_alone(frail):
    watcher = frail.watch(spectate=False)
    seat = frail.join(code=frail.create(game="fragile", mode="panics"))
    reply = seat.hold("up")
    assert outcome(reply) == "ended" and "a fault in the game" in reply["message"]
    assert outcome(frail.lobby.try_join(code=seat.code)) == "unknown_room"
    watcher.pass_ticks(30)
    assert frail.metrics()['rooms_ended_total{why="panicked"}'] == 1
    assert frail.http_get("/health") == (200, "ok\n")


def test_rooms_that_hang_hold_up_no_other(frail):
    watcher = frail.watch(spectate=False)
    for _ in range(2):
        frail.join(code=frail.create(game="fragile", mode="hangs")).send("input", buttons=["up"])
        watcher.pass_ticks(60)
    assert frail.join(code=frail.create()).me()
    assert frail.interrupt().wait() == 0
