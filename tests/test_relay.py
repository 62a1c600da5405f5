"""Invites through the real iroh-relay, between windows and pages that are behind real routers."""

import itertools
import re
import signal

import pytest
from support.browser import FEW_FRAMES
from support.friends import ENDS, Friends, Player
from support.internet import HOMES, RELAY_PORT, Relay, can_go_direct
from support.waiting import wait_until

LEVEL = ("--level", "arena")
# `.ci/run` takes these, and `.ci/release` the rest.
SAMPLE = [
    ("window", "ordinary", "window", "double"),
    ("window", "ordinary", "page", "ordinary"),
    ("page", "double", "window", "ordinary"),
    ("page", "ordinary", "page", "ordinary"),
    ("page", "symmetric", "window", "ordinary"),
    ("window", "ordinary", "page", "no-udp"),
]
PAIRS = [
    pytest.param(*pair, marks=[] if pair in SAMPLE else pytest.mark.release, id="-".join(pair))
    for pair in itertools.product(ENDS, HOMES, ENDS, HOMES)
]
COUNT_SENT = """table inet sent {{
    chain out {{ type filter hook output priority 0; oifname != "lo" {match} counter; }};
}}"""


@pytest.fixture
def friends(internet, display, browsers, web_root):
    return Friends(internet.serve(web_root), display, browsers, FEW_FRAMES)


def dedicated(internet, home, *flags):
    server = home.server("--invite", "internet", *LEVEL, *(flags or internet.flags), port=7400)
    return server, server.expect(r"invite (\S+)\n", "stdout")[1]


@pytest.mark.parametrize("host_end, host_kind, guest_end, guest_kind", PAIRS)
def test_a_pair_plays_by_the_best_path(friends, host_end, host_kind, guest_end, guest_kind):
    host = friends.host(host_end, friends.internet.home(host_kind))
    guest = friends.join(guest_end, friends.internet.home(guest_kind), host.link())
    assert guest.is_heard_by(host) and host.is_heard_by(guest)

    if can_go_direct(host_kind, guest_kind):
        wait_until(guest.is_direct, "a direct path")
    friends.internet.relay.program.kill()
    if can_go_direct(host_kind, guest_kind):
        guest.expect("the relay .* cannot be reached")
        assert guest.is_heard_by(host)
    else:
        host.expect("Bo lost the connection")
        assert "playing directly" not in guest.log()
    assert guest.log().count("playing at") == 1


def test_play_falls_back_to_the_relay_without_a_break(internet):
    home, away = internet.home(), internet.home()
    server, link = dedicated(internet, home)
    assert internet.home().bots(link, *internet.flags, seconds=4).result()["relayed"] == 0

    before = away.datagrams_read()
    bots = away.bots(link, *internet.flags, seconds=8)
    wait_until(lambda: away.datagrams_read() > before + 60, "updates by a direct path")
    away.drop("meta l4proto udp")
    report = bots.result()
    assert (report["joined"], report["relayed"], report["disconnects"]) == (1, 1, 0)
    assert "lost the connection" not in server.stderr


def test_whoever_stays_on_the_relay_sends_no_datagram_and_asks_no_stun_server(internet):
    home, away = internet.home(), internet.home()
    _, link = dedicated(internet, home)
    away.run("nft", "-f", "-", text=COUNT_SENT.format(match="meta l4proto udp"))
    assert away.bots(link, *internet.flags, "--relay-only", seconds=3).result()["relayed"] == 1
    assert away.dropped() == 0


def test_nothing_leaves_a_machine_until_its_player_asks_or_agrees(internet, display):
    home, away = internet.home(), internet.home()
    for machine in [home, away]:
        machine.run("nft", "-f", "-", text=COUNT_SENT.format(match="meta nfproto ipv4"))
    host = Player(
        window=display.open(home, *LEVEL, *internet.flags, "--page", "https://games.example")
    )
    watcher = home.lobby().opened().watch()
    watcher.hear_from(host.window)
    host.window.tap("Escape", "Down", "Return")
    assert host.link().startswith("http://127.0.0.1") and home.dropped() == 0
    host.window.tap("Down", "Down", "Return")
    link = host.expect(r"invite (https://games.example/#relay=\S+)\n")[1]

    assert f"--relay {internet.relay.url}" in away.bots(link).error(1)
    guest = Player(window=display.open(away, link, "--name", "Bo"))
    guest.expect(f"asking whether to use {internet.services.address}")
    assert away.dropped() == 0
    guest.window.tap("Return")
    assert guest.window.walk("Right", watcher, watcher.see_join("Bo")) > 0


