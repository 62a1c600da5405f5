"""ZeroMQ's wire format on a bare TCP socket, for what a ZeroMQ library would not do or show."""

import select

import msgpack

MORE, LONG, COMMAND = 1, 2, 4
GREETING = b"\xff\0\0\0\0\0\0\0\x01\x7f\x03\x01NULL".ljust(64, b"\0")
GREETING_2 = b"\xff\0\0\0\0\0\0\0\x01\x7f\x01\x05\0\0"


def frame(content, flags=0):
    if len(content) < 256:
        return bytes([flags, len(content)]) + content
    return bytes([flags | LONG]) + len(content).to_bytes(8, "big") + content


def request(**fields):
    return frame(msgpack.packb(fields))


class Wire:
    """A DEALER's connection, which the server has accepted by the time it is made."""

    def __init__(self, tcp, version=3, speaks_first=True):
        self.tcp = tcp
        if version == 2:
            tcp.sendall(GREETING_2)
            assert self._read(len(GREETING_2)) == GREETING[:11] + b"\x06\0\0"
            return
        hello = GREETING + frame(b"\x05READY\x0bSocket-Type\0\0\0\x06DEALER", COMMAND)
        if speaks_first:
            tcp.sendall(hello)
        assert self._read(len(GREETING)) == GREETING
        self._read_frame()
        if not speaks_first:
            tcp.sendall(hello)

    def _read(self, count):
        data = b""
        while len(data) < count:
            if not (piece := self.tcp.recv(count - len(data))):
                raise ConnectionResetError("the server closed the connection")
            data += piece
        return data

    def _read_frame(self):
        [flags] = self._read(1)
        return flags, self._read(int.from_bytes(self._read(8 if flags & LONG else 1), "big"))

    def receive(self):
        flags, content = self._read_frame()
        return self.receive() if flags & MORE else msgpack.unpackb(content)

    def ask(self, **fields):
        self.tcp.sendall(request(**fields))
        return self.receive()

    def is_closed(self):
        return is_closed(self.tcp)


def is_closed(tcp):
    """Whether the server has hung up. Whatever it sent is discarded."""
    try:
        while select.select([tcp], [], [], 0)[0]:
            if not tcp.recv(1 << 16):
                return True
    except ConnectionError:
        return True
    return False
