"""What `cargo ledgehop ship` makes of Ledgehop, unpacked far from the checkout."""

import shutil
import subprocess

import pytest
import zxingcpp
from support.browser import FEW_FRAMES, PHONE
from support.controller import STICK_RIGHT, tap_whatever_is_asked
from support.executables import has_icon, is_graphical
from support.plain import stage
from support.programs import BIN
from support.waiting import wait_until
from support.web import serve_statically

pytestmark = pytest.mark.release


@pytest.fixture
def unpack(tmp_path):
    def into_a_folder(system):
        [archive] = (BIN.parent / "ship").glob(f"*{system}*")
        folder = tmp_path / f"My games ü {system}"
        shutil.unpack_archive(archive, folder)
        if system == "web":
            return folder
        [inside] = folder.iterdir()
        return inside

    return into_a_folder


def test_the_linux_one_hosts_a_party_that_a_page_and_the_windows_one_join(
    network, display, browsers, wine, unpack, tmp_path
):
    home, phone, laptop = network.switch().hosts(3)
    flags = ("--mode", "party", "--invite", "network", "--name", "Ada")
    host = display.open(home, *flags, build=unpack("linux"))
    link = host.program.expect(r"invite (http\S*)\n", "stdout")[1]
    watcher = home.lobby().opened().watch()
    page = browsers.open(phone, f"{link}?name=Bo").loaded()
    assert page.walk("ArrowRight", watcher, watcher.see_join("Bo")) > 0

    windows = wine.build(tmp_path / "windows", unpack("windows"))
    guest = display.open(laptop, link, "--name", "Cy", build=windows)
    guest.focus()
    assert guest.walk("Right", watcher, watcher.see_join("Cy")) > 0
    wait_until(wine.has_played, "the music")

    guest.tap("r")
    page.tap("r")
    host.focus()
    host.tap("r")
    wait_until(
        lambda: stage(watcher.world) in ("running", "building"), "the party's first game", 90
    )
    assert len(watcher.world["players"]) == 3


def test_the_linux_one_is_the_screen_for_a_phone_and_a_page_behind_other_routers(
    internet, display, browsers, unpack
):
    internet.serve(unpack("web"))
    home = internet.home()
    flags = ("--screen", "--mode", "party", "--invite", "internet", "--page", internet.site)
    screen = display.open(home, *flags, *internet.flags, build=unpack("linux"))
    link = screen.program.expect(r"invite (\S+#relay=\S+)\n", "stdout")[1]
    screen.resize(960, 540)
    [code] = wait_until(lambda: zxingcpp.read_barcodes(screen.picture()), "a QR code")
    screen.resize(426, 240)
    watcher = home.lobby().opened().watch()

    address, _, fragment = code.text.partition("#")
    scanned = internet.in_page(f"#{fragment}", address.partition("?")[2], "log-widgets", "name=Ada")
    phone = browsers.open(internet.home(), internet.site + scanned, PHONE, FEW_FRAMES).loaded()
    ada = watcher.see_join("Ada")
    phone.widget("stick")
    phone.touch(STICK_RIGHT)
    watcher.see_move(ada)
    phone.touch()
    page = browsers.open(internet.home("double"), internet.in_page(link, "name=Bo")).loaded()
    assert page.walk("ArrowRight", watcher, watcher.see_join("Bo")) > 0

    page.tap("r")

    def has_begun():
        tap_whatever_is_asked(phone)
        return stage(watcher.world) in ("running", "building")

    wait_until(has_begun, "the party's first game", 90)
    assert len(watcher.world["players"]) == 2


def test_the_windows_one_invites_a_page(network, display, browsers, wine, unpack, tmp_path):
    home, away = network.switch().hosts(2)
    windows = wine.build(tmp_path / "windows", unpack("windows"))
    host = display.open(home, "--level", "arena", "--invite", "network", build=windows)
    link = host.program.expect(r"invite (http\S*)\n", "stdout")[1]
    watcher = home.lobby().opened().watch()
    page = browsers.open(away, f"{link}?name=Bo").loaded()
    assert page.walk("ArrowRight", watcher, watcher.see_join("Bo")) > 0
    wait_until(lambda: page.channel_messages() > 30, "updates over WebRTC")


def test_the_web_one_plays_from_a_folder_of_any_site(network, browsers, unpack):
    home, away = network.switch().hosts(2)
    folder = unpack("web")
    origin = serve_statically(home, folder.parent)
    page = browsers.open(away, f"{origin}/{folder.name}/index.html").loaded()
    before = page.picture()
    wait_until(lambda: page.picture() != before, "the picture to change")


def test_the_desktop_ones_have_gamepads_and_the_windows_one_an_icon(unpack):
    assert "libudev" in subprocess.check_output(["ldd", unpack("linux") / "ledgehop"], text=True)
    window = unpack("windows") / "ledgehop.exe"
    assert b"Windows.Gaming.Input.Gamepad" in window.read_bytes()
    assert has_icon(window) and is_graphical(window)


@pytest.mark.parametrize(
    "system, named, absent",
    [
        ("linux", ["rapier2d", "vendor/COPYING.LESSER", "maudio", "gilrs"], "rodio"),
        ("windows", ["rapier2d", "vendor/COPYING.LESSER", "symphonia", "MinGW"], "maudio"),
        ("web", ["rapier2d", "miniquad", "snow"], "zeromq"),
    ],
)
def test_each_carries_the_licences_of_what_is_in_it(unpack, system, named, absent):
    folder = unpack(system)
    text = (folder / "THIRD-PARTY-LICENSES.txt").read_text()
    assert [name for name in named if name not in text] == []
    assert absent not in text
    assert (folder / "LICENSE-MIT").exists()
