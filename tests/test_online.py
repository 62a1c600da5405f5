"""Windows and pages on a server of many rooms."""

import re

import pytest
from support.corridor import write_corridor
from support.plain import outcome
from support.programs import Server
from support.waiting import wait_until


def room_of(window, count=1):
    """The code of the room that a window has come into, the last of so many."""
    return window.program.expect(rf"(?:room (\w+)\n){{{count}}}", "stdout")[1]


@pytest.fixture
def server(machine):
    return machine.server("--rooms", 4, "--level", write_corridor(machine.folder))


def test_a_window_a_page_and_a_bot_meet_by_code_while_another_room_panics(
    network, browsers, display, fragile
):
    home, away = network.switch().hosts(2)
    flags = ("--rooms", 4, "--bind", "0.0.0.0", "--web", 8080)
    level = ("--level", write_corridor(home.folder))
    server = home.start(fragile, *flags, *level, kind=Server).attach(home.sockets)
    server.may_panic = True
    code = server.create(public=True)
    watcher = server.watch(code=code)

    window = display.open(away, "--connect", home.address, "--code", code.lower(), "--name", "Ada")
    ada = watcher.see_join("Ada")
    page = browsers.open(away, f"http://{home.address}:8080/?name=Bo#{code}").loaded()
    bo = watcher.see_join("Bo")
    # A bot that gives no code is sent to the fullest public room.
    bot = server.watch("Cy", spectate=False)
    assert (room_of(window), bot.seat.code) == (code, code)

    doomed = server.join(code=server.create(game="fragile", mode="panics"))
    assert outcome(doomed.hold("up")) == "ended"

    assert window.walk("Left", bot, ada) < 0
    assert page.walk("ArrowRight", bot, bo) > 0
    wait_until(page.channel_messages, "updates over WebRTC")
    page.tab.reload()
    page.loaded().say("still here")
    assert bot.hear("chat", text="still here")["from"] == bo
    watcher.catch_up()
    assert not watcher.heard("leave")


def test_the_menu_finds_a_quick_match_and_the_server_is_remembered(machine, server, display):
    home = {"XDG_CONFIG_HOME": str(machine.folder / "home")}
    public = server.watch(spectate=False)
    window = display.open(machine, "--rooms", server.address, "--name", "Ada", env=home)
    window.tap("Return")
    assert room_of(window) == public.seat.code
    assert window.walk("Left", public, public.see_join("Ada")) < 0
    assert window.program.interrupt().wait() == 0

    private = server.watch(code=server.create())
    display.open(machine, "--code", private.seat.code, "--name", "Bo", env=home)
    private.see_join("Bo")


def test_one_window_makes_a_private_room_and_another_types_its_code(machine, server, display):
    maker = display.open(machine, "--rooms", server.address, "--name", "Ada")
    maker.tap("Down", "Return", "Return")
    code = room_of(maker)
    assert server.lobby.rooms() == []
    watcher = server.watch(code=code)
    friend = display.open(machine, "--rooms", server.address, "--name", "Bo")
    friend.tap("Down", "Down")
    friend.type(code.lower())
    friend.tap("Return")
    assert friend.walk("Right", watcher, watcher.see_join("Bo")) > 0


def test_a_servers_own_page_opens_at_its_rooms(network, browsers):
    home, away = network.switch().hosts(2)
    server = home.server("--rooms", 4, "--bind", "0.0.0.0", "--web", 8080)
    watcher = server.watch(spectate=False)
    page = browsers.open(away, f"http://{home.address}:8080/?name=Ada").loaded()
    page.frames(30)
    watcher.catch_up()
    assert not watcher.heard("join")
    page.tap("Enter")
    watcher.see_join("Ada")


def test_a_player_can_vote_and_mute(machine, server, display):
    loud = server.watch("Loud", spectate=False)
    window = display.open(machine, "--connect", server.address, "--verbose")
    loud.hear_from(window)
    speaker = server.join("Speaker")
    assert speaker.command("vote speed 2") == "ok"
    loud.pass_ticks(30)
    window.tap("F1")
    speaker.hear("system", text="The vote has passed.")

    def is_shown(text):
        speaker.ask("chat", text=text)
        speaker.ask("poll")
        other = server.join("Other", spectate=True)
        other.ask("chat", text=f"after {text}")
        window.program.expect(f"after {text}")
        return bool(re.search(f"Speaker.*{text}", window.program.stderr))

    assert is_shown("one")
    window.say("/mute Speaker")
    loud.hear_from(window)
    assert not is_shown("two")
