"""What agents of the Python package see and earn, and what users can do with an episode."""

import shutil

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from support.programs import ROOT
from support.training import NAMES, action, make, make_vec, play_out, random_actions

import ledgehop


def feature(env, observation, name):
    return observation["features"][env.metadata["features"].index(name)]


def test_the_grid_shows_the_levels_tiles_around_the_player():
    env = make("Race", level="course-3", grid_size=(21, 13))
    env.reset(seed=0)
    for _ in range(30):
        grid = env.step(action(env, "right"))[0]["grid"]
    me, rows = env.world()["players"][0], env.level()["level"]["rows"]
    left, top = int(me["x"]) - 10, int(me["y"]) - 6

    def is_solid(x, y):
        return x < 0 or (0 <= y < len(rows) and rows[y][x] == "#")

    expected = [[is_solid(left + x, top + y) for x in range(21)] for y in range(13)]
    assert grid[:, :, env.metadata["channels"].index("solid")].tolist() == expected
    assert left < 0 and expected[7][10] and not expected[6][10]


def test_features_follow_the_player():
    env = make("Race", level="course-1")
    observation, _ = env.reset(seed=0)
    assert feature(env, observation, "grounded") == 1 and feature(env, observation, "goal_x") > 0
    observation = env.step(action(env, "left", "jump"))[0]
    assert feature(env, observation, "grounded") == 0
    assert feature(env, observation, "velocity_x") < 0 > feature(env, observation, "velocity_y")


def test_pictures_are_centred_on_the_player():
    env = make("Race", observation="pixels", render_mode="rgb_array")
    picture, _ = env.reset(seed=0)
    assert picture.shape == (64, 64, 3) and picture[32, 32].tolist() == [255, 255, 255]
    frame = env.render()
    assert frame.shape == (256, 384, 3) and frame[128, 192].tolist() == [255, 255, 255]
    assert len(np.unique(frame.reshape(-1, 3), axis=0)) >= 3


def test_a_reward_is_the_weighted_sum_of_its_parts():
    env = make("Race", frame_skip=30, reward_weights={"seconds": -2})
    env.reset(seed=0)
    _, reward, _, _, info = env.step(action(env, "right"))
    parts = info["reward_parts"]
    assert parts["seconds"] == pytest.approx(0.5) and parts["progress"] > 2
    assert reward == pytest.approx(0.1 * parts["progress"] - 1)


def test_a_skipped_frame_is_a_tick_with_the_same_action():
    skipping, plain = make("Race", frame_skip=4), make("Race")
    skipping.reset(seed=1)
    plain.reset(seed=1)
    for act in random_actions(plain, 50):
        reward = skipping.step(act)[1]
        assert reward == pytest.approx(sum(plain.step(act)[1] for _ in range(4)))
    assert skipping.world() == plain.world()


def test_a_time_limit_truncates_and_a_finish_terminates():
    idle = make("Race", max_ticks=50)
    idle.reset(seed=0)
    assert play_out(idle)[:2] == (50, False)
    piloted = make("Race", level="course-1", autopilot=True)
    piloted.reset(seed=0)
    _, terminated, totals = play_out(piloted)
    assert terminated and totals["finished"] == 1 and totals["progress"] > 50


def test_computer_players_beat_an_agent_that_stands_still():
    env = make("Brawl")
    env.reset(seed=0)
    assert len(env.world()["players"]) == 4
    _, terminated, totals = play_out(env)
    assert terminated and (totals["knocked_out"], totals["won"]) == (1, 0)


def test_all_agents_of_a_brawl_end_together_and_one_wins():
    env = ledgehop.parallel_env(mode="brawl", players=4, autopilot=True)
    env.reset(seed=2)
    wins = 0
    while env.agents:
        *_, terminated, _, infos = env.step(dict.fromkeys(env.agents, 0))
        wins += sum(info["reward_parts"]["won"] for info in infos.values())
    assert wins == 1 and all(terminated.values())


@pytest.mark.parametrize("name", ["Race", "Brawl", "Tag"])
def test_training_and_test_levels_are_apart(name):
    def numbers(seeds):
        envs = make_vec(name, 12, computers=0, level="generated", level_seeds=seeds)
        envs.reset(seed=2**31 - 6)
        return {int(envs.level(index)["name"].split("-")[1]) for index in range(12)}

    assert max(numbers("train")) < 2**31 <= min(numbers("test"))
    assert numbers(range(7, 10)) == {7, 8, 9}


