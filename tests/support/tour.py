"""Takes a page by touch through every screen, and looks at each in several shapes."""

from .browser import PHONE
from .plain import stage
from .waiting import wait_until

# The tour moves about in the first shape, since software draws a television slowly.
PHONE_SHAPES = [(360, 640), (640, 360)]
TELEVISION_SHAPES = [(480, 270), (1920, 1080)]
MODES = ["race", "brawl", "tag", "traps", "coop"]
SEATS = 8
# Each is a way through the pause menu.
MENUS = [
    ["Invite"],
    ["Invite", "Phones as controllers"],
    ["Invite", "Share this screen"],
    ["Invite", "Host a room"],
    ["Join a room"],
    ["Mode, level and match"],
    ["Mode, level and match", "Mode"],
    ["Mode, level and match", "Level"],
    ["Players"],
    ["Settings"],
    ["Recent matches"],
    ["My levels"],
]
# Layouts are checked from the page's log, so software need not draw the frames that nobody sees.
DRAW_ONLY_WHEN_SEEN = """
for (const context of [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]) {
  for (const name of ["drawElements", "drawElementsInstanced"].filter((it) => it in context)) {
    const draw = context[name];
    context[name] = function (...given) { if (window.isSeen) draw.apply(this, given); };
  }
}
const extension = WebGLRenderingContext.prototype.getExtension;
WebGLRenderingContext.prototype.getExtension = function (name) {
  const found = extension.call(this, name), draw = found?.drawElementsInstancedANGLE;
  if (draw) found.drawElementsInstancedANGLE = (...all) => window.isSeen && draw.apply(found, all);
  return found;
};
"""


class Tour:
    def __init__(self, network, browsers, shapes, language, text_size, on_look=None):
        self.home, self.away = network.switch().hosts(2)
        self.browsers, self.shapes, self.on_look = browsers, shapes, on_look
        settings = f'version = 1\\ntext_size = "{text_size}"'
        self.script = f"localStorage.setItem('Ledgehop/settings.toml', '{settings}');"
        self.script += DRAW_ONLY_WHEN_SEEN
        self.query = f"name=Maximiliane&log-widgets&language={language}"
        self.is_touch, self.faults = shapes == PHONE_SHAPES, []

    def _visit(self, *flags):
        self.server = self.home.server("--bind", "0.0.0.0", "--web", 0, *flags)
        link = f"http://{self.home.address}:{self.server.web_port()}/?{self.query}"
        device = PHONE | dict(is_mobile=False, has_touch=self.is_touch)
        self.page = self.browsers.open(self.away, link, device, self.script).loaded()
        self.page.widget("Menu") if self.is_touch else self.page.frames(30)
        self.watcher = self.server.watch()
        self._resize(self.shapes[0])

    def _leave(self):
        self.page.tab.close()
        self.watcher.close()
        self.server.kill()

    def _resize(self, shape):
        self.page.tab.set_viewport_size(dict(width=shape[0], height=shape[1]))
        self.page.frames()

    def _press(self, *labels):
        if self.is_touch:
            return self.page.poke_on(*labels)
        for label in labels:
            if label == "Menu":
                self.page.tap("Escape")
                self.page.widget("Back to the game")
            elif self.page.focused():
                self.page.choose(label)
            else:
                self.page.tab.mouse.click(*self.page.middle_of(label))
                self.page.frames()

    def look(self, name):
        for shape in reversed(self.shapes):
            self._resize(shape)
            found = self.page.layout_faults()
            known = {fault for _, _, fault in self.faults}
            self.faults += [(name, shape, fault) for fault in found if fault not in known]
            if self.on_look:
                self.page.ask("window.isSeen = true")
                self.page.frames(1)
                self.on_look(f"{name} {shape[0]}", self.page)
                self.page.ask("window.isSeen = false")

    def menus(self):
        self._visit("--level", "arena", "--computers", 1, "--allow-levels")
        self.look("free play")
        for way in MENUS:
            self._press("Menu")
            if way == MENUS[0]:
                self.look("menu")
            self._press(*way)
            self.look(way[-1])
            self._press(*["Back"] * len(way), "Back to the game")
        self._press("Menu", "My levels", "Make a level")
        self.page.widget("Undo")
        self.look("editor")
        self._press("Menu", "This level")
        self.look("this level")
        self._press("Back", "Leave to the title")
        self.look("title")
        self._press("Play offline")
        self.look("setup")
        self._leave()

    def _see(self, *stages):
        wait_until(lambda: stage(self.watcher.world) in stages, stages, 120)

    def _start(self, mode):
        self.server.console(f"mode {mode}")
        self.page.widget("Ready")
        self.look(f"{mode} lobby")
        self.server.console("start")
        self.page.widget("I am ready")
        self.look(f"{mode} briefing")
        wait_until(self._finish_reading, "play")

    def _finish_reading(self):
        """The briefing may run out by itself at any moment."""
        if button := self.page.find("I am ready"):
            left, top, width, height = button["area"]
            press = self.page.poke if self.is_touch else self.page.tab.mouse.click
            press(left + width / 2, top + height / 2)
            self.page.frames()
        return not button

    def _take_piece(self):
        if self.page.find("Piece .*"):
            self._press("Piece .*")
            self.page.frames(30)
        return self.page.find("Level")

    def controller(self):
        self.query += "&controller"
        self._visit("--max-players", SEATS, "--computers", SEATS - 1)
        self.look("controls")
        self._start("traps")
        self.page.widget("Piece .*")
        self.look("toolbox")
        self.server.console("end")
        self.page.widget("Play again")
        self.look("results")
        self._press("Close")
        self._start("party")
        self.page.widget("Vote .*")
        self.look("vote")
        self._leave()

    def matches(self, modes=MODES):
        self._visit("--max-players", SEATS, "--computers", SEATS - 1)
        for mode in modes:
            self._start(mode)
            if mode == "traps":
                self.page.widget("Piece .*")
                self.look("toolbox")
                wait_until(self._take_piece, "a piece")
                self.look("placing")
                self.server.console("speed 4")
            self._see("running")
            self.look(f"{mode} round")
            if mode in ("brawl", "traps"):
                self.server.console("speed 4")
                self._see("over")
                self.server.console("speed 0.25")
                self.page.frames(10)
                self.look(f"{mode} standings")
                self.server.console("speed 1")
            self.server.console("end")
            self.page.widget("Skip|Play again")
            self.look(f"{mode} winner")
            self.page.widget("Play again")
            self.look(f"{mode} results")
            self._press("Close")
        self._start("party")
        self.page.widget("Vote .*")
        self.look("vote")
        self._leave()

    def other_games(self):
        for game in ["burrow", "asteroids"]:
            self._visit("--game", game)
            self.look(game)
            self.watcher.pass_ticks(240)
            self.look(f"{game} later")
            self._leave()
