"""The Python package raises an exception that names the cause, and can be used afterwards."""

import os
import signal
import threading

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from support.programs import free_port
from support.training import RACE, make, make_vec

import ledgehop


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"levle": "downs"}, TypeError, "no setting 'levle'"),
        ({"level": "dwons"}, ValueError, 'no level "dwons"'),
        ({"level": "missing/map.tmx"}, ValueError, "missing/map.tmx"),
        ({"level": "/dev/zero"}, ValueError, "/dev/zero"),
        ({"level": "nul\0.tmx"}, ValueError, "nul"),
        ({"level": "stump"}, ValueError, "no goal"),
        ({"level": 7}, TypeError, "level must be"),
        ({"level": []}, TypeError, "level must be"),
        ({"level_seeds": "test"}, ValueError, "level_seeds needs"),
        ({"level": "generated", "level_seeds": range(0)}, ValueError, "level_seeds"),
        ({"level": "generated", "level_seeds": range(-1, 4)}, ValueError, "level_seeds"),
        ({"players": 3}, ValueError, "not a multiple of players=3"),
        ({"players": 0}, ValueError, "players must be from 1"),
        ({"players": 2, "computers": 255}, ValueError, "computers=255"),
        ({"options": {"skill": "superb"}}, ValueError, "skill is one of"),
        ({"options": {"speed": 1}}, ValueError, 'no option "speed"'),
        ({"options": ["skill"]}, TypeError, "options must be a dict"),
        ({"observation": "rgb"}, ValueError, "observation must be"),
        ({"grid_size": (0, 5)}, ValueError, "grid_size"),
        ({"grid_size": 5}, TypeError, "grid_size"),
        ({"frame_skip": 1.5}, TypeError, "frame_skip must be an integer"),
        ({"max_ticks": 10**30}, ValueError, "max_ticks"),
        ({"reward_weights": {"luck": 1}}, ValueError, 'no part "luck"'),
        ({"reward_weights": {"deaths": float("nan")}}, ValueError, "'deaths'"),
        ({"threads": -1}, ValueError, "threads"),
        ({"render_mode": "human"}, ValueError, "render_mode"),
        ({"autoreset_mode": "soon"}, ValueError, "soon"),
    ],
)
def test_a_wrong_setting_is_named(settings, error, words):
    with pytest.raises(error, match=words):
        ledgehop.VectorEnv(RACE, 2, **settings)


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([0], ValueError, r"shape \(2,\)"),
        (np.zeros((2, 1), int), ValueError, r"not \(2, 1\)"),
        ([0.0, 1.0], TypeError, "float64"),
        (["left", "right"], TypeError, "integers"),
        ([2, 27], ValueError, "no action 27"),
        ([2, -1], ValueError, "no action -1"),
    ],
)
def test_a_wrong_action_steps_no_match(actions, error, words):
    envs = make_vec("Race", 2)
    envs.reset(seed=0)
    before = envs.world(0)
    with pytest.raises(error, match=words):
        envs.step(actions)
    assert envs.world(0) == before
    envs.step(np.array([2, 0, 2, 0], np.uint8)[::2])
    assert envs.world(0) != before


def test_other_mistakes_are_named(tmp_path):
    env, pair = make("Race"), ledgehop.parallel_env(players=2, computers=0)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    pair.reset(seed=0)
    for call, error, words in [
        (lambda: env.step("jump"), TypeError, "integer, not 'jump'"),
        (lambda: env.step(2**70), TypeError, "small integer"),
        (lambda: env.step(27), ValueError, "no action 27"),
        (lambda: pair.step(dict.fromkeys("abc", 0)), ValueError, "'c'"),
        (lambda: env.reset(seed=-1), ValueError, "seed"),
        (lambda: env.restore_state(b""), TypeError, "State"),
        (lambda: env.restore_state(pair.save_state()), ValueError, "other settings"),
        (lambda: env.save_replay(tmp_path / "no/such.replay"), OSError, "such.replay"),
        (lambda: env.save_replay(tmp_path / "a", previous=True), ValueError, "no previous"),
        (lambda: pair.step({"player_0": 0}), ValueError, "player_1"),
        (lambda: pair.step([0, 0]), TypeError, "dict"),
        (lambda: make("Brawl", players=2), ValueError, "parallel_env"),
        (lambda: make_vec("Race", 0), ValueError, "num_envs"),
        (lambda: make_vec("Race", 2).world(2), ValueError, "index"),
        (lambda: ledgehop.parallel_env(mode="golf"), ValueError, "'golf'.*Ledgehop/Tag-v0"),
        (lambda: ledgehop.play(None, RACE), TypeError, "policy"),
        (lambda: ledgehop.play(int, RACE, "localhost"), ValueError, "'localhost'"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_a_server_that_does_not_answer_is_named():
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(ConnectionError, match=f"'no_answer' from {address}"):
        ledgehop.play(int, RACE, address)


def test_ctrl_c_stops_a_step_part_of_the_way_through():
    # The whole step would take many seconds.
    envs = make_vec("Burrow", 512, frame_skip=600, threads=2)
    envs.reset(seed=0)
    # The timer's thread also shows that the step has released the interpreter.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        envs.step(np.zeros(512, int))
    with pytest.raises(ResetNeeded, match="part of the way"):
        envs.step(np.zeros(512, int))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_go_on_with_a_batch_that_has_threads():
    envs = make_vec("Race", 64, threads=3)
    envs.reset(seed=0)
    if (child := os.fork()) == 0:
        signal.alarm(30)
        os._exit(0 if envs.step([2] * 64)[0]["features"].any() else 1)
    assert os.waitpid(child, 0)[1] == 0
