"""Measurements of a real server on loopback. They read /proc, so they need Linux."""

import contextlib
import enum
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
# A party's first vote takes up to 12 s.
PARTY_WARM_UP_S = 25
# Web clients are never trusted as local, so they are held to the rate of joins from one address.
WEB_JOINS_PER_S = 4


class Failed(Exception):
    """A run went wrong, so its figures would mean nothing."""


class Load(enum.StrEnum):
    """Who is in each of many rooms."""

    WINDOWS = "windows"
    WEBRTC = "webrtc"
    WEBSOCKET = "websocket"
    PARTY = "party"

    @property
    def is_web(self) -> bool:
        return self in (Load.WEBRTC, Load.WEBSOCKET)

    @property
    def lane(self) -> str:
        """The metric that counts its clients, once they have settled."""
        transport = "web" if self.is_web else "zeromq"
        lane = "reliable" if self is Load.WEBSOCKET else "datagram"
        return f'lanes{{lane="{lane}",transport="{transport}"}}'


@dataclass(frozen=True)
class Setup:
    programs: Path
    seconds: float
    server_flags: Sequence[str]


@dataclass(frozen=True)
class Crowd:
    """The bots. Each of `groups` has the flags of one `ledgehop bots`."""

    load: Load
    bots_in_group: int
    groups: Sequence[Sequence[str]]

    @property
    def bots(self) -> int:
        return self.bots_in_group * len(self.groups)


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
    web_link: str | None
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
        return {name: float(value) for name, value in re.findall(r"(?m)^ledgehop_(\S+) (.+)", page)}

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
            lines = iter(process.stdout or [])
            ready, ready_s = next(lines, ""), time.monotonic() - started
            if not ready.startswith("listening on "):
                raise Failed(f"the server did not start: {log.read_text().strip()}")
            web_link = next(lines).split()[-1] if "--web" in flags else None
            yield Server(process.pid, int(ready.rsplit(":", 1)[1]), web_link, ready_s, log)


@contextlib.contextmanager
def loaded(setup: Setup, server: Server, crowd: Crowd) -> Iterator[list[dict[str, Any]]]:
    """Keeps the bots playing. What it yields holds their reports once it has ended."""
    reports: list[dict[str, Any]] = []
    address = server.web_link or f"127.0.0.1:{server.port}"
    command = [setup.programs / "ledgehop", "bots", "--connect", address, "--seconds", 1e6]
    command += ["--count", crowd.bots_in_group, "--random", "--no-predict", "--json"]
    command += ["--link", "udp=off"] if crowd.load is Load.WEBSOCKET else []
    with contextlib.ExitStack() as stack:
        groups = []
        for flags in crowd.groups:
            groups.append(stack.enter_context(running(*command, *flags)))
            time.sleep(crowd.bots_in_group / WEB_JOINS_PER_S if crowd.load.is_web else 0)
        deadline = time.monotonic() + PATIENCE_S
        while (settled := server.metrics().get(crowd.load.lane, 0)) < crowd.bots:
            if time.monotonic() > deadline or any(it.poll() is not None for it in groups):
                raise Failed(f"only {settled:.0f} of {crowd.bots} bots are in {crowd.load.lane}")
            time.sleep(0.1)
        yield reports
        for bots in groups:
            bots.send_signal(signal.SIGINT)
        for bots in groups:
            reports.append(json.loads(bots.communicate(timeout=PATIENCE_S)[0].splitlines()[-1]))
    for report in reports:
        if report["joined"] != crowd.bots_in_group or report["disconnects"] or report["desyncs"]:
            raise Failed(f"{crowd.bots} bots did not all play throughout: {report}")


def cost(setup: Setup, players: int) -> Cost:
    """What one room of that many players costs."""
    flags = ("--level", "arena", "--metrics", 0, "--max-players", max(players, 1))
    with serving(setup, *flags) as server:
        return cost_of(setup, server, Crowd(Load.WINDOWS, players, [[]] if players else []), 1)


def rooms_cost(setup: Setup, rooms: int, load: Load) -> Cost:
    """What that many full rooms cost together."""
    flags: list[object] = ["--metrics", 0, "--rooms", rooms]
    flags += ["--mode", "party", "--computers", 3] if load is Load.PARTY else ["--level", "arena"]
    with tempfile.TemporaryDirectory() as page:
        if load.is_web:
            Path(page, "index.html").touch()
            flags += ["--web", 0, "--web-root", page, "--clients-per-address", 1024]
        with serving(setup, *flags) as server:
            if load is Load.WINDOWS:
                return cost_of(setup, server, Crowd(load, rooms * ROOM_SEATS, [[]]), rooms)
            groups = [["--code", code] for code in make_rooms(server, rooms)]
            crowd = Crowd(load, 1 if load is Load.PARTY else ROOM_SEATS, groups)
            return cost_of(setup, server, crowd, rooms)


def make_rooms(server: Server, count: int) -> list[str]:
    with zmq.Context() as context, connect(context, server.port) as lobby:
        return [ask(lobby, type="create", protocol=1)["code"] for _ in range(count)]


def cost_of(setup: Setup, server: Server, crowd: Crowd, rooms: int) -> Cost:
    with loaded(setup, server, crowd) as reports:
        time.sleep(min(PARTY_WARM_UP_S if crowd.load is Load.PARTY else WARM_UP_S, setup.seconds))
        before, started, cpu_before_ms = server.metrics(), time.monotonic(), server.cpu_ms()
        time.sleep(setup.seconds)
        cpu_ms, memory_mb = server.cpu_ms() - cpu_before_ms, server.memory_mb()
        after, seconds = server.metrics(), time.monotonic() - started
    rates = {name: (after[name] - before.get(name, 0)) / seconds for name in after}
    return Cost(
        players=crowd.bots,
        bytes_down=rates["sent_bytes_total"] / max(crowd.bots, 1),
        bytes_up=rates["received_bytes_total"] / max(crowd.bots, 1),
        cpu_ms=cpu_ms / seconds,
        memory_mb=memory_mb,
        ticks=rates["tick_seconds_count"] / rooms,
        updates=statistics.mean([report["updates_per_s"] for report in reports] or [0.0]),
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
        with connect(context, server.port) as lobby:
            welcome = ask(lobby, type="join", protocol=1, name="Learner")
        with connect(context, welcome["port"]) as seat:
            first = tick = int(ask(seat, type="reset", token=welcome["token"])["tick"])
            started = time.monotonic()
            while (seconds := time.monotonic() - started) < setup.seconds:
                buttons = [["left"], ["right", "up"], ["right"], ["left", "up"]][tick // 24 % 4]
                tick = ask(seat, type="input", token=welcome["token"], buttons=buttons)["tick"]
    return (tick - first) / seconds / TICKS_PER_S


def connect(context: zmq.Context[zmq.Socket[bytes]], port: int) -> zmq.Socket[bytes]:
    socket = context.socket(zmq.REQ)
    socket.linger, socket.rcvtimeo = 0, PATIENCE_S * 1000
    socket.connect(f"tcp://127.0.0.1:{port}")
    return socket


def ask(socket: zmq.Socket[bytes], **request: object) -> Any:
    socket.send(msgpack.packb(request))
    reply = msgpack.unpackb(socket.recv())
    if reply["type"] == "error":
        raise Failed(reply["message"])
    return reply
