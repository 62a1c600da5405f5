"""Real Chromium on one of the tests' machines, and the game's page in it."""

import json
import shlex
import shutil

from PIL import Image
from playwright.sync_api import sync_playwright

from .waiting import PATIENCE_S, wait_until
from .widgets import WidgetReader

FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update"]
# The processor does the drawing here, so small screens leave it time for the rest.
DESKTOP = dict(viewport=dict(width=480, height=270))
PHONE = dict(viewport=dict(width=360, height=640), has_touch=True, is_mobile=True)

# Ten frames a second, which leaves a page time for its messages while software draws it.
FEW_FRAMES = "requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 100);"
# Runs before the page's own scripts, and notes what they do with the browser.
SPY = """
window.spy = { lines: [], peers: [], speakers: [], sounds: 0 };
const log = console.log;
console.log = (line) => { spy.lines.push(String(line)); log(line); };
for (const [name, list] of [["RTCPeerConnection", spy.peers], ["AudioContext", spy.speakers]]) {
  window[name] = class extends window[name] {
    constructor(...given) { super(...given); list.push(this); }
  };
}
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { spy.sounds += 1; start.call(this); };
"""

CHANNEL_MESSAGES = """async () => {
  const stats = await spy.peers.at(-1)?.getStats();
  const channel = [...(stats?.values() ?? [])].find(
    (entry) => entry.type === "data-channel" && entry.label === "updates");
  return channel?.messagesReceived ?? 0;
}"""

# Headless tabs are never hidden, so this does to the page what hiding does.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  const state = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
  spy.askForFrame ??= window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = hidden ? (frame) => { spy.frame = frame; } : spy.askForFrame;
  if (!hidden) requestAnimationFrame(spy.frame);
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Browsers:
    def __init__(self):
        self.playwright = sync_playwright().start()
        self.running, self.pages = {}, []

    def _on(self, machine):
        if machine not in self.running:
            launcher = machine.folder / "chromium"
            command = shlex.join([*machine.prefix, shutil.which("chromium")])
            launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            launcher.chmod(0o755)
            launch = self.playwright.chromium.launch
            self.running[machine] = launch(executable_path=launcher, args=FLAGS)
        return self.running[machine]

    def open(self, machine, link, device=DESKTOP, script="", **options):
        """A page in a profile of its own."""
        context = self._on(machine).new_context(**device | options)
        context.set_default_timeout(PATIENCE_S * 1000)
        context.add_init_script(SPY + script)
        self.pages.append(Page(context.new_page(), machine.folder))
        self.pages[-1].tab.goto(link, wait_until="commit")
        return self.pages[-1]

    def close(self):
        for browser in self.running.values():
            browser.close()
        self.playwright.stop()
        for page in self.pages:
            # pytest shows this only for a test that fails.
            print(*page.console[-20:], sep="\n")
        assert not [error for page in self.pages for error in page.errors]


class Page(WidgetReader):
    DOWN, ENTER = "ArrowDown", "Enter"

    def __init__(self, tab, folder):
        self.tab, self.folder, self.console, self.errors = tab, folder, [], []
        self.devtools = tab.context.new_cdp_session(tab)
        self.ask = tab.evaluate
        tab.on("console", lambda message: self.console.append(message.text))
        tab.on("pageerror", self.errors.append)

    def log(self):
        return "\n".join(self.ask("spy.lines")) + "\n"

    def loaded(self):
        self.tab.wait_for_selector("#notice", state="attached")
        self.tab.wait_for_selector("#notice", state="hidden")
        return self

    def frames(self, count=3):
        for _ in range(count):
            self.ask("new Promise(requestAnimationFrame)")

    def tap(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
            self.frames()

    def say(self, text):
        self.tap("Enter")
        self.tab.keyboard.type(text)
        self.tap("Enter")

    def touch(self, *points):
        """Puts fingers on exactly these points, or with none lifts them all."""
        fingers = [dict(x=x, y=y, id=number) for number, (x, y) in enumerate(points)]
        kind = "touchStart" if points else "touchEnd"
        self.devtools.send("Input.dispatchTouchEvent", dict(type=kind, touchPoints=fingers))

    def poke(self, x, y):
        self.touch((x, y))
        self.touch()
        self.frames()

    def drag(self, start, end):
        self.touch(start)
        for share in [0.5, 1]:
            self.touch([a + share * (b - a) for a, b in zip(start, end, strict=True)])
            self.frames(2)
        self.touch()
        self.frames()

    def poke_on(self, *labels):
        """Taps each widget in turn, after dragging it into view."""
        for label in labels:
            for _ in range(20):
                if (wanted := self.widget(label))["area"]:
                    break
                rows = self.widgets()
                shown = next(at for at, row in enumerate(rows) if row["area"])
                x, y = (length / 2 for length in self.tab.viewport_size.values())
                self.drag((x, y), (x, y + (100 if rows.index(wanted) < shown else -100)))
            self.poke(*self.middle_of(label))

    def walk(self, key, watcher, player_id):
        """Holds a key until the watcher has seen the player move, and then stop."""
        start = watcher.see_rest(player_id)["x"]
        self.tab.keyboard.down(key)
        watcher.see_move(player_id)
        self.tab.keyboard.up(key)
        return watcher.see_rest(player_id)["x"] - start

    def set_hidden(self, hidden):
        self.ask(SET_HIDDEN, hidden)

    def expect(self, text, seconds=PATIENCE_S):
        """Waits until the game has logged a line with this text in it, and returns the line."""

        def logged():
            return [line for line in self.ask("spy.lines") if text in line]

        return wait_until(logged, f"{text!r} in the console", seconds)[0]

    def report(self, seconds=PATIENCE_S):
        """The object that `?quit-after=` prints."""
        return json.loads(self.expect('"desyncs"', seconds))

    def channel_messages(self):
        """How many messages the browser has counted on the data channel that carries updates."""
        return self.ask(CHANNEL_MESSAGES)

    def picture(self):
        path = self.folder / "page.png"
        self.tab.screenshot(path=path)
        return Image.open(path).convert("RGB")
