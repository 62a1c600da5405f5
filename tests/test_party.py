"""The party games, played by plain clients and by real windows."""

import pytest
from PIL import Image
from support.corridor import write_corridor
from support.plain import player, stage
from support.waiting import wait_until

TICKS_A_MINUTE = 60 * 60


def hold_until(seat, buttons, is_done, minutes):
    """Steps a `--step-on-input` server, and returns the world that was waited for."""
    for _ in range(minutes * TICKS_A_MINUTE):
        if is_done(world := seat.hold(*buttons)["world"]):
            return world
    pytest.fail(f"it did not happen in {minutes} minutes of play")


def test_a_plain_client_dashes_further_than_it_runs(machine):
    seat = machine.server("--step-on-input", "--level", write_corridor(machine.folder)).join()

    def distance(*buttons):
        seat.ask("reset", seed=1)
        hold_until(seat, [], lambda world: player(world, seat.id)["grounded"], 1)
        start = seat.me()["x"]
        worlds = [seat.hold(*buttons)["world"] for _ in range(9)]
        return player(worlds[-1], seat.id)["x"] - start

    assert 1 < distance("right") < 2
    assert distance("right", "dash") == pytest.approx(4.5, abs=0.3)


@pytest.mark.parametrize("mode, first", [("brawl", "running"), ("traps", "building")])
def test_a_plain_client_that_never_moves_holds_up_no_round(machine, mode, first):
    seat = machine.server("--step-on-input", "--mode", mode, "--computers", 2).join()
    hold_until(seat, [], lambda world: stage(world) == first, 1)
    hold_until(seat, [], lambda world: world["round"]["number"] == 2, 2)


def test_a_party_moves_to_one_of_the_games_that_it_offered(machine):
    seat = machine.server("--step-on-input", "--mode", "party", "--computers", 2).join()
    offers = hold_until(seat, [], lambda world: stage(world) == "voting", 1)["party"]["offers"]
    world = hold_until(seat, [], lambda world: stage(world) in ("running", "building"), 2)
    assert {"mode": world["round"]["mode"], "level": seat.ask("level")["name"]} in offers


def test_a_party_repeats_after_a_reset_through_its_changes_of_level(machine):
    seat = machine.server("--step-on-input", "--mode", "party", "--computers", 2).join()

    def episode():
        seat.ask("reset", seed=3)
        return [seat.hold()["world"] for _ in range(TICKS_A_MINUTE // 2)]

    first = episode()
    assert first[-1]["round"]["mode"] != "party"
    assert episode() == first


def test_a_second_player_joins_a_window_with_a_key_and_leaves_with_two(machine, display):
    server = machine.server("--level", write_corridor(machine.folder))
    watcher = server.watch()
    window = display.open(machine, "--connect", server.address, "--name", "Ada")
    ada = watcher.see_join("Ada")
    watcher.hear_from(window)
    window.tap("g")
    [guest] = wait_until(lambda: {it["id"] for it in watcher.world["players"]} - {ada}, "a guest")
    place = watcher.see_rest(ada)["x"]
    assert window.walk("d", watcher, guest) > 0
    assert watcher.player(ada)["x"] == place

    window.press("s")
    window.press("g")
    wait_until(lambda: not watcher.player(guest), "the guest to leave")
    assert window.walk("Left", watcher, ada) < 0


def finish_a_brawl(machine, display, home):
    """The window's player is not ready for a rematch, so the results stay."""
    server = machine.server("--mode", "brawl", "--computers", 1, "--option", "first-to=1")
    env = {"HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    watcher, window = server.watch(), display.open(machine, "--connect", server.address, env=env)
    watcher.hear_from(window)
    window.tap("r")
    [recording] = wait_until(
        lambda: list(home.glob("cache/*/matches/*.replay")), "a recording", 120
    )
    return server, watcher, window, recording


def saved_pictures(window):
    """How many are in the GIF that it says it has saved, and whether it says that is not all."""
    # Software draws each picture, while another test may be using both cores.
    said = window.program.expect(r"Saved as (.+\.gif)(, but cut short)?\n", "stdout", seconds=120)
    return Image.open(said[1]).n_frames, bool(said[2])


def test_a_gif_is_finished_when_the_results_are_closed(machine, display, tmp_path):
    _, _, window, _ = finish_a_brawl(machine, display, tmp_path)
    window.tap("m", "Escape", "Escape")
    pictures, is_cut = saved_pictures(window)
    assert pictures >= 20 and not is_cut


def test_a_gif_is_kept_when_the_next_match_starts(machine, display, tmp_path):
    server, watcher, window, _ = finish_a_brawl(machine, display, tmp_path)
    window.tap("m")
    watcher.hear_from(window)
    assert server.console("start") == "ok"
    pictures, is_cut = saved_pictures(window)
    assert pictures >= (1 if is_cut else 20)


def test_a_match_is_recorded_and_its_moment_is_saved_as_a_gif(machine, display, tmp_path):
    _, _, window, recording = finish_a_brawl(machine, display, tmp_path)
    window.tap("m")
    pictures, is_cut = saved_pictures(window)
    assert pictures >= 20 and not is_cut

    viewer = display.open(machine, "replay", recording)
    before = viewer.picture()
    wait_until(lambda: viewer.picture() != before, "the recording to play")
