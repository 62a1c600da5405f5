"""What a player sees when a link, a code or a room is not as they expected."""

import pytest
from support.plain import outcome
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS


def go_to_the_online_field(window):
    window.tap("Escape")
    window.choose("Join a room", "Play online")
    window.widget("Quick match")
    window.focus_on("Code, link or address")


def test_a_wrong_code_costs_no_seat_and_the_right_one_moves_the_player(machine, display):
    server = machine.server("--rooms", 4, "--level", "arena")
    first = server.watch(code=server.create())
    second = server.watch(code=server.create(password="fig"), password="fig")
    window = display.open(
        machine,
        "--connect",
        server.address,
        "--code",
        first.seat.code,
        "--name",
        "Ada",
        LOG_WIDGETS,
    )
    first.see_join("Ada")
    go_to_the_online_field(window)
    window.type("bbbbbb")
    window.tap("Return")
    window.program.expect("no room has that code")

    window.tap(*["BackSpace"] * 6)
    window.type(f"{second.seat.code}.")
    window.tap("Return")
    window.program.expect("password")
    first.catch_up()
    assert not first.heard("leave")
    window.type("fig")
    window.tap("Return")
    assert window.walk("Right", second, second.see_join("Ada")) > 0
    first.hear("leave")


def test_a_player_who_holds_saves_is_never_seated_in_two_rooms(machine, display):
    server = machine.server("--rooms", 4, "--game", "burrow", "--state", machine.folder / "state")
    first, second = [server.watch(code=server.create()) for _ in range(2)]
    window = display.open(
        machine,
        "--connect",
        server.address,
        "--code",
        first.seat.code,
        "--name",
        "Ada",
        LOG_WIDGETS,
    )
    first.hear_from(window)
    go_to_the_online_field(window)
    window.type(second.seat.code)
    window.tap("Return")
    server.expect(r"(?s)Ada is watching.*Ada left.*Ada left.*Ada joined")


def test_a_spectator_for_want_of_a_seat_takes_one_that_comes_free(machine, display):
    server = machine.server("--max-players", 1, "--level", "arena")
    holder, watcher = server.watch("Holder", spectate=False), server.watch()
    window = display.open(machine, "--connect", server.address, "--name", "Ada")
    window.program.expect("full")
    window.tap("Down", "Return")
    spectator = watcher.hear_from(window)
    holder.close()
    assert outcome(server.join(token=holder.seat.token).ask("leave")) != "error"
    watcher.hear("leave", client=holder.id)
    watcher.pass_ticks(30)
    window.tap("Escape", "Down", "Return")
    watcher.hear("leave", client=spectator)
    assert window.walk("Right", watcher, watcher.see_join("Ada")) > 0


@pytest.fixture
def site(network, browsers):
    """A server of many rooms, and a way to open its page."""
    home, away = network.switch().hosts(2)
    server = home.server("--rooms", 4, "--bind", "0.0.0.0", "--web", 8080, "--level", "arena")
    return server, lambda rest: browsers.open(away, f"http://{home.address}:8080/{rest}").loaded()


def test_a_link_may_end_in_a_full_stop_and_one_that_is_cut_short_can_be_completed(site):
    server, open_page = site
    watcher = server.watch(code=server.create())
    code = watcher.seat.code
    open_page(f"?name=Ada#{code}.")
    watcher.see_join("Ada")

    page = open_page(f"?name=Bo#{code[:4]}")
    page.expect("no room has that code")
    page.frames()
    page.tab.keyboard.type(code[4:])
    page.tap("Enter")
    watcher.see_join("Bo")
    wait_until(lambda: page.ask("location.hash") == f"#{code}", "the address to follow")


def test_the_address_follows_the_room_and_a_room_that_has_ended_leads_to_the_front_page(site):
    server, open_page = site
    watcher = server.watch(spectate=False)
    code = watcher.seat.code
    page = open_page("?name=Ada")
    page.tap("Enter")
    ada = watcher.see_join("Ada")
    wait_until(lambda: page.ask("location.hash") == f"#{code}", "the address to follow")
    page.tab.reload()
    assert page.loaded().walk("ArrowRight", watcher, ada) > 0

    address = page.tab.url
    page.tab.goto(address.split("?")[0] + "server.json")
    server.console(f"close {code}")
    page.tab.goto(address)
    page.loaded().expect("The room that you were in has ended")
    assert page.ask("location.hash") == ""
    page.tap("Enter")
    page.expect("room ")
    wait_until(lambda: server.lobby.rooms(), "a new quick match")
