"""Running a server: signals, the console, logs and metrics."""

import contextlib
import json
import os
import re
import signal
import socket

import pytest
import zmq
from support import procfs
from support.corridor import write_corridor
from support.plain import Lobby, outcome
from support.programs import BIN, Server
from support.waiting import PATIENCE_S, wait_until

HOSTILE = 'a\x1b[2J\r\nINFO "x"\u202e\x9b\0z'


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_stops_the_server_and_a_waiting_client_is_told(machine, number):
    server = machine.server("--step-on-input")
    seat, _idle = server.join(kind=zmq.DEALER), server.join()
    seat.send("input", buttons=[])
    # This answer shows that the input has arrived, and waits for the other player.
    assert outcome(seat.ask("chat", text="ready")) == "ok"
    server.signal(number)
    assert outcome(seat.receive()) == "shutdown"
    assert server.wait() == 0


def test_bots_are_told_that_the_server_was_stopped(machine):
    server = machine.server()
    watcher, bots = server.watch(), machine.bots(server.address, "--random")
    watcher.see_move(watcher.hear("join", name="Bot 1")["client"])
    server.signal(signal.SIGTERM)
    assert server.wait() == 0
    # A bot dials the lobby again only once it has read the goodbye, or has given up on the server.
    with socket.create_server(("127.0.0.1", server.port)) as lobby:
        lobby.settimeout(PATIENCE_S)
        lobby.accept()[0].close()
    [error] = bots.interrupt().result()["errors"]
    assert "the server was stopped" in error


def test_ctrl_c_stops_bots_and_they_leave(machine):
    server = machine.server()
    watcher, bots = server.watch(), machine.bots(server.address, "--random")
    watcher.see_move(watcher.hear("join", name="Bot 1")["client"])
    assert bots.interrupt().result()["joined"] == 1
    watcher.hear("leave", name="Bot 1")
    assert not watcher.heard("drop")


def test_the_end_of_stdin_neither_stops_the_server_nor_makes_it_spin(machine):
    server = machine.server()
    assert server.console("health") == "ok"
    assert "console" in procfs.threads(server.pid)
    server.process.stdin.close()
    wait_until(lambda: "console" not in procfs.threads(server.pid), "the console's thread to end")
    assert server.join().me()


def test_the_console_runs_the_room(machine):
    server = machine.server()
    ada, bo = server.watch("Ada", spectate=False), server.watch("Bo")
    assert "kick ID" in server.console("help")
    who = [line.split() for line in server.console("who").splitlines()]
    assert who[1:] == [["1", "Ada", "ready", "leader"], ["2", "Bo", "watching", "ready"]]
    assert server.console("start") == "error: free play needs no start"
    assert server.console("dance").startswith("error: unknown command")
    assert server.console("speed 9") == "error: the speed must be from 0.25 to 4"
    for line in ["say Five minutes", "mode tag", "level geode", "computers 1", "speed 2"]:
        assert server.console(line) == "ok"
    assert (server.info()["mode"], server.info()["level"]) == ("tag", "geode")
    bo.hear("system", text="Five minutes")
    wait_until(lambda: len(bo.world["players"]) == 2, "a computer player")
    for word in ["start", "pause", "resume", "end"]:
        assert server.console(word) == "ok"
        bo.hear(word)
    assert server.console("kick Bo") == "ok"
    ada.hear("leave", name="Bo")
    assert server.console(f"ban {ada.id}") == "ok"
    assert outcome(server.lobby.try_join()) == "banned"
    assert server.console("unban") == "ok"
    assert outcome(server.lobby.try_join()) == "welcome"


def test_json_logs_are_one_object_a_line(machine):
    server = machine.server("--log-format", "json", "--verbose")
    seat = server.join(HOSTILE)
    seat.ask("dance")
    seat.ask("leave")
    assert server.interrupt().wait() == 0
    lines = [json.loads(line) for line in server.stderr.splitlines()]
    assert all({"timestamp", "level", "message"} <= set(line) for line in lines)
    ends = [line["message"].split()[-1] for line in lines if line.get("client") == seat.id]
    assert ends == ["joined", "opened", "left"]
    assert [line["code"] for line in lines if "code" in line] == ["bad_request"]
    assert lines[-1]["message"] == "stopping"


def test_hostile_text_stays_text_in_logs_and_the_console(machine):
    server = machine.server("--verbose", env={"NO_COLOR": "1"})
    watcher, seat = server.watch(), server.join(HOSTILE)
    assert watcher.hear("join")["name"] == HOSTILE
    assert outcome(server.lobby.try_join(game=HOSTILE)) == "wrong_game"
    for reply in [
        seat.ask(HOSTILE),
        seat.hold(HOSTILE),
        seat.ask("command", text=f"mode {HOSTILE}"),
    ]:
        assert outcome(reply) == "bad_request"
    assert r"a\u{1b}[2J\r\n" in server.console("who")
    assert server.interrupt().wait() == 0
    assert r"a\u{1b}[2J\r\n" in server.stderr
    assert (server.stdout + server.stderr).replace("\n", "").isprintable()
    assert all(line[:4].isdigit() for line in server.stderr.splitlines())


