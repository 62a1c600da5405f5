"""What `cargo ledgehop ship` makes of Ledgehop, unpacked far from the checkout."""

import shutil
import subprocess

import pytest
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
