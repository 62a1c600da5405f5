"""A slow and lossy wire between two namespaces. Unlike `--link`, it is below TCP and WebRTC."""

import fcntl
import heapq
import os
import random
import select
import struct
import threading
import time

TUNSETIFF = 0x400454CA
IFF_TUN, IFF_NO_PI = 0x0001, 0x1000
NAME = "tunnel0"


def _open_end(host, address):
    with host.entered():
        end = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
        fcntl.ioctl(end, TUNSETIFF, struct.pack("16sH", NAME.encode(), IFF_TUN | IFF_NO_PI))
    host.address = address
    host.ip(f"address add {address}/24 dev {NAME}")
    host.ip(f"link set {NAME} up txqueuelen 4096")
    host.ip(f"route add default dev {NAME}")
    return end


class Tunnel:
    """Set `delay_s`, `jitter_s`, `loss` and `bits_per_s` at any time. Each holds both ways."""

    def __init__(self, home, away):
        self.delay_s, self.jitter_s, self.loss, self.bits_per_s = 0, 0, 0, 1e9
        self.ends = [_open_end(home, "198.18.99.1"), _open_end(away, "198.18.99.2")]
        self.free_at = [0, 0]
        self.in_flight = []
        self.random = random.Random(1)
        self.closed = threading.Event()
        self.thread = threading.Thread(target=self._carry)
        self.thread.start()

    def _take(self, side):
        packet = os.read(self.ends[side], 65536)
        sent_at = max(time.monotonic(), self.free_at[side]) + len(packet) * 8 / self.bits_per_s
        self.free_at[side] = sent_at
        if self.random.random() >= self.loss:
            jitter_s = self.random.uniform(-self.jitter_s, self.jitter_s)
            heapq.heappush(self.in_flight, (sent_at + self.delay_s + jitter_s, 1 - side, packet))

    def _carry(self):
        while not self.closed.is_set():
            rest_s = self.in_flight[0][0] - time.monotonic() if self.in_flight else 0.05
            for end in select.select(self.ends, [], [], max(rest_s, 0))[0]:
                self._take(self.ends.index(end))
            while self.in_flight and self.in_flight[0][0] <= time.monotonic():
                _, side, packet = heapq.heappop(self.in_flight)
                os.write(self.ends[side], packet)

    def close(self):
        self.closed.set()
        self.thread.join()
        for end in self.ends:
            os.close(end)
