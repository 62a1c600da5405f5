"""Works the menus by their English labels, which a window or a page logs with `log-widgets`."""

import json
import re

from .waiting import wait_until

LOG_WIDGETS = "--log-widgets"


class WidgetReader:
    """For a window or a page, which has `log`, `tap`, and its names for Down and Enter."""

    def widgets(self):
        logged = re.findall(r"widgets (\[.*\])\n", self.log())
        return json.loads(logged[-1]) if logged else []

    def find(self, label):
        """The first widget whose label matches this pattern, if one is there."""
        return next((it for it in self.widgets() if re.fullmatch(label, it["label"])), None)

    def widget(self, label, **patience):
        return wait_until(lambda: self.find(label), f"a widget {label!r}", **patience)

    def focused(self):
        return [widget["label"] for widget in self.widgets() if widget["is_focused"]]

    def focus_on(self, label):
        for _ in range(50):
            if self.widget(label)["is_focused"]:
                return
            before = self.focused()
            self.tap(self.DOWN)
            wait_until(lambda before=before: self.focused() != before, "the focus to move")
        raise AssertionError(f"{label!r} never has the focus")

    def choose(self, *labels):
        """Picks each row in turn, with the keys."""
        for label in labels:
            self.focus_on(label)
            self.tap(self.ENTER)

    def middle_of(self, label):
        left, top, width, height = self.widget(label)["area"]
        return left + width // 2, top + height // 2

    def layout_faults(self):
        return re.findall(r"layout: (.*)", self.log())