def test_logs_hold_no_token_password_or_chat(machine):
    server = machine.server("--verbose", "--password", "hunter2")
    seat = server.join(password="hunter2")
    seat.ask("chat", text="marmalade")
    server.lobby.try_join(password="hunter3")
    assert server.interrupt().wait() == 0
    assert "wrong_password" in server.stderr
    assert not [secret for secret in (seat.token, "hunter", "marmalade") if secret in server.stderr]


def test_metrics_count_what_happens(machine):
    server = machine.server("--metrics", 0)
    assert server.metrics()["players"] == 0
    seat, _spectator = server.join(), server.join(spectate=True)
    for _ in range(5):
        seat.ask("poll")
    seat.line.ask(type="poll", token="wrong")
    metrics = server.metrics()
    assert (metrics["players"], metrics["clients"]) == (1, 2)
    assert metrics["sent_bytes_total"] > metrics["received_bytes_total"] > 0
    assert metrics['tick_seconds_bucket{le="+Inf"}'] >= 5 and metrics["tick_seconds_sum"] > 0
    assert metrics['refusals_total{code="bad_token"}'] == 1
    assert 'round_trip_seconds{of="max"}' in metrics
    assert server.http_get("/")[0] == 404


def test_a_slow_or_endless_request_for_metrics_is_cut_short(machine):
    server = machine.server("--metrics", 0)
    address = server.metrics_address()
    with socket.create_connection(address), socket.create_connection(address) as endless:
        endless.sendall(b"x" * 8192)
        assert server.metrics()["players"] == 0


def test_a_line_of_over_4_kib_ends_the_console_and_not_the_server(machine):
    server = machine.server()
    server.process.stdin.write(b"x" * 4096)
    server.process.stdin.flush()
    server.expect("no more commands are read")
    assert server.join().me()


def be_refused_4000_times(seat):
    for _ in range(40):
        assert {outcome(seat.ask("dance")) for _ in range(100)} == {"bad_request"}
        # Refused requests do not keep the port open, which matters on a busy machine.
        assert outcome(seat.ask("poll")) == "state"


def test_a_log_that_nobody_reads_loses_lines_and_holds_up_nobody(machine, tmp_path):
    os.mkfifo(pipe := tmp_path / "log")
    unread = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
    command = ("--port", 0, "--verbose", "--step-on-input")
    redirect = ("sh", "-c", 'exec "$@" 2>"$0"', pipe, BIN / "ledgehop-server")
    seat = machine.start(*redirect, *command, kind=Server).attach(machine.sockets).join()
    be_refused_4000_times(seat)
    log = bytearray()

    def caught_up():
        seat.line.ask(type="poll", token="wrong")
        with contextlib.suppress(BlockingIOError):
            log.extend(os.read(unread, 1 << 20))
        return b"bad_token" in log

    wait_until(caught_up, "the log to be read")
    os.close(unread)
    assert 1024 < log.count(b"bad_request") < 4000


def test_a_server_stops_when_nobody_reads_its_log_or_its_output(machine, tmp_path):
    os.mkfifo(pipe := tmp_path / "log")
    unread = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
    command = ("--port", 0, "--verbose", "--step-on-input")
    redirect = ("sh", "-c", 'exec "$@" >"$0" 2>&1', pipe, BIN / "ledgehop-server")
    server = machine.start(*redirect, *command)

    def ready_line():
        with contextlib.suppress(BlockingIOError):
            return re.search(rb"listening on .+:(\d+)\n", os.read(unread, 4096))

    port = int(wait_until(ready_line, "the ready line")[1])
    seat = Lobby(machine.sockets, port).join()
    be_refused_4000_times(seat)
    assert server.interrupt().wait() == 0
    os.close(unread)


def test_a_hangup_that_was_ignored_stays_ignored(machine):
    command = ("nohup", BIN / "ledgehop-server", "--port", 0)
    server = machine.start(*command, kind=Server).attach(machine.sockets)
    watcher = server.watch()
    server.signal(signal.SIGHUP)
    watcher.pass_ticks(90)
    assert server.interrupt().wait() == 0

    command = ("env", "--default-signal=HUP", *command[1:])
    ordinary = machine.start(*command, kind=Server).attach(machine.sockets)
    ordinary.signal(signal.SIGHUP)
    assert ordinary.wait() == 0


def test_a_broken_level_is_read_once_for_each_change(machine, tmp_path):
    level = write_corridor(tmp_path)
    server = machine.server("--level", level)
    watcher, sound = server.watch(), level.read_text()
    for changes in [1, 2]:
        level.write_text(sound[: 40 + changes])
        server.expect(rf"(?s)(not reloaded.*){{{changes}}}")
        watcher.pass_ticks(60)
        assert server.stderr.count("not reloaded") == changes
    level.write_text(sound)
    server.expect("the level was reloaded")


def test_a_plain_client_is_never_idle(machine):
    server = machine.server("--mode", "coop", "--idle-seconds", 1)
    still = server.watch(spectate=False)
    still.hear("start")
    still.pass_ticks(150)
    assert still.player(still.id)


def test_the_server_links_none_of_the_music_that_the_window_does():
    chord = b"F F2 A3 C4 F4"
    assert chord in (BIN / "ledgehop").read_bytes()
    assert chord not in (BIN / "ledgehop-server").read_bytes()
