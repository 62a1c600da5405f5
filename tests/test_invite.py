"""A hosting window's Invite: who can reach it, the router, and what browsers do when it goes."""

import shutil

import pytest
import zxingcpp
from support import procfs
from support.internet import Relay
from support.programs import BIN, free_port
from support.router import Router
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS

LEVEL = ("--level", "arena")


def link_of(window, start="http"):
    return window.program.expect(rf"invite ({start}\S*)\n", "stdout")[1]


def addresses_listened_on(host):
    lines = host.run("ss", "--listening", "--tcp", "--udp", "--numeric", "--no-header").splitlines()
    return {line.split()[4].rsplit(":", 1)[0] for line in lines}


def scan(window):
    return [code.text for code in zxingcpp.read_barcodes(window.picture())]


def test_nothing_listens_beyond_loopback_until_the_player_asks(network, display, browsers):
    home, away = network.switch().hosts(2)
    window = display.open(home, *LEVEL, LOG_WIDGETS)
    watcher = home.lobby().opened().watch()
    watcher.hear_from(window)
    window.resize(960, 540)
    window.tap("Escape")
    window.choose("Invite")
    assert link_of(window) == "http://127.0.0.1:7398/"
    assert addresses_listened_on(home) == {"127.0.0.1"}

    window.choose("Invite on this network")
    link = link_of(window, "http://198")
    wait_until(lambda: scan(window) == [link], "the link's QR code")
    page = browsers.open(away, f"{link}?name=Bo").loaded()
    assert page.walk("ArrowRight", watcher, watcher.see_join("Bo")) > 0

    window.choose("Only this computer")
    watcher.hear("drop", name="Bo")
    assert home.address not in addresses_listened_on(home)


def invite_from_behind(router, display):
    """The game is on no site, so the window has to serve the page."""
    router.flags = ("--relay", Relay(router.friend).url, "--stun", "none")
    return display.open(router.home, "--invite", "internet", *LEVEL, *router.flags)


@pytest.mark.usefixtures("relay_programs")
def test_the_router_forwards_a_port_for_the_page_alone(network, display, browsers):
    router = Router(network)
    router.start_upnp()
    window = invite_from_behind(router, display)
    address, fragment = link_of(window).split("#")
    assert address.startswith(f"http://{router.address}:") and len(router.forwarded()) == 1

    watcher = router.home.lobby().watch()
    page = browsers.open(router.friend, f"{address}?name=Bo&stun=none#{fragment}").loaded()
    page.expect(f"asking whether to use {router.friend.address}")
    page.tap("Enter")
    assert page.walk("ArrowRight", watcher, watcher.see_join("Bo")) > 0
    assert "no answer" in router.friend.bots(address).error(1)

    assert window.program.interrupt().wait() == 0
    assert router.forwarded() == []
    again = display.open(router.home, "--invite", "internet", *LEVEL, *router.flags)
    assert fragment.split("secret=")[1] not in link_of(again)


@pytest.mark.usefixtures("relay_programs")
@pytest.mark.parametrize(
    "outside, permission, why",
    [
        ("11.0.0", None, "no router answered"),
        ("11.0.0", "deny", "the router refused to forward a port"),
        ("100.64.0", "allow", "the router's own address is private"),
    ],
)
def test_a_router_that_will_not_help_is_explained_and_windows_still_join(
    network, display, web_root, outside, permission, why
):
    router = Router(network, outside)
    if permission:
        router.start_upnp(permission)
    window = invite_from_behind(router, display)
    window.program.expect(f"to let browsers in, .* --page, since {why}")
    assert router.forwarded() == []
    assert router.home.address not in addresses_listened_on(router.home)
    bots = router.friend.bots(link_of(window, "ledgehop:"), *router.flags, seconds=1)
    assert bots.result()["joined"] == 1


@pytest.mark.usefixtures("relay_programs")
def test_a_router_that_misses_a_search_has_two_lines_and_refuses_leases_still_helps(
    network, display, web_root
):
    router = Router(network)
    upnp = router.start_awkward_upnp()
    assert link_of(invite_from_behind(router, display)).startswith(f"http://{router.address}:")
    assert upnp.stdout.count("/ppp AddPortMapping") == 1


def test_with_no_page_built_the_link_is_for_windows_and_says_how_to_let_browsers_in(
    machine, display, tmp_path
):
    shutil.copy(BIN / "ledgehop", tmp_path)
    flags = ("--port", free_port(), "--invite", "machine", *LEVEL)
    window = display.open(machine, *flags, build=tmp_path)
    window.program.expect("to let browsers in, run `cargo ledgehop web`")
    assert machine.bots(link_of(window), seconds=1).result()["joined"] == 1


def test_a_page_follows_a_successor_and_never_becomes_one(network, display, browsers):
    first_home, second_home, away = network.switch().hosts(3)
    first = display.open(first_home, "--lan", "--invite", "network", *LEVEL)
    link = link_of(first)
    watcher = first_home.lobby().watch()
    page, cy = browsers.open(away, f"{link}?name=Cy&verbose").loaded(), watcher.see_join("Cy")
    second = display.open(second_home, "--connect", first_home.address, "--name", "Bo")
    watcher.see_join("Bo")
    watcher.pass_ticks(60)

    first.program.kill()
    wait_until(lambda: 7400 in procfs.tcp_ports(second.program.pid), "Bo to take over")
    page.expect(f"playing at {second_home.address}:7398")
    assert page.walk("ArrowRight", second_home.lobby().watch(), cy) > 0

    assert second.program.interrupt().wait() == 0
    page.expect("the room's host has gone")
