"""`--record`, and `replay --verify` on what it leaves."""

import subprocess

import pytest


@pytest.fixture
def replay(tmp_path):
    return tmp_path / "match.replay"


def verify(machine, replay):
    return machine.client("replay", replay, "--verify", "--json")


def play(machine, replay, *flags, ticks):
    """Returns the running server, a watcher, and the first tick that it saw."""
    server = machine.server("--record", replay, *flags)
    watcher = server.watch()
    first = watcher.state["tick"]
    machine.bots(server.address, "--random", count=2)
    watcher.hear("join", name="Bot 2")
    watcher.pass_ticks(ticks)
    return server, watcher, first


@pytest.mark.parametrize("flags", ["--level arena", "--game asteroids --sync lockstep"])
def test_a_stopped_servers_recording_is_whole(machine, replay, flags):
    server, watcher, first = play(machine, replay, *flags.split(), ticks=60)
    assert server.interrupt().wait() == 0
    report = verify(machine, replay).result()
    assert report["ticks"] >= watcher.state["tick"] - first and not report["cut"]
    assert verify(machine, replay).result()["checksum"] == report["checksum"]


def test_a_killed_servers_recording_verifies_and_lacks_at_most_a_second(machine, replay):
    server, watcher, first = play(machine, replay, "--level", "arena", ticks=200)
    server.kill()
    assert verify(machine, replay).result()["ticks"] >= watcher.state["tick"] - first - 60


def test_a_cut_file_plays_up_to_the_cut_and_a_damaged_one_is_refused(machine, replay):
    server, _, _ = play(machine, replay, "--level", "arena", ticks=120)
    assert server.interrupt().wait() == 0
    whole, ticks = bytearray(replay.read_bytes()), verify(machine, replay).result()["ticks"]
    replay.write_bytes(whole[:-10])
    report = verify(machine, replay).result()
    assert report["cut"] and 0 < report["ticks"] < ticks
    whole[len(whole) // 2] ^= 1
    replay.write_bytes(whole)
    assert "damaged" in verify(machine, replay).error(1)


def test_a_full_disk_stops_the_recording_and_not_the_match(machine):
    server = machine.server("--record", "/dev/full", "--level", "arena")
    watcher, seat = server.watch(), server.join()
    assert "No space left" in server.expect("the recording has stopped.*\n")[0]
    seat.hold("left")
    watcher.see_move(seat.id)
    assert server.interrupt().wait() == 0


def test_an_earlier_recording_is_never_overwritten(machine, replay):
    replay.write_text("yesterday's final")
    assert "already exists" in machine.run_server("--port", 0, "--record", replay).error(1)
    assert replay.read_text() == "yesterday's final"


def test_a_replay_of_over_4_gib_is_not_opened(machine, tmp_path):
    with open(huge := tmp_path / "huge.replay", "wb") as sparse:
        sparse.truncate((4 << 30) + 1)
    assert "at most 4 GB" in machine.client("replay", huge, "--verify").error(1)


def test_a_folder_gets_a_file_for_each_match_and_a_restart_adds_to_it(machine, tmp_path):
    config = tmp_path / "room.toml"
    config.write_text('record = "matches/"\nmode = "tag"\n')
    for _ in range(2):
        server = machine.server("--config", config)
        watcher = server.watch(spectate=False)
        for _ in range(2):
            assert server.console("start") == "ok"
            watcher.pass_ticks(30)
            assert server.console("end") == "ok"
            watcher.pass_ticks(2)
        assert server.interrupt().wait() == 0
    reports = [verify(machine, file).result() for file in (tmp_path / "matches").iterdir()]
    assert len(reports) == 4
    assert all(report["ticks"] >= 30 and not report["cut"] for report in reports)


def test_a_full_disk_is_left_with_no_empty_replays(network, tmp_path):
    (folder := tmp_path / "matches").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4k", "small", folder], check=True)
    try:
        (folder / "filler").write_bytes(bytes(4096))
        server = network.host().server("--mode", "tag", "--record", folder)
        server.watch(spectate=False).hear("start")
        server.expect("the recording has stopped")
        assert server.interrupt().wait() == 0
        assert [file.name for file in folder.iterdir()] == ["filler"]
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_pattern_names_each_rooms_files_by_its_code(machine, tmp_path):
    server = machine.server("--rooms", 2, "--record", tmp_path / "hop-{}.replay")
    codes = [server.create(), server.create()]
    for code in codes:
        server.watch(spectate=False, code=code).pass_ticks(10)
    assert server.interrupt().wait() == 0
    for code in codes:
        [file] = tmp_path.glob(f"hop-*-{code}-*.replay")
        assert verify(machine, file).result()["ticks"] >= 10