def test_a_page_asks_before_it_uses_a_relay_that_is_not_on_its_own_host(friends):
    other = Relay(friends.internet.public_machine())
    link = f"{friends.internet.site}?host&verbose&stun=none&relay={other.url}"
    host = Player(page=friends.browsers.open(friends.internet.home(), link).loaded())
    host.expect(f"asking whether to use {other.host.address}")
    assert other.connections() == 0
    host.page.tap("Enter")
    assert f"#relay={other.url}&" in host.link()


def test_a_link_with_no_page_is_for_windows_and_can_be_pasted_into_a_framed_page(friends, tmp_path):
    internet = friends.internet
    server, link = dedicated(internet, internet.home(), "--relay", internet.relay.url)
    assert link.startswith("ledgehop://invite#relay=")
    server.expect("to let browsers in, .* --page")

    page = friends.browsers.open(internet.home(), f"{internet.site}server.json")
    page.tab.set_content(f'<iframe src="{internet.in_page(internet.site, "name=Bo")}"></iframe>')
    game = page.tab.frame_locator("iframe")
    game.locator("#notice[hidden]").wait_for(state="attached")
    game.locator("canvas").click()
    page.tap("Escape", "ArrowDown", "ArrowDown", "Enter")
    page.tab.keyboard.type(link)
    page.tap("Enter")
    server.expect("Bo joined")


def test_the_link_outlives_its_host_and_a_page_takes_over(friends):
    internet = friends.internet
    host = friends.host("window", internet.home())
    link = host.link()
    bo = friends.join("page", internet.home("no-udp"), link)
    cy = friends.join("window", internet.home(), link, "Cy")
    assert cy.is_heard_by(bo)

    host.window.program.interrupt().wait()
    bo.expect("now hosting on the relay")
    cy.expect("(?s)playing at.*playing at")
    assert bo.link() == link and cy.is_heard_by(bo)
    assert internet.home().bots(link, *internet.flags, seconds=2).result()["joined"] == 1


def test_a_host_that_was_cut_off_comes_back_to_its_room(friends):
    home = friends.internet.home()
    host = friends.host("window", home)
    guests = [
        friends.join("window", friends.internet.home(), host.link(), name) for name in ["Bo", "Cy"]
    ]
    assert guests[1].is_heard_by(guests[0])
    home.drop("meta nfproto ipv4")
    guests[0].expect("now hosting on the relay")
    guests[0].expect("Ada lost the connection")
    home.heal()
    host.expect("the room has another host")
    assert host.is_heard_by(guests[1])


def test_an_early_guest_waits_for_a_suspended_host(friends):
    internet = friends.internet
    host = friends.host("window", internet.home())
    link = host.link()
    host.window.program.signal(signal.SIGSTOP)
    # A phone loses its connections while it is suspended.
    internet.relay.program.kill()
    internet.relay.start()
    assert "no answer from the host" in internet.home().bots(link, *internet.flags).error(1)
    guest = Player(window=friends.display.open(internet.home(), link, *internet.flags, "--verbose"))
    wait_until(internet.relay.connections, "the guest to reach the relay")
    host.window.program.signal(signal.SIGCONT)
    guest.expect("playing at")


def test_a_hidden_tab_goes_on_hosting(friends):
    internet = friends.internet
    host = friends.host("page", internet.home())
    link = host.link()
    host.page.set_hidden(True)
    report = internet.home().bots(link, *internet.flags, seconds=8).result()
    assert (report["joined"], report["disconnects"]) == (1, 0)
    assert "Ada lost the connection" not in host.log()


