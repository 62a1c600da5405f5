"""Real windows on a virtual display, and their keyboards."""

import os
import subprocess
from contextlib import contextmanager
from functools import partial

from PIL import ImageGrab

from .waiting import PATIENCE_S, wait_until
from .widgets import WidgetReader

ALARM = (0xFF, 0x7A, 0x7A)
LEFT_BUTTON, RIGHT_BUTTON = 1, 3


class Display:
    def __init__(self, machine):
        screen = ("-screen", 0, "1280x720x24")
        self.server = machine.start(
            "Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", *screen
        )
        self.name = ":" + self.server.expect(r"(\d+)\n", "stdout")[1]

    def xdotool(self, *words, check=True):
        command, env = ["xdotool", *map(str, words)], os.environ | {"DISPLAY": self.name}
        done = subprocess.run(
            command, env=env, check=check, capture_output=True, text=True, timeout=PATIENCE_S
        )
        return done.stdout

    def _windows(self, title):
        return set(
            self.xdotool("search", "--onlyvisible", "--name", f"^{title}$", check=False).split()
        )

    def open(self, machine, *flags, env=None, example=None, **options):
        title = example.name.title() if example else "Ledgehop"
        before = self._windows(title)
        start = partial(machine.start, example) if example else machine.client
        program = start(*flags, env={"DISPLAY": self.name} | (env or {}), **options)

        def opened():
            assert program.running, "the window's program has exited"
            return self._windows(title) - before

        [window_id] = wait_until(opened, "a window")
        window = Window(self, program, window_id)
        # The processor does the drawing here, so small windows leave it time for the rest.
        window.resize(426, 240)
        return window

    def close(self):
        # Unlike a kill, this lets Xvfb remove its socket.
        self.server.interrupt().wait()


class Window(WidgetReader):
    DOWN, ENTER = "Down", "Return"

    def __init__(self, display, program, window_id):
        self.display, self.program, self.id = display, program, window_id

    def log(self):
        return self.program.stdout + self.program.stderr

    def _send(self, action, *words):
        self.display.xdotool(action, "--window", self.id, *words)

    def resize(self, width, height):
        self.display.xdotool("windowsize", self.id, width, height)

    def press(self, key):
        self._send("keydown", key)

    def release(self, key):
        self._send("keyup", key)

    def tap(self, *keys):
        self._send("key", *keys)

    def point(self, x, y):
        """The mouse is the display's, so the window must be on top there."""
        self._send("mousemove", x, y)

    def click(self, x, y, button=LEFT_BUTTON):
        self.point(x, y)
        self.display.xdotool("click", button)

    @contextmanager
    def holding_mouse(self):
        self.display.xdotool("mousedown", LEFT_BUTTON)
        yield
        self.display.xdotool("mouseup", LEFT_BUTTON)

    def type(self, text):
        self._send("type", text)

    def say(self, text):
        self.tap("Return")
        self.type(text)
        self.tap("Return")

    def walk(self, key, watcher, player_id):
        """Holds a key until the watcher has seen the player move, and then stop."""
        start = watcher.see_rest(player_id)["x"]
        self.press(key)
        wait_until(lambda: abs(watcher.player(player_id)["x"] - start) > 1, f"{key} to count")
        self.release(key)
        return watcher.see_rest(player_id)["x"] - start

    def area(self):
        """Its left, top, right and bottom on the screen."""
        shape = self.display.xdotool("getwindowgeometry", "--shell", self.id)
        at = {key: int(value) for key, value in (line.split("=") for line in shape.split())}
        return at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]

    def picture(self):
        """What is on the screen. With no window manager, the newest window is on top."""
        return ImageGrab.grab(self.area(), xdisplay=self.display.name).convert("RGB")

    def shows_alarm(self):
        """Whether there is red text where the window says that it is cut off."""
        picture = self.picture()
        band = picture.crop((0, picture.height // 4, picture.width, picture.height // 2))
        return any(color == ALARM and count > 50 for count, color in band.getcolors(1 << 24))

    def focus(self):
        self.display.xdotool("windowfocus", "--sync", self.id)
