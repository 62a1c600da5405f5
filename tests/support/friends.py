"""Windows and pages that invite each other over the tests' internet."""

import re

from .waiting import wait_until

ENDS = ["window", "page"]


class Player:
    """A window or a page, as its log and its keyboard."""

    def __init__(self, window=None, page=None):
        self.window, self.page, self.ui = window, page, window or page

    def log(self):
        return self.ui.log()

    def expect(self, pattern, seconds=30):
        return wait_until(lambda: re.search(pattern, self.log()), repr(pattern), seconds)

    def link(self):
        return self.expect(r"(?m)^invite (\S+)\n")[1]

    def close(self):
        if self.page:
            self.page.tab.close()
        else:
            self.window.program.interrupt().wait()

    def is_direct(self):
        return re.findall("playing directly|no direct path", self.log())[-1:] == [
            "playing directly"
        ]

    def is_heard_by(self, other):
        words = f"hello {len(other.log())}"
        self.ui.say(words)
        return other.expect(words)


class Friends:
    def __init__(self, internet, display, browsers, script=""):
        self.internet, self.display, self.browsers = internet, display, browsers
        self.script = script

    def _window(self, home, *flags):
        return Player(window=self.display.open(home, *flags, *self.internet.flags, "--verbose"))

    def _page(self, home, link, *parameters):
        address = self.internet.in_page(link, *parameters)
        return Player(page=self.browsers.open(home, address, script=self.script).loaded())

    def host(self, end, home):
        if end == "page":
            return self._page(home, self.internet.site, "host", "level=arena", "name=Ada")
        return self._window(
            home,
            "--invite",
            "internet",
            "--name",
            "Ada",
            "--page",
            self.internet.site,
            "--level",
            "arena",
        )

    def join(self, end, home, link, name="Bo", *switches):
        guest = (
            self._page(home, link, f"name={name}", *switches)
            if end == "page"
            else self._window(home, link, "--name", name, *(f"--{switch}" for switch in switches))
        )
        guest.expect("playing at relayed peer")
        return guest
