"""Measures the page over a slow and lossy wire, as root: `python tests/measure_web.py`.

It is a benchmark, and is here because it is made of the tests' machines and browsers.
"""

import contextlib
import random
import statistics
import tempfile
import time
from pathlib import Path

from support.browser import Browsers
from support.display import Display
from support.network import Network
from support.tunnel import Tunnel

LOADS, PLAY_S = 5, 60
PAGE_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp"]
WINDOW_KEYS = ["Left", "Right", "Up"]


class Wire:
    """A server, and a machine at the other end of a tunnel."""

    def __init__(self, network):
        self.home, self.away = network.host(), network.host()
        self.tunnel = network.enter_context(contextlib.closing(Tunnel(self.home, self.away)))
        flags = ("--bind", "0.0.0.0", "--web", 8080, "--level", "arena")
        self.server = self.home.server(*flags, port=7400)
        self.link = f"http://{self.home.address}:8080/"

    def turn_bad(self):
        self.tunnel.delay_s, self.tunnel.jitter_s, self.tunnel.loss = 0.075, 0.015, 0.05


def seconds_to_moving(network, browsers):
    wire = Wire(network)
    wire.tunnel.bits_per_s, wire.tunnel.delay_s = 20e6, 0.015
    watcher = wire.server.watch()
    page = browsers.open(wire.away, "about:blank")
    started = time.monotonic()
    page.tab.goto(wire.link, wait_until="commit")
    while not any(one["vx"] for one in watcher.world["players"]):
        page.tab.keyboard.press("ArrowRight", delay=50)
    taken = time.monotonic() - started
    page.tab.close()
    return taken


def play_at_random(press, release, keys):
    chance, until = random.Random(1), time.monotonic() + PLAY_S - 5
    while time.monotonic() < until:
        held = [chance.choice(keys[:2]), *keys[2 : chance.choice([2, 3])]]
        for key in held:
            press(key)
        time.sleep(chance.uniform(0.3, 0.5))
        for key in held:
            release(key)


def play_in_page(network, browsers, has_udp):
    wire = Wire(network)
    if not has_udp:
        wire.home.drop("meta l4proto udp")
    wire.tunnel.delay_s = 0.075
    page = browsers.open(wire.away, f"{wire.link}?quit-after={PLAY_S}").loaded()
    wire.turn_bad()
    play_at_random(page.tab.keyboard.down, page.tab.keyboard.up, PAGE_KEYS)
    report = page.report()
    page.tab.close()
    return report


def play_in_window(network):
    wire = Wire(network)
    wire.turn_bad()
    with contextlib.closing(Display(wire.home)) as display:
        window = display.open(wire.away, "--connect", wire.home.address, "--quit-after", PLAY_S)
        play_at_random(window.press, window.release, WINDOW_KEYS)
        return window.program.result()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.redirect_stdout(None),
        Network(Path(folder)) as network,
        contextlib.closing(Browsers()) as browsers,
    ):
        loads = [seconds_to_moving(network, browsers) for _ in range(LOADS)]
        reports = {
            "Page, WebRTC": play_in_page(network, browsers, has_udp=True),
            "Window, UDP": play_in_window(network),
            "Page, UDP blocked": play_in_page(network, browsers, has_udp=False),
        }
    print(f"From link to moving: {statistics.median(loads):.1f} s, at worst {max(loads):.1f} s")
    for name, report in reports.items():
        print(name, report)


if __name__ == "__main__":
    main()
