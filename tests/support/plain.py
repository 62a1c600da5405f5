"""A client of the plain protocol, written from docs/protocol.md."""

import contextlib
import socket
import threading
import time

import msgpack
import zmq

from .waiting import PATIENCE_S, wait_until

HOUR_MS = 3_600_000


class Sockets:
    """Opens connections from one network namespace, which `entered` switches to."""

    def __init__(self, entered=contextlib.nullcontext):
        self.entered, self.context, self.opened = entered, zmq.Context(), []

    def line(self, port, ip="127.0.0.1", kind=zmq.REQ):
        # ZeroMQ's I/O thread starts with the first socket, and stays in that namespace.
        with self.entered():
            zmq_socket = self.context.socket(kind)
        zmq_socket.linger, zmq_socket.ipv6 = 0, ":" in ip
        # It must not dial a closed port, which may be another program's next. With -1 for "never",
        # ZeroMQ would also discard the last reply.
        zmq_socket.reconnect_ivl = HOUR_MS
        zmq_socket.connect(f"tcp://[{ip}]:{port}" if ":" in ip else f"tcp://{ip}:{port}")
        return self.own(Line(zmq_socket))

    def tcp(self, port, ip="127.0.0.1", source=None):
        with self.entered():
            return self.own(socket.create_connection((ip, port), PATIENCE_S, source))

    def udp(self):
        with self.entered():
            return self.own(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))

    def own(self, closable):
        self.opened.append(closable)
        return closable

    def close(self):
        for closable in reversed(self.opened):
            closable.close()
        self.context.term()


class Line:
    """One REQ or DEALER socket."""

    def __init__(self, zmq_socket):
        self.socket = zmq_socket

    def send(self, **request):
        self.socket.send(msgpack.packb(request))

    def receive(self):
        assert self.socket.poll(PATIENCE_S * 1000), "no reply came"
        return msgpack.unpackb(self.socket.recv(), strict_map_key=False)

    def ask(self, **request):
        self.send(**request)
        return self.receive()

    def ask_raw(self, *parts):
        self.socket.send_multipart(parts)
        return self.receive()

    def close(self):
        self.socket.close()


def outcome(reply):
    """An error's code, or any other reply's type."""
    return reply["code"] if reply["type"] == "error" else reply["type"]


def stage(world):
    return world["round"] and world["round"]["stage"]


def player(world, player_id):
    return next((one for one in world["players"] if one["id"] == player_id), None)


class Lobby:
    def __init__(self, sockets, port, ip="127.0.0.1"):
        self.sockets, self.port, self.ip = sockets, port, ip

    def ask(self, **request):
        with contextlib.closing(self.sockets.line(self.port, self.ip)) as line:
            return line.ask(**request)

    def is_open(self):
        with contextlib.suppress(ConnectionRefusedError), self.sockets.tcp(self.port, self.ip):
            return True
        return False

    def opened(self):
        wait_until(self.is_open, f"a lobby on port {self.port}")
        return self

    def info(self):
        return self.ask(type="info")

    def try_create(self, **fields):
        return self.ask(type="create", protocol=1, **fields)

    def create(self, **fields):
        """Makes a room, and returns its code."""
        reply = self.try_create(**fields)
        assert reply["type"] == "room", reply
        return reply["code"]

    def rooms(self):
        return self.ask(type="rooms")["rooms"]

    def try_join(self, name="Plain", **fields):
        return self.ask(**{"type": "join", "protocol": 1, "name": name} | fields)

    def join(self, name="Plain", kind=zmq.REQ, **fields):
        welcome = self.try_join(name, **fields)
        assert welcome["type"] == "welcome", welcome
        return Seat(welcome, self.sockets.line(welcome["port"], self.ip, kind))

    def watch(self, name="Watcher", spectate=True, **fields):
        return self.sockets.own(Watcher(self.join(name, spectate=spectate, **fields)))


