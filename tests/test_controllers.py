"""One window as the screen, and phones as its controllers."""

import pytest
import zxingcpp
from support.browser import FEW_FRAMES, PHONE
from support.controller import STICK_LEFT, STICK_RIGHT, tap_whatever_is_asked
from support.plain import stage
from support.waiting import wait_until

NAMES = ["Ada", "Bo", "Cy", "<b>Di</b>"]
SPY_ON_VIBRATION = "navigator.vibrate = (length) => { spy.vibration = length; };"


class LivingRoom:
    def __init__(self, network, display, browsers, *flags):
        self.home, self.away = network.switch().hosts(2)
        self.browsers = browsers
        self.screen = display.open(self.home, "--screen", *flags)
        self.screen.resize(960, 540)
        scanned = wait_until(lambda: zxingcpp.read_barcodes(self.screen.picture()), "a QR code")
        self.link = scanned[0].text
        self.screen.resize(426, 240)
        self.watcher = self.home.lobby().watch()

    def phone(self, name, script=""):
        address, _, fragment = self.link.partition("#")
        link = f"{address}&log-widgets&name={name}#{fragment}"
        return self.browsers.open(self.away, link, PHONE, script).loaded()


@pytest.fixture
def living_room(network, display, browsers):
    return lambda *flags: LivingRoom(network, display, browsers, *flags)


def test_four_phones_play_a_party_from_the_code_to_the_podium_with_no_key(living_room):
    room = living_room("--option", "party-games=1")
    phones = [room.phone(name, FEW_FRAMES) for name in NAMES]
    watcher = room.watcher
    ids = [watcher.see_join(name) for name in NAMES]
    assert sorted(player["id"] for player in watcher.world["players"]) == ids

    phones[2].touch(STICK_RIGHT)
    watcher.see_move(ids[2])
    phones[2].touch()
    assert not phones[1].find("Play: Party")
    phones[0].poke_on("Play: Party")

    def play_until(is_done, what):
        wait_until(lambda: any(map(tap_whatever_is_asked, phones)) or is_done(), what, 300)

    play_until(lambda: stage(watcher.world) == "running", "the chosen game")
    phones[0].poke_on("Menu", "Mode, level and match")
    for _ in ["1.5", "2", "4"]:
        left, top, width, height = phones[0].widget("Game speed")["area"]
        phones[0].poke(left + width - 20, top + height / 2)
    phones[0].poke_on("Back", "Back to the game")
    play_until(lambda: all(phone.find("Play again") for phone in phones), "the podium")
    assert watcher.heard("round_over") and watcher.heard("end") and not watcher.heard("leave")
    assert [fault for phone in phones for fault in phone.layout_faults()] == []


def test_a_phone_that_has_slept_gets_its_seat_back(living_room):
    room = living_room("--level", "arena")
    phone = room.phone("Ada")
    ada = room.watcher.see_join("Ada")
    phone.devtools.send("Debugger.enable")
    phone.devtools.send("Debugger.pause")
    room.watcher.hear("drop", name="Ada")
    phone.devtools.send("Debugger.resume")
    room.watcher.hear("return", name="Ada")
    start = room.watcher.player(ada)["x"]

    def has_moved():
        phone.touch(STICK_RIGHT)
        phone.frames(10)
        phone.touch()
        return room.watcher.player(ada)["x"] > start + 1

    wait_until(has_moved, "the stick to work again")


def test_a_phone_vibrates_when_its_player_is_hurt(living_room):
    room = living_room("--mode", "brawl", "--level", "stump", "--computers", 1)
    phone = room.phone("Ada", SPY_ON_VIBRATION)

    def is_running():
        return tap_whatever_is_asked(phone) or stage(room.watcher.world) == "running"

    wait_until(is_running, "the round")
    phone.touch(STICK_LEFT)
    assert wait_until(lambda: phone.ask("spy.vibration"), "a vibration") >= 40
