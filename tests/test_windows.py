"""Real windows, played with the keyboard."""

import os
import signal

import pytest
from support import procfs
from support.corridor import write_corridor
from support.plain import Lobby, player
from support.programs import free_port
from support.waiting import wait_until


def places(worlds, player_id):
    return {(one["x"], one["y"]) for one in (player(world, player_id) for world in worlds)}


def test_four_windows_each_move_their_own_player_and_no_other(machine, display):
    server = machine.server("--level", "arena")
    watcher, windows = server.watch(), {}
    for name in ["Ada", "Bo", "Cy", "Di"]:
        window = display.open(machine, "--connect", server.address, "--name", name)
        windows[watcher.see_join(name)] = window
    assert len(procfs.udp_ports(server.pid)) == 4

    for own, window in windows.items():
        with watcher.recording() as worlds:
            ground = watcher.see_rest(own)["y"]
            window.press("Up")
            wait_until(lambda own=own, y=ground: watcher.player(own)["y"] < y - 0.5, "a jump")
            window.release("Up")
            assert window.walk("Right", watcher, own) > 0
            assert window.walk("Left", watcher, own) < 0
        assert [one for one in windows if len(places(worlds, one)) > 1] == [own]


class Playing:
    """A window in the corridor, and a watcher of its player."""

    def __init__(self, machine, display, port=0):
        self.server = machine.server("--level", write_corridor(machine.folder), port=port)
        self.watcher = self.server.watch()
        self.window = display.open(machine, "--connect", self.server.address, "--name", "Ada")
        self.id = self.watcher.see_join("Ada")

    def start_running(self):
        self.window.press("Right")
        self.watcher.see_move(self.id)

    def check_stops_short_of_the_wall(self):
        assert self.watcher.see_rest(self.id)["x"] < 115


@pytest.fixture
def playing(machine, display):
    return Playing(machine, display)


def test_losing_focus_stops_the_player(machine, display, playing):
    other = display.open(machine, "--offline")
    playing.window.focus()
    playing.start_running()
    other.focus()
    playing.check_stops_short_of_the_wall()


def test_opening_chat_stops_the_player_and_typing_moves_nobody(playing):
    window, watcher = playing.window, playing.watcher
    playing.start_running()
    window.tap("Return")
    window.release("Right")
    playing.check_stops_short_of_the_wall()
    with watcher.recording() as worlds:
        window.press("Left")
        window.type("was a dad")
        window.tap("Up")
        watcher.pass_ticks(20)
        window.release("Left")
        window.tap("Return")
        assert watcher.hear("chat")["text"] == "was a dad"
        watcher.pass_ticks(20)
    assert len(places(worlds, playing.id)) == 1
    assert window.walk("Left", watcher, playing.id) < 0


def test_a_window_outlives_a_killed_server_says_so_and_rejoins(machine, display):
    playing = Playing(machine, display, port=free_port())
    window = playing.window
    assert not window.shows_alarm()
    # Stopped first, so that it dies with requests unanswered.
    playing.server.signal(signal.SIGSTOP)
    window.say("anyone?")
    playing.server.kill()
    wait_until(window.shows_alarm, "the window to say that it is cut off")
    window.tap("Escape")
    wait_until(lambda: not window.shows_alarm(), "the menu to cover the message")
    window.tap("Escape")
    wait_until(window.shows_alarm, "the menu to close")

    watcher = machine.server("--level", "arena", port=playing.server.port).watch()
    [back] = wait_until(lambda: watcher.world["players"], "the window to rejoin")
    wait_until(lambda: not window.shows_alarm(), "the message to go")
    assert window.walk("Left", watcher, back["id"]) < 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_closes_the_window_and_gives_up_its_seat(playing, number):
    playing.start_running()
    playing.window.program.signal(number)
    assert playing.window.program.wait() == 0
    playing.watcher.hear("leave", name="Ada")
    assert not playing.watcher.heard("drop")


