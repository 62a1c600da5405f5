"""A seat in a live room, over the plain protocol."""

import contextlib
from typing import Any

import msgpack
import zmq

# A server drops a client after as long.
TIMEOUT_MS = 5000
LEAVE_TIMEOUT_MS = 500
# These errors mean that the room has closed, which is how play usually ends.
CLOSING = ("shutdown", "host_left", "ended")
# A fleet's front door sends a client on once.
MOST_MOVES = 3


class RoomClosed(ConnectionError):
    """The room's host has stopped it."""


class Seat:
    def __init__(self, address: str, **join: Any) -> None:
        self._token: str | None = None
        self._connect(address)
        try:
            reply = self._exchange({"type": "join", "protocol": 1, **join})
            for _ in range(MOST_MOVES):
                if reply.get("code") == "moved":
                    self._socket.close()
                    self._connect(reply["address"])
                    reply = self._exchange({"type": "join", "protocol": 1, **join})
            welcome = self._accepted(reply)
        finally:
            self._socket.close()
        self.player: int = welcome["player"]
        self._token = welcome["token"]
        self._connect(f"{self._address.rpartition(':')[0]}:{welcome['port']}")

    def ask(self, kind: str, **keys: Any) -> dict[str, Any]:
        return self._accepted(self._exchange({"type": kind, "token": self._token, **keys}))

    def leave(self) -> None:
        """Frees the seat, which the server would otherwise keep for a while."""
        self._socket.rcvtimeo = LEAVE_TIMEOUT_MS
        with self._socket, contextlib.suppress(ConnectionError):
            self.ask("leave")

    def _connect(self, address: str) -> None:
        self._address = address
        socket = self._socket = zmq.Socket[bytes](zmq.Context.instance(), zmq.REQ)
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

    def _exchange(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            self._socket.send(msgpack.packb(request))
            reply: dict[str, Any] = msgpack.unpackb(self._socket.recv(), strict_map_key=False)
        except zmq.Again:
            raise ConnectionError(f"no answer from {self._address}") from None
        return reply

    def _accepted(self, reply: dict[str, Any]) -> dict[str, Any]:
        if reply["type"] != "error":
            return reply
        error = RoomClosed if reply["code"] in CLOSING else ConnectionError
        raise error(f"{self._address} answered {reply['code']!r}: {reply['message']!r}")
