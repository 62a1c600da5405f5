"""A small internet: the real iroh-relay, coturn and a static site, and homes behind routers."""

import re

from .router import PUBLIC
from .waiting import wait_until
from .web import serve_statically

RELAY_PORT = 3340
RELAY_CONFIG = 'http_bind_addr = "{address}:{port}"\nenable_metrics = false\n{more}'

NAT = """
table inet nat {{
    chain input {{ type filter hook input priority 0; iifname "wan" drop; }}
    chain forward {{ type filter hook forward priority 0; {forward} }}
    chain postrouting {{
        type nat hook postrouting priority 100; oifname "wan" masquerade {ports};
    }}
}}
"""
# For each kind of home, its routers from the outside in.
ORDINARY = dict(ports="persistent", forward="")
HOMES = {
    "ordinary": [ORDINARY],
    "symmetric": [dict(ports="fully-random", forward="")],
    "double": [ORDINARY, ORDINARY],
    "no-udp": [dict(ports="persistent", forward="meta l4proto udp drop;")],
}


def can_go_direct(*kinds):
    """A router that gives each destination another port meets one that takes only known ports."""
    return set(kinds) <= {"ordinary", "double"}


class Relay:
    def __init__(self, host, port=RELAY_PORT, more=""):
        self.host, self.port, self.url = host, port, f"http://{host.address}:{port}"
        self.config = host.folder / f"relay-{port}.toml"
        self.config.write_text(RELAY_CONFIG.format(address=host.address, port=port, more=more))
        self.start()

    def start(self):
        self.program = self.host.start("iroh-relay", "--config-path", self.config)
        wait_until(lambda: f":{self.port} " in self.host.run("ss", "-tln"), "the relay to listen")

    def connections(self):
        return len(re.findall(rf"(?m)^ESTAB .*:{self.port} ", self.host.run("ss", "-tn")))


class Internet:
    def __init__(self, network):
        self.network, self.subnets, self.plugged = network, 0, 0
        self.hub = network.host()
        self.hub.ip("link add bridge0 type bridge")
        self.hub.ip("link set bridge0 up")
        self.services = self.public_machine()
        self.relay, self.stun = Relay(self.services), f"{self.services.address}:3478"
        quiet = ("--no-tls", "--no-dtls", "--no-tcp", "--no-cli", "--log-file", "stdout")
        files = ("-n", "--pidfile", "pid", "--userdb", "users")
        self.services.start(
            "turnserver", "--stun-only", "-L", self.services.address, *quiet, *files
        )
        wait_until(lambda: ":3478 " in self.services.run("ss", "-uln"), "coturn to listen")
        self.flags = ("--relay", self.relay.url, "--stun", self.stun)

    def serve(self, web_root):
        """Puts the page on a plain file server, on the relay's host."""
        self.site = serve_statically(self.services, web_root) + "/"

        return self

    def in_page(self, link, *parameters):
        """A link with the parameters that stand for `flags`, and others."""
        page, mark, fragment = link.partition("#")
        query = "&".join([f"relay={self.relay.url}", f"stun={self.stun}", "verbose", *parameters])
        return f"{page}?{query}{mark}{fragment}"

    def public_machine(self, link="eth0"):
        host = self.network.host()
        self.plugged += 1
        host.address, port = f"{PUBLIC}.{10 + self.plugged}", f"port{self.plugged}"
        self.hub.ip(f"link add {port} type veth peer name {link} netns {host.name}")
        self.hub.ip(f"link set {port} master bridge0 up")
        host.ip(f"address add {host.address}/24 dev {link}")
        host.ip(f"link set {link} up")
        return host

    def home(self, kind="ordinary"):
        """A machine behind routers."""
        host = self.public_machine("wan")
        for number, rules in enumerate(HOMES[kind], 1):
            host.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
            host.run("nft", "-f", "-", text=NAT.format(**rules))
            host = self._machine_behind(host, "eth0" if number == len(HOMES[kind]) else "wan")
        return host

    def _machine_behind(self, router, link):
        host = self.network.host()
        self.subnets += 1
        prefix = f"192.168.{self.subnets}"
        host.address = f"{prefix}.2"
        router.ip(f"link add lan type veth peer name {link} netns {host.name}")
        for machine, name, last in [(router, "lan", 1), (host, link, 2)]:
            machine.ip(f"address add {prefix}.{last}/24 dev {name}")
            machine.ip(f"link set {name} up")
        host.ip(f"route add default via {prefix}.1")
        return host