def test_a_killed_window_gets_its_seat_back_and_a_second_window_takes_another(machine, display):
    server = machine.server("--level", "arena")
    watcher = server.watch()

    def open_window():
        env = {"XDG_CACHE_HOME": str(machine.folder / "cache")}
        return display.open(machine, "--connect", server.address, env=env)

    first = open_window()
    seat = watcher.hear_from(first)
    assert watcher.hear_from(open_window()) != seat
    first.program.kill()
    assert watcher.hear_from(open_window()) == seat


def test_with_no_server_a_window_hosts_and_a_second_joins_and_inherits(machine, display):
    port = free_port()
    flags, lobby = ("--port", port, "--level", "arena"), Lobby(machine.sockets, port)
    first = display.open(machine, *flags, "--name", "Ada")
    wait_until(lambda: lobby.opened().info()["players"] == 1, "the host to take a seat")
    watcher = lobby.watch()
    [ada] = wait_until(lambda: [one["id"] for one in watcher.world["players"]], "the host")
    second = display.open(machine, *flags, "--name", "Bo")
    bo = watcher.see_join("Bo")
    assert port in procfs.tcp_ports(first.program.pid)
    assert procfs.tcp_ports(second.program.pid) == set()
    assert first.walk("Left", watcher, ada) < 0 < second.walk("Right", watcher, bo)

    assert first.program.interrupt().wait() == 0
    wait_until(lambda: port in procfs.tcp_ports(second.program.pid), "the second to take over")
    wait_until(lambda: lobby.info()["players"] == 1, "the host's seat to be free")
    watcher = lobby.watch()
    watcher.hear_from(second)
    assert second.walk("Left", watcher, bo) < 0


def test_with_no_flags_two_windows_meet_on_port_7400(network, display):
    host = network.host()
    windows = [display.open(host) for _ in range(2)]
    wait_until(lambda: host.lobby().opened().info()["players"] == 2, "both to be seated")
    watcher = host.lobby().watch()
    assert windows[1].walk("Left", watcher, watcher.hear_from(windows[1])) < 0


def test_a_window_joins_a_server_that_answers_on_a_port_that_it_could_bind(network, display):
    # That is how Windows and macOS treat loopback beside a server that listens everywhere.
    host = network.host()
    server = host.server(port=7500)
    host.redirect(7400, server.port)
    watcher = server.watch()
    window = display.open(host, "--name", "Ada")
    assert window.walk("Left", watcher, watcher.see_join("Ada")) < 0
    assert procfs.tcp_ports(window.program.pid) == set()


def test_a_fifth_window_is_told_that_the_room_is_full(machine, display):
    server = machine.server()
    for _ in range(4):
        server.watch(spectate=False)
    window = display.open(machine, "--connect", server.address)
    assert window.program.expect("the room is full: (.*)\n")[1] == "4 of 4 seats are taken"


def test_offline_play_opens_no_network_socket(machine, display):
    window = display.open(machine, "--offline", "--level", "arena")
    before = window.picture()
    wait_until(lambda: window.picture() != before, "the platforms to move")
    assert procfs.internet_sockets(window.program.pid) == []


def test_the_oldest_levels_leave_a_cache_of_512_mib(machine, display, tmp_path):
    cache = tmp_path / "cache/ledgehop/levels"
    cache.mkdir(parents=True)
    old = [cache / (digit * 64) for digit in "1234"]
    for age, path in enumerate(old):
        with open(path, "wb") as sparse:
            sparse.truncate(128 << 20)
        os.utime(path, (1e9 - age, 1e9 - age))
    server = machine.server("--level", write_corridor(tmp_path))
    display.open(
        machine, "--connect", server.address, env={"XDG_CACHE_HOME": str(cache.parents[1])}
    )
    wait_until(lambda: not old[3].exists(), "the oldest file to go")
    assert set(old[:3]) < set(cache.iterdir())
