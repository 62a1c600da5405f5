"""A dedicated server's rooms survive its restart."""

import stat

import pytest
from support.plain import outcome
from support.programs import Server
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS

ARENA = ("--level", "arena")


class Restarts:
    """One server after another, with one state folder and one port."""

    def __init__(self, machine):
        self.machine, self.port = machine, 0
        self.state = machine.folder / "state"
        self.file = self.state / "rooms.snapshot"

    def start(self, *flags):
        self.server = self.machine.server("--state", self.state, *flags, port=self.port)
        self.port = self.server.port
        return self.server

    def stop(self):
        assert self.server.interrupt().wait() == 0

    def restart(self, *flags):
        self.stop()
        return self.start(*flags)


@pytest.fixture
def runs(machine):
    return Restarts(machine)


def walk_a_little(seat):
    """Returns where the player comes to rest."""
    start = wait_until(seat.me, "a seat")["x"]
    seat.hold("right")
    wait_until(lambda: seat.me()["x"] > start + 1, "a step")
    seat.hold()
    wait_until(lambda: seat.me()["vx"] == 0 and seat.me()["grounded"], "a stop")
    return seat.me()["x"]


def is_kept(server, seat, **fields):
    return outcome(server.lobby.try_join(token=seat.token, **fields)) == "welcome"


@pytest.mark.parametrize("flags", [(), ("--rooms", 4)], ids=["one room", "many rooms"])
def test_a_player_is_back_in_their_place_even_after_two_restarts_in_a_row(runs, flags):
    seat = runs.start(*ARENA, *flags).join("Ada")
    place = walk_a_little(seat)
    runs.stop()
    assert stat.S_IMODE(runs.file.stat().st_mode) == 0o600
    runs.start(*ARENA, *flags)
    again = runs.restart(*ARENA, *flags).join(token=seat.token)
    assert (again.id, again.code, again.me()["x"]) == (seat.id, seat.code, place)


def test_two_windows_in_a_private_room_play_on_in_their_match(machine, display, runs):
    flags = ("--rooms", 4, "--mode", "tag")
    code = runs.start(*flags).create(password="fig")
    watcher = runs.server.watch(code=code, password="fig")
    joining = ("--connect", runs.server.address, "--code", code, "--password", "fig", LOG_WIDGETS)
    windows = [display.open(machine, *joining, "--name", name) for name in ["Ada", "Bo"]]
    ids = [watcher.see_join(name) for name in ["Ada", "Bo"]]
    for window in windows:
        # A window ignores R until it has heard that the room is in its lobby.
        watcher.hear_from(window)
        window.tap("r")
    watcher.hear("start")
    for window in windows:
        window.widget("I am ready")
        wait_until(lambda it=window: it.tap("r") or not it.find("I am ready"), "the card to close")
    watcher.close()

    server = runs.restart(*flags)
    assert server.lobby.rooms() == []
    assert outcome(server.lobby.try_join(code=code)) == "wrong_password"
    watcher = server.watch(token=watcher.seat.token, password="fig")
    assert [watcher.hear_from(window) for window in windows] == ids
    assert watcher.world["round"] and not watcher.heard("start")
    assert "afresh" not in windows[0].program.stderr


def test_clients_that_dial_again_while_the_server_is_still_stopping_keep_their_seats(machine, runs):
    flags = ("--rooms", 10, *ARENA)
    machine.bots(runs.start(*flags).address, "--random", "--no-predict", count=32)

    def are_all_in():
        admin = machine.run_server("admin", "--state", runs.state, "players")
        return admin.wait() == 0 and admin.stdout.count("datagram") == 32

    wait_until(lambda: runs.server.stderr.count("joined") == 32, "the bots to join")
    for _ in range(3):
        runs.restart(*flags)
        wait_until(are_all_in, "the bots to come back")
        assert "joined" not in runs.server.stderr


def test_with_other_flags_a_room_keeps_its_code_and_its_player_is_told(machine, display, runs):
    code = runs.start("--rooms", 4, *ARENA).create()
    window = display.open(machine, "--connect", runs.server.address, "--code", code)
    window.program.expect(f"room {code}", "stdout")
    server = runs.restart("--rooms", 4, "--mode", "tag")
    server.expect("the room starts afresh: its game, mode, level or options have changed")
    window.program.expect("its server could not keep the match")
    assert "tag" in server.console(f"in {code} who")


def test_under_another_version_of_the_rules_the_room_starts_afresh(machine, runs, other_version):
    seat = runs.start().join()
    runs.stop()
    flags = ("--port", 0, "--state", runs.state)
    server = machine.start(other_version, *flags, kind=Server).attach(machine.sockets)
    server.expect("the room starts afresh: the rules have another version")
    assert not is_kept(server, seat)


def test_the_file_is_used_once_and_outlasts_a_start_that_fails(machine, runs):
    seat = runs.start().join()
    runs.stop()
    taken = machine.server()
    assert "taken" in machine.run_server("--state", runs.state, "--port", taken.port).error(1)
    assert is_kept(runs.start(), seat)
    runs.server.kill()
    assert not is_kept(runs.start(), seat)


@pytest.mark.parametrize("flags", [("--seed", 1), ("--step-on-input",)])
def test_a_run_that_should_be_the_same_every_time_starts_afresh(runs, flags):
    seat = runs.start(*flags).join()
    assert not is_kept(runs.restart(*flags), seat)


def test_a_crowd_at_one_address_is_back_soon_after_a_crash(machine, runs):
    """Their rooms have gone, and asking for them must not use up the address's guesses."""
    server = runs.start("--rooms", 30, "--max-players", 1)
    machine.bots(f"127.0.0.1:{server.port}", "--no-predict", count=30)
    wait_until(lambda: runs.server.lobby.info()["players"] == 30, "the crowd to be seated")
    server.kill()
    runs.start("--rooms", 30, "--max-players", 1)
    wait_until(lambda: runs.server.lobby.info()["players"] == 30, "the crowd to be back")


def test_a_server_that_keeps_no_rooms_also_discards_the_last_runs(runs):
    first = runs.start().join()
    assert not is_kept(runs.restart("--restart-seconds", 0), first)
    runs.server.join()
    runs.stop()
    assert not runs.file.exists()


def test_an_old_or_damaged_file_is_dropped_with_the_reason(runs):
    seat = runs.start().join()
    runs.stop()
    saved, written_at = runs.file.read_bytes(), runs.file.stat().st_mtime

    def is_old():
        (runs.state / "clock").touch()
        return (runs.state / "clock").stat().st_mtime > written_at + 2

    wait_until(is_old, "the file to expire")
    newer = saved[:8] + b"\x02" + saved[9:]
    for file, why in [(saved, "have expired"), (saved[:-1], "damaged"), (newer, "version 2")]:
        runs.file.write_bytes(file)
        server = runs.start("--restart-seconds", 1)
        server.expect(why)
        assert not is_kept(server, seat) and not runs.file.exists()
        runs.stop()
