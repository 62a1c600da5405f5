"""Machines and switches in network namespaces. None has a link to this machine's own network."""

import contextlib
import ctypes
import functools
import os
import re
import subprocess
from pathlib import Path

from .capture import Capture
from .plain import Lobby, Sockets
from .programs import Machine

CLONE_NEWNET = 0x40000000
DEFAULT_PORT = 7400


def _run(*command, text=None):
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout


@functools.cache
def why_no_namespaces():
    name = f"ledgehop-{os.getpid()}-trial"
    made = subprocess.run(["ip", "netns", "add", name], capture_output=True, text=True)
    if made.returncode:
        return made.stderr.strip() or "ip netns add failed"
    _run("ip", "netns", "delete", name)
    return None


def _enter(namespace_file):
    if ctypes.CDLL(None, use_errno=True).setns(namespace_file.fileno(), CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "setns")


class Host(Machine):
    def __init__(self, name, folder):
        self.name = name
        folder.mkdir()
        _run("ip", "netns", "add", name)
        super().__init__(folder, Sockets(self.entered), ("ip", "netns", "exec", name))
        self.ip("link set lo up")
        # Or each link's own address comes a second late, and Chromium drops its requests then.
        with self.entered():
            Path("/proc/sys/net/ipv6/conf/default/accept_dad").write_text("0")

    @contextlib.contextmanager
    def entered(self):
        with open("/proc/thread-self/ns/net") as home, open(f"/run/netns/{self.name}") as there:
            _enter(there)
            try:
                yield
            finally:
                _enter(home)

    def ip(self, words):
        _run("ip", "-n", self.name, *words.split())

    def run(self, *command, text=None):
        return _run(*self.prefix, *command, text=text)

    def lobby(self, ip="127.0.0.1"):
        """The default port, which is always free in a new namespace."""
        return Lobby(self.sockets, DEFAULT_PORT, ip)

    def rooms(self):
        return self.client("servers", "--json").result()["servers"]

    def drop(self, match):
        """Drops the packets from other machines that an nftables expression matches."""
        chain = f'type filter hook input priority 0; iifname != "lo" {match} counter drop;'
        self.run("nft", "-f", "-", text=f"table inet faults {{ chain in {{ {chain} }}; }}")

    def redirect(self, port, target):
        """Has this machine's own connections to one TCP port reach another, and leaves it free."""
        chain = f"type nat hook output priority -100; tcp dport {port} redirect to :{target};"
        self.run("nft", "-f", "-", text=f"table ip detour {{ chain out {{ {chain} }}; }}")

    def dropped(self):
        return int(re.search(r"packets (\d+)", self.run("nft", "list", "ruleset"))[1])

    def heal(self):
        self.run("nft", "delete", "table", "inet", "faults")

    def datagrams_read(self):
        """How many UDP datagrams the programs here have read."""
        return int(re.search(r"(?m)^Udp: (\d+)", self.run("cat", "/proc/net/snmp"))[1])

    def close(self):
        try:
            super().close()
        finally:
            _run("ip", "netns", "delete", self.name)


class Switch:
    """A bridge, in a namespace of its own, for the addresses 198.18.N.x and 2001:db8:N::x."""

    def __init__(self, network, number):
        self.network, self.number, self.plugged = network, number, 0
        self.home = network.host()
        self.home.ip("link add bridge0 type bridge mcast_snooping 0")
        self.home.ip("link set bridge0 up")

    def plug(self, host):
        """Gives the host an interface here, and returns its IPv4 address."""
        self.plugged += 1
        port, link = f"port{self.plugged}", f"eth{self.number}"
        host.address = f"198.18.{self.number}.{self.plugged}"
        host.address6 = f"2001:db8:{self.number}::{self.plugged}"
        self.home.ip(f"link add {port} type veth peer name {link} netns {host.name}")
        self.home.ip(f"link set {port} master bridge0 up")
        host.ip(f"address add {host.address}/24 broadcast + dev {link}")
        host.ip(f"address add {host.address6}/64 dev {link} nodad")
        host.ip(f"link set {link} up")
        return host.address

    def hosts(self, count):
        hosts = [self.network.host() for _ in range(count)]
        for host in hosts:
            self.plug(host)
        return hosts

    def capture(self):
        return Capture(self.home, "bridge0")


class Network(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.made, self.switches = folder, 0, 0

    def host(self):
        self.made += 1
        host = Host(f"ledgehop-{os.getpid()}-{self.made}", self.folder / f"host-{self.made}")
        self.callback(host.close)
        return host

    def switch(self):
        self.switches += 1
        return Switch(self, self.switches)
