"""`cargo ledgehop dev` on a new game, as its maker would use it."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support.display import Window
from support.plain import Watcher, player
from support.programs import BIN, ROOT, Server
from support.waiting import wait_until

TOOL = BIN / "cargo-ledgehop"
# Compiled dependencies are kept from one run to the next.
TARGET = BIN.parent / "new-game"
BUILD_S = 1200
PINK = (255, 0, 200)


class Game:
    def __init__(self, machine, folder):
        subprocess.run([TOOL, "ledgehop", "new", folder, "--path", ROOT], check=True)
        self.machine, self.folder = machine, folder
        self.env = {"CARGO_TARGET_DIR": str(TARGET)}
        self.state_folder = folder.parent / "state"

    def start(self, *flags, env=None):
        command = ("env", "-C", self.folder, TOOL, "ledgehop", "dev", *flags)
        return self.machine.start(*command, env=self.env | (env or {}), kind=Server)

    def develop(self, *flags, env=None):
        self.dev = self.start("--port", 0, *flags, "--", "--state", self.state_folder, env=env)
        self.wait_for(lambda: "listening on" in self.dev.stdout, "the first build")
        return self.dev.attach(self.machine.sockets)

    def wait_for(self, condition, what):
        wait_until(lambda: condition() or not self.dev.running, what, BUILD_S)
        assert self.dev.running

    def edit(self, path, *changes):
        text = (self.folder / path).read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (self.folder / path).write_text(text)

    def reloads(self):
        return len(re.findall(r"(?m)^reloaded in \d+\.\d+ s$", self.dev.stdout))

    def reloading(self, save):
        """Whether the change was taken, as opposed to being reported as broken."""
        reloads, failures = self.reloads(), self.failures()
        save()
        self.wait_for(lambda: self.reloads() > reloads or self.failures() > failures, "a reload")
        return self.failures() == failures

    def failures(self):
        return self.dev.stderr.count("Waiting for a file")

    def save(self, path, *changes):
        assert self.reloading(lambda: self.edit(path, *changes)), self.dev.stderr

    def save_broken(self, path, *changes):
        assert not self.reloading(lambda: self.edit(path, *changes))

    def builds(self):
        return self.dev.stderr.count("Compiling moon-hop")

    def state(self, path):
        server = TARGET / "debug/moon-hop-server"
        admin = self.machine.start(server, "admin", "--state", self.state_folder, "state", path)
        return admin.result()

    def stop(self):
        """Only `dev` gets the signal, which is harder on it than a terminal's Ctrl-C."""
        assert self.dev.interrupt().wait() == 0
        assert not [line for line in command_lines() if str(TARGET) in line]


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            yield path.read_bytes().decode(errors="replace")
        except OSError:
            continue


@pytest.fixture
def game(machine, tmp_path):
    return Game(machine, tmp_path / "moon-hop")


def walk(seat, button, ticks):
    """Returns where the player comes to rest."""
    for _ in range(ticks):
        seat.hold(button)
    seat.hold()
    wait_until(lambda: seat.me()["character"]["velocity"] == {"x": 0, "y": 0}, "a stop")
    return seat.me()["character"]["position"]


def test_a_player_keeps_their_seat_and_place_through_every_kind_of_change(game):
    dev = game.develop("--windows", 0)
    seat = dev.join("Ada")
    wait_until(lambda: seat.ask("poll")["world"]["rounds_left"] == 2, "the match to start")
    spawn = wait_until(seat.me, "a seat")["character"]["position"]
    place = walk(seat, "right", 10)
    assert place["x"] > spawn["x"]
    watcher = game.machine.sockets.own(Watcher(seat))

    def come_back():
        """The token gets the same seat from the new server."""
        nonlocal watcher
        watcher.close()
        again = dev.join("Ada", token=seat.token)
        assert again.id == seat.id
        watcher = game.machine.sockets.own(Watcher(again))
        return player(watcher.world, seat.id)

    game.save("src/rules.rs", ("const ROUNDS: u8 = 2;", "const ROUNDS: u8 = 5;"))
    assert come_back()["character"]["position"] == place

    new_field = ("    slot: u8,", "    slot: u8,\n    #[serde(default)]\n    hats: u8,")
    game.save("src/rules.rs", new_field, ("score: 0,", "score: 0, hats: 7,"))
    me = come_back()
    assert (me["character"]["position"], me["hats"]) == (place, 0)

    game.save_broken("src/rules.rs", ("hats: 7,", "hats: seven,"))
    assert "cannot find value `seven`" in dev.stderr
    tick = watcher.state["tick"]
    wait_until(lambda: watcher.state["tick"] > tick, "the game to go on")
    game.save("src/rules.rs", ("hats: seven,", "hats: 7,"))
    assert come_back()["character"]["position"] == place

    # A build whose server does not start is given up, and the one before it goes on.
    wind = ("    enemy: Tuning,", "    enemy: Tuning,\n    wind: f32,")
    game.save_broken("src/rules.rs", wind, ("player, enemy }", "player, enemy, .. }"))
    assert "missing field `wind`" in dev.stderr
    assert come_back()["character"]["position"] == place
    game.save("tuning.toml", ("[player]", "wind = 1.0\n[player]"))
    assert come_back()["character"]["position"] == place

    builds = game.builds()
    game.save("assets/vault.tmx", ("<map ", "<map  "))
    game.save("tuning.toml", ("run_speed = 11.25", "run_speed = 0.0"))
    assert game.builds() == builds
    watcher.close()
    again = dev.join("Ada", token=seat.token)
    assert walk(again, "right", 10) == place == game.state("players[0].character.position")
    assert [again.command("end"), again.command("start")] == ["ok", "ok"]
    wait_until(lambda: again.ask("poll")["world"]["rounds_left"] == 5, "the new constant")
    watcher = game.machine.sockets.own(Watcher(again))

    game.save("src/rules.rs", ("hats: u8,", "hats: bool,"), ("hats: 7,", "hats: true,"))
    assert "the level starts again: the state no longer fits (players[0].hats: " in dev.stderr
    come_back()
    wait_until(lambda: (player(watcher.world, seat.id) or {}).get("hats"), "a new start")
    game.stop()


