"""Measures invites through the real relay, as root: `python tests/measure_invites.py [PART...]`.

The parts are `direct`, `load` and `hidden`. It is a benchmark, and is here because it is made of
the tests' machines and browsers.
"""

import contextlib
import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support.browser import Browsers
from support.display import Display
from support.friends import ENDS, Friends
from support.internet import Internet
from support.network import Network
from support.programs import BIN
from support.tunnel import Tunnel
from support.waiting import wait_until
from websockets.sync.client import connect

RUNS, HIDDEN_S = 5, 300


def seconds_to_direct(friends):
    """From being let in over the relay, for windows and pages behind ordinary routers."""
    times = {}
    for host_end, guest_end in itertools.product(ENDS, ENDS):
        host = friends.host(host_end, friends.internet.home())
        home = friends.internet.home()
        for _ in range(RUNS):
            guest = friends.join(guest_end, home, host.link(), "Bo", "spectate")
            started = time.monotonic()
            wait_until(guest.is_direct, "a direct path")
            times.setdefault(f"{host_end} and {guest_end}", []).append(time.monotonic() - started)
            guest.close()
        host.close()
    return {pair: round(max(taken), 2) for pair, taken in times.items()}


def seconds_to_moving(friends):
    """The guest has 20 Mbit/s and a 30 ms round trip to the site and the relay."""
    internet, times = friends.internet, []
    router, away = internet.public_machine(), internet.network.host()
    router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
    internet.services.ip(f"route add default via {router.address}")
    # Unlike the tests' plain file server, this one sends the page compressed, as real sites do.
    internet.services.server("--web", "0.0.0.0:8080").web_port()
    page = f"http://{internet.services.address}:8080/"
    with contextlib.closing(Tunnel(router, away)) as tunnel:
        tunnel.bits_per_s, tunnel.delay_s = 20e6, 0.015
        for _ in range(RUNS):
            flags = ("--invite", "internet", "--level", "arena", "--page", page, *internet.flags)
            server = internet.home().server(*flags)
            link, watcher = server.expect(r"invite (\S+)\n", "stdout")[1], server.watch()
            tab = friends.browsers.open(away, "about:blank").tab
            started = time.monotonic()
            tab.goto(internet.in_page(link), wait_until="commit")
            while not any(one["vx"] for one in watcher.world["players"]):
                tab.keyboard.press("ArrowRight", delay=50)
            times.append(time.monotonic() - started)
            tab.close()
            watcher.close()
            server.kill()
    return dict(median=round(statistics.median(times), 1), worst=round(max(times), 1))


def is_hidden(home):
    tabs = json.loads(home.run("curl", "--silent", "--noproxy", "*", "http://127.0.0.1:9222/json"))
    [url] = [tab["webSocketDebuggerUrl"] for tab in tabs if "host" in tab["url"]]
    with connect(url, sock=home.sockets.tcp(9222, "127.0.0.1"), proxy=None) as tab:
        ask = dict(id=1, method="Runtime.evaluate", params=dict(expression="document.hidden"))
        tab.send(json.dumps(ask))
        return json.loads(tab.recv())["result"]["result"]["value"]


def hidden_tab(friends):
    """A test driver keeps every tab in sight, so this is a Chromium with a window and no driver."""
    internet = friends.internet
    home, env = internet.home(), {"DISPLAY": friends.display.name}
    flags = (
        "--no-sandbox",
        "--no-first-run",
        "--enable-unsafe-swiftshader",
        "--window-size=500,400",
    )
    logging = ("--enable-logging=stderr", "--remote-debugging-port=9222")
    chromium = ("chromium", *flags, *logging, f"--user-data-dir={home.folder / 'profile'}")
    page = internet.in_page(internet.site, "host", "level=arena", "computers=2")
    link = home.start(*chromium, page, env=env).expect(r'"invite ([^"]+)"')[1]
    home.start(*chromium, "about:blank", env=env)
    wait_until(lambda: is_hidden(home), "the tab to be hidden")
    # A browser spares a tab that has a WebRTC connection, so the guest stays on the relay.
    bots = internet.home().bots(link, *internet.flags, "--relay-only", seconds=HIDDEN_S)
    report = bots.result(HIDDEN_S + 30)
    assert is_hidden(home)
    return {key: report[key] for key in ["updates_per_s", "starved_share", "disconnects"]}


PARTS = dict(direct=seconds_to_direct, load=seconds_to_moving, hidden=hidden_tab)


def main():
    for name in sys.argv[1:] or PARTS:
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.redirect_stdout(None),
            Network(Path(folder)) as network,
            contextlib.closing(Display(network.host())) as display,
            contextlib.closing(Browsers()) as browsers,
        ):
            internet = Internet(network).serve(BIN.parent / "web")
            result = PARTS[name](Friends(internet, display, browsers))
        print(name, result)


if __name__ == "__main__":
    main()
