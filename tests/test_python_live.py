"""The Python package beside a real server."""

import itertools
import sys

import pytest
from gymnasium.utils.env_checker import data_equivalence
from support.plain import outcome, stage
from support.programs import Server
from support.training import RACE, action, env_id, make, random_actions
from support.waiting import wait_until

import ledgehop


@pytest.mark.parametrize(
    ("name", "flags", "settings"),
    [
        ("Race", "--mode race --level downs", {}),
        (
            "Race",
            "--mode race --level course-9 --computers 2",
            {"level": "course-9", "computers": 2},
        ),
        ("Brawl", "--mode brawl --computers 3", {}),
        ("Tag", "--mode tag --computers 3 --option skill=hard", {"options": {"skill": "hard"}}),
        ("Burrow", "--game burrow", {}),
    ],
)
def test_the_same_seed_and_actions_give_the_same_worlds_as_a_server(machine, name, flags, settings):
    env = make(name, **settings)
    env.reset(seed=7)
    seat = machine.server("--step-on-input", *flags.split()).join()
    world = seat.ask("reset", seed=7)["world"]
    while name != "Burrow" and stage(world) != "running":
        world = seat.hold()["world"]
    start = env.world()
    assert world == start
    for act in random_actions(env, 300):
        has_ended = env.step(act)[2]
        assert seat.hold(*env.metadata["actions"][act])["world"] == env.world()
        if has_ended:
            break
    assert env.world() != start


class Enough(Exception):
    pass


@pytest.mark.parametrize(
    ("name", "flags", "settings"),
    [
        ("Race", "--mode race", {"frame_skip": 3, "grid_size": (9, 7)}),
        ("Race", "--mode race", {"observation": "pixels"}),
    ],
)
def test_a_policy_in_a_room_sees_what_it_saw_in_training(machine, name, flags, settings):
    env = make(name, **settings)
    actions = random_actions(env, 60)
    expected = [env.reset(seed=0)[0]] + [env.step(act)[0] for act in actions[:-1]]
    seen = []

    def policy(observation):
        seen.append(observation)
        if len(seen) == len(actions):
            raise Enough
        return actions[len(seen) - 1]

    server = machine.server("--step-on-input", *flags.split())
    with pytest.raises(Enough):
        ledgehop.play(policy, env_id(name), server.address, **settings)
    assert data_equivalence(seen, expected, exact=True)
    assert server.info()["players"] == 0


def test_an_agent_plays_round_after_round_as_the_level_changes(machine):
    server = machine.server("--mode", "brawl", "--computers", 1, "--password", "sesame")
    watcher = server.watch(password="sesame")
    left = action(make("Brawl"), "left", "dash")
    presses = itertools.cycle([left, left - 18])
    with pytest.raises(ConnectionError, match="wrong_password"):
        ledgehop.play(int, "brawl", server.address)
    server.console("speed 4")
    ledgehop.play(lambda _: next(presses), "brawl", server.address, password="sesame", episodes=2)
    watcher.hear("leave", name="Agent")
    assert watcher.heard("level") and watcher.heard("round_over", number=1)


def test_a_room_with_another_mode_gets_a_warning_and_play_ends_when_it_closes(machine):
    server = machine.server("--mode", "tag")
    script = f"import ledgehop; ledgehop.play(int, {RACE!r}, {server.address!r})"
    agent = machine.start(sys.executable, "-c", script)
    agent.expect("the room's mode is 'tag'")
    server.interrupt()
    assert agent.wait() == 0


@pytest.mark.parametrize("flags", [(), ("--one-port",)])
def test_a_slow_policy_gets_its_seat_back_and_play_ends_if_the_room_closes_meanwhile(
    machine, flags
):
    server = machine.server("--game", "burrow", *flags)
    watcher = server.watch()
    pauses = [lambda: watcher.hear("drop"), lambda: watcher.hear("return"), server.interrupt]

    def policy(_):
        pauses.pop(0)()
        return 0

    ledgehop.play(policy, "burrow", server.address)
    assert not pauses


def test_a_snapshot_follows_setup_and_holds_no_secret(machine, phosphor):
    server = machine.start(phosphor[1], "--port", 0, kind=Server).attach(machine.sockets)
    ada = server.join("Ada", choices={"team": "amber"})
    bo = server.join("Bo", choices={"team": "cyan"})
    assert "snapshot" not in bo.ask("poll")
    setups = [seat.ask("setup") for seat in (ada, bo)]
    assert setups[0] == setups[1] and outcome(setups[0]) == "setup"

    def is_hidden():
        ada.hold("cloak")
        return [fighter["id"] for fighter in bo.ask("poll")["world"]["fighters"]] == [bo.id]

    wait_until(is_hidden, "Ada to vanish")
    whole, concealed = ada.hold("cloak"), bo.ask("poll")
    assert concealed["setup"] == setups[1]["number"]
    assert len(concealed["snapshot"]) < len(whole["snapshot"])