def windows_of(display, dev):
    """From left to right, once there are only the newest two."""

    def search():
        found = display.xdotool("search", "--onlyvisible", "--name", "^Moon Hop$", check=False)
        return found.split() if len(found.split()) == 2 else None

    windows = [Window(display, dev, found) for found in wait_until(search, "two windows")]
    return sorted(windows, key=lambda window: window.area())


def has_color(window, color):
    return any(found == color for _, found in window.picture().getcolors(1 << 24))


def test_windows_keep_their_places_and_a_marked_stretch_becomes_a_test(game, display):
    dev = game.develop("--link", "none", "--link", "delay=20ms", env={"DISPLAY": display.name})
    watcher = dev.watch()
    wait_until(lambda: len(watcher.world["players"]) == 2, "both windows to join")
    left, right = windows_of(display, dev)
    assert left.area()[2] <= right.area()[0]
    display.xdotool("windowsize", right.id, 400, 300, "windowmove", right.id, 700, 100)

    builds = game.builds()
    tiles = Image.open(game.folder / "assets/tiles.png")
    pink = Image.new("RGB", tiles.size, PINK)
    assert game.reloading(lambda: pink.save(game.folder / "assets/tiles.png"))
    wait_until(lambda: has_color(left, PINK) and has_color(right, PINK), "the new image")
    assert game.builds() == builds

    def height():
        return watcher.world["players"][0]["character"]["position"]["y"]

    ground = height()
    left.tap("F8")
    left.press("Up")
    wait_until(lambda: height() < ground, "a jump")
    left.release("Up")
    wait_until(lambda: height() == ground, "a landing")
    left.tap("F8")
    wait_until(lambda: watcher.heard("pause"), "the room to pause")
    replay = game.folder / "tests/stretch_1.replay"
    wait_until(lambda: left.tap("F9") or replay.with_suffix(".rs").exists(), "a saved test")

    areas = [left.area(), right.area()]
    players = game.state("players")
    game.save("src/rules.rs", ("const ROUNDS: u8 = 2;", "const ROUNDS: u8 = 5;"))
    wait_until(lambda: left.id not in [it.id for it in windows_of(display, dev)], "new windows")
    assert [window.area() for window in windows_of(display, dev)] == areas
    assert game.state("players") == players
    assert "desync" not in dev.stderr
    game.stop()

    def run_saved_test():
        command = ["cargo", "test", "--test", "stretch_1"]
        env = os.environ | game.env
        return subprocess.run(command, cwd=game.folder, env=env, capture_output=True, text=True)

    assert "1 passed" in run_saved_test().stdout
    game.edit("tuning.toml", ("jump_speed = 13.1", "jump_speed = 15.0"))
    assert re.search(r"At tick \d+, players\[0\]\.character\.", run_saved_test().stdout)

    def state_at(*words):
        return game.machine.start(TARGET / "debug/moon-hop", "replay", replay, "--state", *words)

    first = re.search(r"it has no tick 0; it holds ticks (\d+) to \d+$", state_at(0).error(1))[1]
    assert state_at(first, "players[0].character.position.y").result() == ground
    whole = state_at(first)
    assert whole.wait() == 0 and json.loads(whole.stdout)["rounds_left"] == 0
    assert "needs a tick" in state_at("soon").error(2)


@pytest.mark.release
def test_a_page_reloads_itself_after_a_build_and_keeps_its_seat(network, browsers, tmp_path):
    [home] = network.switch().hosts(1)
    game = Game(home, tmp_path / "moon-hop")
    game.env["CARGO_NET_OFFLINE"] = "true"
    dev = game.develop("--windows", 0, "--web")
    page = browsers.open(home, "http://127.0.0.1:8080/?name=Ada").loaded()
    [ada] = wait_until(lambda: game.state("players"), "the page to join")
    with page.tab.expect_event("load", timeout=BUILD_S * 1000):
        game.save("src/rules.rs", ("const ROUNDS: u8 = 2;", "const ROUNDS: u8 = 5;"))
    watcher = dev.watch()
    page.loaded()
    wait_until(lambda: page.say("back") or watcher.heard("chat"), "the page to come back")
    assert watcher.heard("chat")[0]["from"] == ada["id"]
    game.stop()


def test_a_taken_port_or_a_wrong_flag_stops_it_with_the_cause(game):
    taken = game.machine.server()
    assert f"port {taken.port} is taken" in game.start("--port", taken.port).error(1)
    wrong = game.start("--port", 0, "--windows", 0, "--", "--sync", "never")
    assert wrong.wait(BUILD_S) == 1
    assert "choose state, lockstep or rollback" in wrong.stderr.splitlines()[-1]
