"""The packets that cross an interface, by way of tcpdump."""

import re
import struct
from typing import NamedTuple

FILE_HEAD_BYTES, RECORD_HEAD_BYTES, ETHERNET_BYTES = 24, 16, 14
IPV4, UDP = b"\x08\x00", 17


class Datagram(NamedTuple):
    source: tuple
    destination: tuple
    payload: bytes


class Capture:
    def __init__(self, machine, interface):
        at_once = ("--immediate-mode", "--packet-buffered")
        self.tcpdump = machine.start("tcpdump", "-i", interface, "-n", *at_once, "-w", "-")
        self.tcpdump.expect("listening on")

    def bytes(self):
        return (self.tcpdump.folder / "stdout").read_bytes()

    def tokens(self):
        """Whatever has the look of a seat's token."""
        return re.findall(rb"[0-9a-f]{32}", self.bytes())

    def _frames(self):
        data, at = self.bytes(), FILE_HEAD_BYTES
        while (start := at + RECORD_HEAD_BYTES) <= len(data):
            at = start + struct.unpack_from("I", data, at + 8)[0]
            if at <= len(data):
                yield data[start:at]

    def datagrams(self):
        """The UDP over IPv4 so far."""
        found = []
        for frame in self._frames():
            ip = frame[ETHERNET_BYTES:]
            if frame[12:14] == IPV4 and ip[9] == UDP:
                udp = ip[(ip[0] & 15) * 4 :]
                *ports, length = struct.unpack_from("!HHH", udp)
                addresses = [".".join(map(str, ip[at : at + 4])) for at in (12, 16)]
                found.append(Datagram(*zip(addresses, ports, strict=True), udp[8:length]))
        return found
