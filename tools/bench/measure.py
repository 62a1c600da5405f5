"""Measurements of a real server on loopback. They read /proc, so they need Linux."""

import contextlib
import http.client
import json
import re
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import msgpack
import zmq

TICKS_PER_S = 60
PATIENCE_S = 60
ROOM_SEATS = 4
# Clients treat a link as lossy, and send more, until it has been clean for a while.
WARM_UP_S = 8


class Failed(Exception):
    """A run went wrong, so its figures would mean nothing."""


@dataclass(frozen=True)
class Setup:
    programs: Path
    seconds: float
    server_flags: Sequence[str]


@dataclass(frozen=True)
class Cost:
    """Rates are a second's. Bytes and updates are one client's, and ticks one room's."""

    players: int
    bytes_down: float
    bytes_up: float
    cpu_ms: float
    memory_mb: float
    ticks: float
    updates: float


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    ready_s: float
    log: Path

    def metrics(self) -> dict[str, float]:
        deadline = time.monotonic() + PATIENCE_S
        while not (port := re.search(r":(\d+)/metrics", self.log.read_text())):
            if time.monotonic() > deadline:
                raise Failed("the server did not say where its metrics are")
            time.sleep(0.01)
        connection = http.client.HTTPConnection("127.0.0.1", int(port[1]), timeout=PATIENCE_S)
        connection.request("GET", "/metrics")
        page = connection.getresponse().read().decode()
        return {name: float(value) for name, value in re.findall(r"(?m)^ledgehop_(\w+) (.+)", page)}

    def cpu_ms(self) -> float:
        """The scheduler's count, which is exact where /proc/PID/stat has steps of 10 ms."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def memory_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


@contextlib.contextmanager
def running(*command: object, stderr: IO[bytes] | None = None) -> Iterator[subprocess.Popen[str]]:
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(setup: Setup, *flags: object) -> Iterator[Server]:
    command = (setup.programs / "ledgehop-server", "--port", 0, *flags, *setup.server_flags)
    with tempfile.TemporaryDirectory() as folder, open(log := Path(folder, "log"), "wb") as stderr:
        started = time.monotonic()
        with running(*command, stderr=stderr) as process:
            ready = process.stdout.readline() if process.stdout else ""
            if not ready.startswith("listening on "):
                raise Failed(f"the server did not start: {log.read_text().strip()}")
            yield Server(process.pid, int(ready.rsplit(":", 1)[1]), time.monotonic() - started, log)


@contextlib.contextmanager
def loaded(setup: Setup, server: Server, players: int) -> Iterator[dict[str, Any]]:
    """Keeps that many bots playing. What it yields holds their report once it has ended."""
    report: dict[str, Any] = {}
    if players == 0:
        yield report
        return
    flags = ("--connect", f"127.0.0.1:{server.port}", "--count", players, "--seconds", 1e6)
    with running(
        setup.programs / "ledgehop", "bots", *flags, "--random", "--no-predict", "--json"
    ) as bots:
        deadline = time.monotonic() + PATIENCE_S
        while (seated := server.metrics()["players"]) < players:
            if time.monotonic() > deadline or bots.poll() is not None:
                raise Failed(f"only {seated:.0f} of {players} bots got a seat")
            time.sleep(0.1)
        yield report
        bots.send_signal(signal.SIGINT)
        report |= json.loads(bots.communicate(timeout=PATIENCE_S)[0].splitlines()[-1])
    if report["joined"] != players or report["disconnects"] or report["desyncs"]:
        raise Failed(f"{players} bots did not all play throughout: {report}")


def cost(setup: Setup, players: int) -> Cost:
    """What one room of that many players costs."""
    return cost_of(setup, players, 1, "--max-players", max(players, 1))


def rooms_cost(setup: Setup, rooms: int) -> Cost:
    """What that many full rooms cost together."""
    return cost_of(setup, rooms * ROOM_SEATS, rooms, "--rooms", rooms)


def cost_of(setup: Setup, players: int, rooms: int, *size_flags: object) -> Cost:
    flags = ("--level", "arena", "--metrics", 0, *size_flags)
    with serving(setup, *flags) as server, loaded(setup, server, players) as report:
        time.sleep(min(WARM_UP_S, setup.seconds))
        before, started, cpu_before_ms = server.metrics(), time.monotonic(), server.cpu_ms()
        time.sleep(setup.seconds)
        cpu_ms, memory_mb = server.cpu_ms() - cpu_before_ms, server.memory_mb()
        after, seconds = server.metrics(), time.monotonic() - started
    rates = {name: (after[name] - before[name]) / seconds for name in after}
    return Cost(
        players=players,
        bytes_down=rates["sent_bytes_total"] / max(players, 1),
        bytes_up=rates["received_bytes_total"] / max(players, 1),
        cpu_ms=cpu_ms / seconds,
        memory_mb=memory_mb,
        ticks=rates["tick_seconds_count"] / rooms,
        updates=report.get("updates_per_s", 0.0),
    )


def ready_ms(setup: Setup, starts: int = 9) -> float:
    """The median time from starting the server to its ready line."""

    def once() -> float:
        with serving(setup) as server:
            return server.ready_s * 1000

    return statistics.median(once() for _ in range(starts))


def training_speed(setup: Setup) -> float:
    """How many times faster than real time one Python client steps `--step-on-input`."""
    with serving(setup, "--level", "arena", "--step-on-input") as server, zmq.Context() as context:

        def connect(port: int) -> zmq.Socket[bytes]:
            socket: zmq.Socket[bytes] = context.socket(zmq.REQ)
            socket.linger, socket.rcvtimeo = 0, PATIENCE_S * 1000
            socket.connect(f"tcp://127.0.0.1:{port}")
            return socket

        with connect(server.port) as lobby:
            welcome = ask(lobby, type="join", protocol=1, name="Learner")
        with connect(welcome["port"]) as seat:
            first = tick = int(ask(seat, type="reset", token=welcome["token"])["tick"])
            started = time.monotonic()
            while (seconds := time.monotonic() - started) < setup.seconds:
                buttons = [["left"], ["right", "up"], ["right"], ["left", "up"]][tick // 24 % 4]
                tick = ask(seat, type="input", token=welcome["token"], buttons=buttons)["tick"]
    return (tick - first) / seconds / TICKS_PER_S


def ask(socket: zmq.Socket[bytes], **request: object) -> Any:
    socket.send(msgpack.packb(request))
    reply = msgpack.unpackb(socket.recv())
    if reply["type"] == "error":
        raise Failed(reply["message"])
    return reply