def test_a_dedicated_server_keeps_its_link_and_its_players_across_a_restart(friends, tmp_path):
    internet, home = friends.internet, friends.internet.home("no-udp")
    flags = (*internet.flags, "--state", tmp_path / "state")
    server, link = dedicated(internet, home, *flags)
    guest = friends.join("window", internet.home(), link)
    assert (tmp_path / "state/invite.toml").stat().st_mode & 0o077 == 0
    assert server.interrupt().wait() == 0

    server, again = dedicated(internet, home, *flags)
    assert again == link
    guest.expect("(?s)playing at.*playing at")
    assert "Bo joined" not in server.stderr


def test_a_ban_replaces_the_link_for_those_who_stay(friends):
    internet = friends.internet
    server, link = dedicated(internet, internet.home(), *internet.flags, "--page", internet.site)
    stayer = friends.join("page", internet.home(), link)
    pest = internet.home().bots(link, *internet.flags)
    server.expect("Bot 1 joined")
    assert server.console("ban Bot 1").startswith("ok")
    assert "banned" in pest.result()["errors"][0]

    new = server.expect(r"(?s)invite \S+\n.*invite (\S+)\n", "stdout")[1]
    wait_until(lambda: stayer.page.ask("location.hash") == new[new.index("#") :], "the new link")
    refused, invited = (internet.home().bots(it, *internet.flags, seconds=6) for it in [link, new])
    assert "no answer from the host" in refused.error(1) and invited.result()["joined"] == 1


def test_a_relay_that_is_down_is_passed_over_and_named_if_there_is_no_other(internet):
    second = Relay(internet.services, RELAY_PORT + 1)
    dead = f"http://{internet.services.address}:9"
    flags = ("--relay", dead, "--relay", second.url, *internet.flags)
    server, link = dedicated(internet, internet.home("no-udp"), *flags)
    first, fallback = re.findall(r"relay=(.*?)&", link)
    assert {first, fallback} == {second.url, internet.relay.url}

    relays = {relay.url: relay for relay in [second, internet.relay]}
    bots = internet.home().bots(link, *flags, seconds=6)
    server.expect("Bot 1 joined")
    relays[first].program.kill()
    assert (bots.result()["relayed"], bots.result()["errors"]) == (1, [])
    relays[fallback].program.kill()
    server.expect("the relay .* cannot be reached")
    assert "cannot be reached" in internet.home().bots(link, *flags).error(1)


def test_a_relay_that_limits_the_rate_is_reported(internet):
    limit = "[limits.client.rx]\nbytes_per_second = 1000\nmax_burst_bytes = 4000\n"
    flags = ("--relay", Relay(internet.services, RELAY_PORT + 1, limit).url, "--relay-only")
    server, link = dedicated(internet, internet.home(), *flags)
    internet.home().bots(link, *flags)
    server.expect("the relay .* (is limiting this game's rate|has stopped answering)")


def test_four_pages_finish_a_party_without_their_host_and_then_without_their_relay(friends):
    internet, tiny = friends.internet, dict(viewport=dict(width=240, height=135))

    def open_page(link, *parameters):
        link = internet.in_page(link, *parameters)
        return Player(page=friends.browsers.open(internet.home(), link, device=tiny).loaded())

    host = open_page(internet.site, "host", "mode=party", "option=party-games=2")
    guests = [open_page(host.link(), "autopilot", f"name={name}") for name in ["Bo", "Cy", "Di"]]
    host.expect("(?s)(joined.*){3}")
    host.page.tap("r")
    host.expect('start mode="party"')
    host.page.tab.close()

    def new_host():
        hosting = [
            it for it in guests if it.log().count("now hosting") > it.log().count("another host")
        ]
        others = [it for it in guests if it not in hosting]
        are_back = all(re.search("(?s)(playing at.*){2}directly", it.log()) for it in others)
        return len(hosting) == 1 and are_back and hosting[0]

    successor = wait_until(new_host, "the others to reach one new host directly", 60)
    before = [len(it.log()) for it in guests]
    internet.relay.program.kill()
    assert 'end mode="party"' not in successor.log()
    successor.expect('end mode="party"', 300)
    since = "".join(it.log()[length:] for it, length in zip(guests, before, strict=True))
    assert since.count("cannot be reached") >= 3
    assert not re.search("(Bo|Cy|Di) (lost|left|did not)|playing at|desync", since), since
