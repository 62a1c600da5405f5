"""`--step-on-input`: the server as a training environment."""

import random

import pytest
import zmq
from support.plain import outcome


def episode(seat, seed, buttons):
    choices = random.Random(1)
    worlds = [seat.ask("reset", seed=seed)["world"]]
    for _ in range(30):
        held = choices.sample(buttons, 2)
        worlds += [seat.hold(*held)["world"] for _ in range(10)]
    return worlds


@pytest.mark.parametrize(
    "flags",
    [
        "--level arena",
        "--mode race",
        "--mode tag --computers 1",
        "--mode coop --computers 3",
        "--mode race --max-players 40 --computers 39",
        "--mode brawl --computers 3",
        "--mode traps --computers 3",
        "--mode party --computers 3",
        "--game asteroids",
        "--game burrow --computers 1",
    ],
)
def test_the_same_seed_and_inputs_give_the_same_worlds(machine, flags):
    buttons = ["left", "right", "up", "fire" if "asteroids" in flags else "down"]
    seat = machine.server("--step-on-input", *flags.split()).join()
    first = episode(seat, 7, buttons)
    assert first[0] != first[-1]
    other = episode(seat, 8, buttons)
    assert episode(seat, 7, buttons) == first
    if "--game" in flags:
        assert other != first
    fresh = machine.server("--step-on-input", *flags.split()).join()
    assert episode(fresh, 7, buttons) == first


def test_each_input_is_one_tick_and_no_rate_is_limited(machine):
    seat = machine.server("--step-on-input", "--level", "arena").join()
    start = seat.hold()["tick"]
    assert [seat.hold()["tick"] - start for _ in range(3000)] == list(range(1, 3001))
    assert {outcome(seat.ask("level")) for _ in range(300)} == {"level"}


def test_a_tick_waits_for_every_player(machine):
    server = machine.server("--step-on-input")
    quick, slow = server.join(kind=zmq.DEALER), server.join()
    before = slow.ask("poll")["tick"]
    quick.send("input", buttons=["right"])
    assert slow.ask("poll")["tick"] == before
    assert slow.hold()["tick"] == quick.receive()["tick"] == before + 1
