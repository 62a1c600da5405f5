"""A seat in a live room, over the plain protocol."""

import contextlib
from typing import Any

import msgpack
import zmq

# Even a paused room answers within a second.
TIMEOUT_MS = 2500
LEAVE_TIMEOUT_MS = 500
# These errors mean that the room has closed, which is how play usually ends.
CLOSING = ("shutdown", "host_left", "ended")
# After these, the token may still get the seat back. A closed port gives no answer at all.
NO_ANSWER = "no_answer"
DROPPED = (NO_ANSWER, "bad_token")

Message = dict[str, Any]


class RoomClosed(ConnectionError):
    """The room's host has stopped it, or it no longer keeps this seat."""


class Line:
    """A connection to one port."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.socket = socket = zmq.Socket[bytes](zmq.Context.instance(), zmq.REQ)
        socket.linger = 0
        socket.rcvtimeo = socket.sndtimeo = TIMEOUT_MS
        socket.ipv6 = address.startswith("[")
        # With these, `leave` can follow a request that Ctrl-C has interrupted.
        socket.req_relaxed = socket.req_correlate = 1
        try:
            socket.connect(f"tcp://{address}")
        except zmq.ZMQError:
            socket.close()
            raise ValueError(f"address must be like '127.0.0.1:7400', not {address!r}") from None

    def exchange(self, request: Message) -> Message:
        with contextlib.suppress(zmq.Again):
            self.socket.send(msgpack.packb(request))
            return dict(msgpack.unpackb(self.socket.recv(), strict_map_key=False))
        return {"type": "error", "code": NO_ANSWER, "message": "is a server running there?"}

    def accept(self, reply: Message) -> Message:
        if reply["type"] != "error":
            return reply
        error = RoomClosed if reply["code"] in CLOSING else ConnectionError
        raise error(f"{reply['code']!r} from {self.address}: {reply['message']!r}")


class Seat:
    def __init__(self, address: str, **join: Any) -> None:
        self._join = {"type": "join", "protocol": 1, **join}
        self._lobby = Line(address)
        try:
            reply = self._lobby.exchange(self._join)
            # A fleet's front door sends a client on to one of its servers.
            if reply.get("code") == "moved":
                self._lobby.socket.close()
                self._lobby = Line(reply["address"])
                reply = self._lobby.exchange(self._join)
            self._take(self._lobby.accept(reply))
        except BaseException:
            self._lobby.socket.close()
            raise
        self.player: int = reply["player"]

    def ask(self, kind: str, **keys: Any) -> Message:
        request = {"type": kind, "token": self._token, **keys}
        reply = self._line.exchange(request)
        if reply.get("code") in DROPPED:
            welcome = self._lobby.exchange(self._join | {"token": self._token})
            if welcome["type"] != "welcome":
                raise RoomClosed
            self._line.socket.close()
            self._take(welcome)
            reply = self._line.exchange(request)
        return self._line.accept(reply)

    def leave(self) -> None:
        """Frees the seat, which the server would otherwise keep for a while."""
        with self._lobby.socket, self._line.socket:
            self._line.socket.rcvtimeo = LEAVE_TIMEOUT_MS
            self._line.exchange({"type": "leave", "token": self._token})

    def _take(self, welcome: Message) -> None:
        self._token = welcome["token"]
        self._line = Line(f"{self._lobby.address.rpartition(':')[0]}:{welcome['port']}")
