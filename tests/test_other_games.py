"""Games that are not Ledgehop, as their players and hosts meet them."""

import re
import sys

import pytest
from support.plain import Lobby, outcome
from support.programs import ROOT, Server, free_port
from support.waiting import wait_until


def serve(machine, program, *flags):
    return machine.start(program, "--port", 0, *flags, kind=Server).attach(machine.sockets)


def printed(machine, *command):
    program = machine.start(*command)
    assert program.wait() == 0
    return program.stdout


def fighter(watcher, player_id):
    return next((one for one in watcher.world["fighters"] if one["id"] == player_id), None)


def test_help_and_version_speak_of_that_game_alone(machine, stars, phosphor):
    versions = [printed(machine, program, "--version") for program in (*stars, *phosphor)]
    assert versions == [
        "stars with rules of version 1\n",
        "stars-server with rules of version 1\n",
        "phosphor 1.0\n",
        "phosphor-server 1.0\n",
    ]
    for program in stars:
        text = printed(machine, program, "--help").lower()
        for word in ["ledgehop", "platformer", "race", "--computers", "--level", "--option"]:
            assert word not in text
    text = printed(machine, phosphor[0], "--help")
    assert "first-to=1..20" in text and "team=cyan|amber" in text and "--computers" in text


@pytest.mark.parametrize("line", ['option = "first-to=7"', "[option]\nfirst-to = 7"])
def test_options_come_from_the_config_and_a_flag_overrides_it(machine, phosphor, line):
    config = machine.folder / "server.toml"
    config.write_text(line)
    for flags, value in [((), "7"), (("--option", "First-To=2"), "2")]:
        info = serve(machine, phosphor[1], "--config", config, *flags).info()
        assert (info["options"], info["name"]) == ({"first-to": value}, "Phosphor room")


@pytest.mark.parametrize(
    "flags, why",
    [
        (("--option", "first-to=0"), "first-to is a number from 1 to 20"),
        (("--option", "first-to"), "write it as NAME=VALUE"),
        (("--option", "lives=3"), 'no option "lives"; it has first-to'),
        (("--sync", "rollback"), "phosphor has secrets, so sync cannot be rollback"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_reason(machine, phosphor, flags, why):
    assert why in machine.start(phosphor[1], *flags).error(2)


def test_bots_set_options_make_choices_and_lose_sight_of_the_cloaked(machine, phosphor):
    server = serve(machine, phosphor[1])
    assert "team is one of cyan, amber" in server.lobby.try_join(choices={"team": "red"})["message"]
    ada = server.join("Ada", choices={"team": "amber"})
    bo = server.watch("Bo", spectate=False, choices={"team": "cyan"})
    assert [ada.command("set first-to 3"), ada.command("choose pilot drone")] == ["ok", "ok"]
    bo.hear("option", name="first-to", value="3")
    bo.hear("choice", player=ada.id, name="pilot", value="drone")
    wait_until(lambda: (fighter(bo, ada.id) or {}).get("pilot") == 1, "the choice to count")
    assert (fighter(bo, ada.id)["team"], fighter(bo, ada.id)["charge"]) == (1, 0)
    wait_until(lambda: ada.hold("cloak") and not fighter(bo, ada.id), "Ada to vanish")
    assert outcome(ada.ask("reset")) == "not_allowed"


def test_wasd_moves_while_the_mouse_aims_and_fires(machine, display, phosphor):
    server = serve(machine, phosphor[1])
    watcher = server.watch()
    flags = ("--connect", server.address, "--name", "Ada", "--choose", "team=amber")
    window = display.open(machine, *flags, example=phosphor[0])
    own = watcher.hear("join", name="Ada")["client"]
    start = wait_until(lambda: fighter(watcher, own), "a fighter")
    assert start["team"] == 1
    window.point(213, 5)
    window.press("d")
    x = start["body"]["position"]["x"]
    wait_until(lambda: fighter(watcher, own)["body"]["position"]["x"] > x + 256, "a step right")
    with window.holding_mouse():
        [bolt, *_] = wait_until(lambda: watcher.world["bolts"], "a bolt")
    assert bolt["velocity"]["y"] < -60


@pytest.fixture
def witnessed(machine, display, witness):
    """The window, hosting its second game; its lobby; and a watcher there."""
    port = free_port()
    window = display.open(machine, "--port", port, "--game", "second", example=witness)
    lobby = Lobby(machine.sockets, port).opened()
    watcher = lobby.watch()
    watcher.hear_from(window)
    return window, lobby, watcher


def test_two_games_with_three_axes_each_can_be_joined(witnessed):
    _, lobby, _ = witnessed
    assert lobby.info()["players"] == 1


def test_a_signal_on_the_tick_that_ends_a_match_reaches_the_view_once(witnessed):
    window, _, watcher = witnessed
    window.say("/start")
    watcher.hear("start")
    window.tap("Up")
    watcher.hear("end")
    watcher.pass_ticks(60)
    assert window.program.stdout.count("the last word") == 1


def test_a_view_gets_only_the_keys_that_nothing_else_has_used(witnessed):
    window, _, watcher = witnessed
    window.say("banana")
    watcher.hear("chat", text="banana")
    window.tap("Left", "m")
    window.program.expect(r"Released\(M\)", "stdout")
    assert window.program.stdout == "Pressed(M)\nReleased(M)\n"


def test_the_manuals_python_reads_a_map_with_integer_keys(machine, witnessed):
    _, lobby, _ = witnessed
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)[1]
    code = code.replace("7400", str(lobby.port)).replace('["world"]["players"]', '["world"]')
    assert printed(machine, sys.executable, "-c", code) == "{7: False}\n"