class Seat:
    """A welcomed client on its dedicated port. It keeps every event that it is sent."""

    def __init__(self, welcome, line):
        self.welcome, self.line, self.events = welcome, line, []
        self.id, self.port, self.token = welcome["client"], welcome["port"], welcome["token"]
        self.code = welcome.get("code")

    def send(self, kind, **fields):
        self.line.send(type=kind, token=self.token, **fields)

    def receive(self):
        reply = self.line.receive()
        self.events += reply.get("events", [])
        return reply

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.receive()

    def hold(self, *buttons, **fields):
        return self.ask("input", buttons=buttons, **fields)

    def command(self, text):
        return outcome(self.ask("command", text=text))

    def me(self):
        return player(self.ask("poll")["world"], self.welcome["player"])

    def heard(self, kind, **fields):
        """The events so far of this type and with these fields."""
        wanted = {"type": kind, **fields}.items()
        return [event for event in self.events if wanted <= event.items()]

    def hear(self, kind, **fields):
        """Polls until such an event has come."""

        def has_come():
            assert outcome(self.ask("poll")) == "state"
            return self.heard(kind, **fields)

        return wait_until(has_come, f"the event {kind} {fields}")[-1]


class Watcher:
    """A client that polls on a thread of its own, so that it stays while a test is busy."""

    def __init__(self, seat):
        self.seat, self.heard, self.id = seat, seat.heard, seat.id
        self.state, self.trail, self.polls = seat.ask("poll"), None, 0
        self.closed = threading.Event()
        self.thread = threading.Thread(target=self._follow)
        self.thread.start()

    def _follow(self):
        while not self.closed.is_set():
            self.seat.send("poll")
            while not self.seat.line.socket.poll(50):
                if self.closed.is_set():
                    return
            if outcome(reply := self.seat.receive()) != "state":
                return
            self.state = reply
            self.polls += 1
            if (trail := self.trail) is not None:
                trail.append(reply["world"])
            time.sleep(0.02)

    @property
    def world(self):
        return self.state["world"]

    def player(self, player_id):
        return player(self.world, player_id)

    @contextlib.contextmanager
    def recording(self):
        """Collects every world that it sees."""
        self.trail = [self.world]
        yield self.trail
        self.trail = None

    def hear(self, kind, seconds=PATIENCE_S, **fields):
        what = f"the event {kind} {fields}"
        return wait_until(lambda: self.heard(kind, **fields), what, seconds)[-1]

    def hear_from(self, window):
        """Waits until a window's chat gets through, and returns its id."""
        text, deadline = f"window {window.id}", time.monotonic() + PATIENCE_S
        before = len(self.heard("chat", text=text))
        while not (heard := self.heard("chat", text=text)[before:]):
            assert time.monotonic() < deadline, "the window's chat never came"
            window.say(text)
            self.pass_ticks(30)
        return heard[0]["from"]

    def catch_up(self):
        """Waits until it knows all that has happened so far, which it may otherwise be behind."""
        # The next answer may be to a poll that was sent already.
        polls = self.polls + 2
        wait_until(lambda: self.polls >= polls, "the watcher to catch up")

    def pass_ticks(self, ticks):
        target = self.state["tick"] + ticks
        wait_until(lambda: self.state["tick"] >= target, f"{ticks} ticks")

    def see_move(self, player_id):
        """Waits until the player has gone a tile sideways from where it is now."""
        start = wait_until(lambda: self.player(player_id), f"player {player_id}")["x"]
        wait_until(lambda: abs(self.player(player_id)["x"] - start) > 1, f"{player_id} to move")

    def see_rest(self, player_id):
        """Waits until the player stands still, and returns it."""

        def resting():
            one = self.player(player_id)
            return one and one["grounded"] and one["vx"] == 0 and one

        return wait_until(resting, f"{player_id} to stand still")

    def see_join(self, name):
        """Waits until a newcomer stands in the level, and returns its id."""
        return self.see_rest(self.hear("join", name=name)["client"])["id"]

    def close(self):
        self.closed.set()
        self.thread.join()


def unused_codes():
    """Room codes that differ from each other, and almost surely from any that a server has made."""
    return (f"BBBB{first}{second}" for first in "BCDFGHJK" for second in "BCDFGHJK")
