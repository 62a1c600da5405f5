"""The Python package as Gymnasium and PettingZoo expect it to be."""

import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test
from support.training import (
    NAMES,
    RACE,
    action,
    env_id,
    make,
    make_vec,
    manual_blocks,
    random_actions,
)

import ledgehop

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("observation", ["grid", "pixels"])
@pytest.mark.parametrize("name", NAMES)
def test_check_env_passes(name, observation):
    check_env(make(name, observation=observation, render_mode="rgb_array"))


@pytest.mark.parametrize("mode", ["race", "brawl", "tag", "burrow"])
def test_pettingzoos_tests_pass(mode):
    def create():
        return ledgehop.parallel_env(mode=mode, players=4, max_ticks=400)

    parallel_api_test(create(), num_cycles=500)
    parallel_seed_test(create)


def test_make_vec_gives_the_native_batch_which_reuses_its_arrays():
    envs = gymnasium.make_vec(RACE, num_envs=3)
    assert type(envs) is ledgehop.VectorEnv
    first, _ = envs.reset(seed=0)
    second, rewards, *_ = envs.step([2, 2, 2])
    assert second in envs.observation_space and second["grid"].shape == (3, 11, 15, 10)
    assert second["grid"] is first["grid"] and envs.step([2, 2, 2])[1] is rewards


def test_with_copy_a_step_leaves_earlier_results_alone():
    envs = make_vec("Race", 2, copy=True)
    envs.reset(seed=0)
    kept = envs.step([2, 2])
    features = kept[0]["features"].tolist()
    later = envs.step([2, 2])
    assert kept[0]["features"].tolist() == features != later[0]["features"].tolist()
    assert not np.shares_memory(kept[1], later[1])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_batch_equals_gymnasiums_own_batch_of_single_environments(mode):
    settings = {"level": "generated", "frame_skip": 3, "max_ticks": 100}
    ours = make_vec("Race", 3, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(RACE, 3, "sync", {"autoreset_mode": mode}, **settings)
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ends = 0
    for actions in random_actions(ours, 120):
        *results, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        assert data_equivalence(results, expected, exact=True)
        assert data_equivalence(info.get("final_obs"), expected_info.get("final_obs"), exact=True)
        ends += results[3].sum()
    assert ends == 9


def test_without_autoreset_an_ended_match_waits_for_its_reset():
    envs = make_vec("Race", 2, autoreset_mode="Disabled", max_episode_steps=2)
    envs.reset(seed=0)
    envs.step([0, 0])
    envs.reset(options={"reset_mask": np.array([False, True])})
    assert envs.step([0, 0])[3].tolist() == [True, False]
    with pytest.raises(ResetNeeded, match="match 0"):
        envs.step([0, 0])


@pytest.mark.parametrize("name", NAMES)
def test_any_number_of_threads_gives_the_same(name):
    def play(threads):
        envs = make_vec(name, 20, players=2, computers=0, threads=threads, max_ticks=40, copy=True)
        envs.reset(seed=3)
        return [envs.step(actions) for actions in random_actions(envs, 60)]

    alone = play(1)
    assert data_equivalence(play(2), alone, exact=True)
    assert data_equivalence(play(5), alone, exact=True)


def test_gymnasiums_wrappers_count_the_same_return():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make_vec("Race", 2, max_ticks=60))
    envs.reset(seed=0)
    total = 0
    for _ in range(60):
        _, rewards, _, _, info = envs.step([action(envs, "right"), 0])
        total = total + rewards
    assert info["episode"]["r"] == pytest.approx(total) and total[0] > 0 > total[1]
    assert "episode" not in envs.step([0, 0])[4]


def test_environments_that_have_no_seed_differ():
    def levels():
        envs = make_vec("Race", 4, level="generated")
        envs.reset()
        return {envs.level(index)["name"] for index in range(4)}

    assert len(levels() | levels()) == 8


def test_importing_the_package_registers_its_tasks_and_loads_no_zeromq(machine):
    script = "import sys, gymnasium, ledgehop; print(*gymnasium.registry, *sys.modules)"
    program = machine.start(sys.executable, "-c", script)
    assert program.wait() == 0
    names = set(program.stdout.split())
    assert names >= set(map(env_id, NAMES)) and "zmq" not in names


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in manual_blocks("python"):
        exec(block, {})
    assert (tmp_path / "race.replay").exists()


@pytest.mark.parametrize(("limit", "expected"), [(7, 7), (5000, 90)])
def test_max_episode_steps_means_the_same_alone_and_in_a_batch(limit, expected):
    settings = {"frame_skip": 60, "max_episode_steps": limit}
    env, envs = gymnasium.make(RACE, **settings), make_vec("Race", 1, **settings)
    env.reset(seed=0)
    envs.reset(seed=0)
    ends = [(env.step(0)[3], envs.step([0])[3][0]) for _ in range(expected)]
    assert ends == [(False, False)] * (expected - 1) + [(True, True)]


def test_a_copy_of_an_environment_has_its_settings_and_takes_a_copy_of_its_state():
    for env in [make("Race", level="ferry"), ledgehop.parallel_env("race", level="ferry")]:
        env.reset(seed=0)
        other = pickle.loads(pickle.dumps(env))
        other.restore_state(copy.deepcopy({"node": env.save_state()})["node"])
        assert other.world() == env.world()
        other.reset()
        assert other.level()["name"] == "ferry"
