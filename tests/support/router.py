"""A home behind a NAT router that runs miniupnpd, and a friend outside it."""

import re
import sys
from pathlib import Path

from .waiting import wait_until

# miniupnpd forwards nothing from a range that is set aside for tests. No namespace leads outside.
PUBLIC = "11.0.0"
INSIDE = "192.168.1"

RULES = """
table inet filter {
    chain input { type filter hook input priority 0; iifname "wan" drop; }
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname "lan" accept; ct state established,related accept; jump miniupnpd;
    }
    chain miniupnpd { }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100;
        jump postrouting_miniupnpd; oifname "wan" masquerade;
    }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
}
"""

CONFIG = """
ext_ifname=wan
listening_ip=lan
enable_natpmp=no
enable_upnp=yes
secure_mode=yes
uuid=00000000-0000-4000-8000-000000000000
{permission} 1024-65535 {inside}.0/24 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
"""


class Router:
    def __init__(self, network, outside=PUBLIC):
        self.box, self.home, self.friend = network.host(), network.host(), network.host()
        self.address = f"{outside}.1"
        self._wire("lan", self.home, INSIDE)
        self._wire("wan", self.friend, outside)
        self.box.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self.box.run("nft", "-f", "-", text=RULES)

    def _wire(self, name, host, prefix):
        host.address = f"{prefix}.2"
        self.box.ip(f"link add {name} type veth peer name eth0 netns {host.name}")
        self.box.ip(f"address add {prefix}.1/24 broadcast + dev {name}")
        self.box.ip(f"link set {name} up")
        host.ip(f"address add {host.address}/24 broadcast + dev eth0")
        host.ip("link set eth0 up")
        host.ip(f"route add default via {prefix}.1")

    def start_upnp(self, permission="allow"):
        config = self.box.folder / "miniupnpd.conf"
        config.write_text(CONFIG.format(permission=permission, inside=INSIDE))
        self.box.start("miniupnpd", "-d", "-f", config, "-P", self.box.folder / "pid")
        wait_until(lambda: ":1900 " in self.box.run("ss", "-uln"), "miniupnpd to listen")

    def start_awkward_upnp(self):
        script = Path(__file__).with_name("awkward_router.py")
        program = self.box.start(sys.executable, script, f"{INSIDE}.1", self.address)
        program.expect("ready", "stdout")
        return program

    def forwarded(self):
        """The outside port of each rule that miniupnpd has added."""
        chain = self.box.run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        return [int(port) for port in re.findall(r"dport (\d+)", chain)]