def test_burrows_level_seed_decides_its_cave():
    def rows(seed, seeds):
        env = make("Burrow", level_seeds=seeds)
        env.reset(seed=seed)
        return env.level()["level"]["rows"]

    assert rows(1, range(5, 6)) == rows(2, range(5, 6)) != rows(1, range(6, 7))


def test_a_users_map_is_played_from_its_path(tmp_path):
    folder = shutil.copytree(ROOT / "engine/cargo/template/assets", tmp_path / "my maps")
    env = make("Tag", level=(folder / "vault.tmx").rename(folder / "zoë.tmx"))
    env.reset(seed=0)
    assert "zoë" in env.level()["name"] and env.step(0)[0]["grid"].any()


@pytest.mark.parametrize("name", NAMES)
def test_a_restored_state_goes_on_as_it_did(name):
    # On this level, random moves do not end a brawl.
    settings = {"level": "yard-1"} if name == "Brawl" else {}
    env, other = make(name, **settings), make(name, **settings)
    env.reset(seed=4)
    for act in random_actions(env, 30):
        seen = env.step(act)[0]
    state, future = env.save_state(), random_actions(env, 30, seed=1)
    expected = [env.step(act) for act in future]
    for restored in [env, env, other]:
        assert data_equivalence(restored.restore_state(state), seen, exact=True)
        assert data_equivalence([restored.step(act) for act in future], expected, exact=True)


def test_restoring_brings_back_the_agents_of_an_ended_episode():
    env = ledgehop.parallel_env(mode="tag", players=2, computers=0, max_ticks=1)
    env.reset(seed=0)
    start = env.save_state()
    env.step(dict.fromkeys(env.agents, 0))
    end = env.save_state()
    env.restore_state(start)
    assert env.agents == ["player_0", "player_1"]
    env.restore_state(end)
    assert env.agents == []


@pytest.mark.parametrize("name", NAMES)
def test_an_episodes_replay_verifies_even_after_the_next_has_begun(machine, tmp_path, name):
    envs = make_vec(name, 2, level="yard-1" if name == "Brawl" else "generated", max_ticks=100)
    envs.reset(seed=0)
    for actions in random_actions(envs, 105):
        envs.step(actions)
    envs.save_replay(1, tmp_path / "whole", previous=True)
    envs.save_replay(1, tmp_path / "begun")
    checks = [machine.client("replay", tmp_path / it, "--verify") for it in ["whole", "begun"]]
    assert [check.wait() for check in checks] == [0, 0]
    whole, begun = [int(check.stdout.split()[0]) for check in checks]
    # The reset took a step, which leaves the second episode 4 ticks.
    assert whole - begun == 100 - 4


def test_a_tilted_seesaw_is_seen_as_a_plank_and_not_as_the_box_around_it():
    env = make("Brawl", level="scales", autopilot=True, grid_size=(63, 63))
    env.reset(seed=1)
    for _ in range(2000):
        grid = env.step(0)[0]["grid"]
        world = env.world()
        seesaw = max((it for it in world["bodies"]), key=lambda it: abs(it["angle"]) * it["w"])
        if abs(np.sin(seesaw["angle"])) * seesaw["w"] > 3:
            break
    assert abs(np.sin(seesaw["angle"])) * seesaw["w"] > 3
    column = int(seesaw["x"]) - int(world["players"][0]["x"]) + 31
    row = int(seesaw["y"]) - int(world["players"][0]["y"]) + 31
    planks = grid[row - 2 : row + 3, column, env.metadata["channels"].index("one_way")]
    assert 1 <= planks.sum() <= 2


def test_falling_into_a_pit_is_never_progress():
    envs = make_vec("Race", 40, level="generated", max_ticks=300)
    envs.reset(seed=0)
    deaths = 0
    for _ in range(300):
        parts = envs.step([action(envs, "right")] * 40)[4]["reward_parts"]
        assert parts["progress"].max() <= 2
        deaths += parts["deaths"].sum()
    assert deaths > 10


def test_a_race_that_a_rival_has_won_terminates():
    env = make("Race", level="course-1", computers=1, frame_skip=10)
    env.reset(seed=0)
    _, terminated, totals = play_out(env)
    assert terminated and totals["finished"] == 0


def test_in_tag_the_chaser_is_an_enemy_and_sees_the_others_as_goals():
    env = ledgehop.parallel_env(mode="tag", players=2, computers=0, grid_size=(63, 63))
    observations, _ = env.reset(seed=0)
    channels = env.metadata["channels"]
    seen = {
        (feature(env, it, "chaser"), name)
        for it in observations.values()
        for name in ["enemy", "goal", "player"]
        if it["grid"][:, :, channels.index(name)].any()
    }
    assert seen == {(0, "enemy"), (1, "goal")}
