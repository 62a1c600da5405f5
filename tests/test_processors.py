"""The same game on every processor and system: Windows under Wine, ARM under qemu, and a page."""

import shutil

import pytest
from support.programs import BIN, ROOT
from support.waiting import wait_until
from support.web import serve_statically

# What a window kept has no inputs, so there is nothing in it to simulate.
REPLAYS = [path for path in sorted(ROOT.glob("game/samples/*.replay")) if "seen" not in path.name]
OTHERS = ["windows", pytest.param("aarch64", marks=pytest.mark.release)]
BOTS = 2


def verdict(machine, replay, build=BIN):
    """`cargo test` holds this machine's checksums to the committed ones."""
    program = machine.client("replay", "--verify", replay, build=build)
    assert program.wait(120) == 0
    assert "ticks verified, checksum" in program.stdout
    return program.stdout.strip()


@pytest.fixture(params=OTHERS)
def other(request):
    return request.getfixturevalue(request.param)


def test_the_committed_replays_give_the_same_checksums(machine, other):
    assert len(REPLAYS) >= 4
    for replay in REPLAYS:
        assert verdict(machine, replay, other) == verdict(machine, replay)


def test_they_do_in_a_page_too(network, browsers, web_root):
    home, away = network.switch().hosts(2)
    site = shutil.copytree(web_root, home.folder / "site")
    origin = serve_statically(home, site)
    for replay in REPLAYS:
        shutil.copy(replay, site)
        page = browsers.open(away, f"{origin}/?replay={replay.name}&verify")
        assert page.expect("ticks verified") == verdict(home, replay)
        assert "is verified" in page.tab.text_content("#words")
    page = browsers.open(away, f"{origin}/?replay=page.css&verify")
    page.tab.wait_for_selector("#words:has-text('not a Ledgehop replay')")


@pytest.mark.parametrize("hosts", ["the other", "this one"])
def test_bots_that_simulate_stay_in_step_with_the_server(machine, other, hosts):
    host, guest = (other, BIN) if hosts == "the other" else (BIN, other)
    # There are crates in the arena, which rapier moves in floating point.
    server = machine.server("--level", "arena", "--sync", "lockstep", build=host)
    watcher = server.watch()
    bots = machine.bots(server.address, "--random", count=BOTS, seconds=8, build=guest)
    wait_until(lambda: len(watcher.heard("join")) >= BOTS, "the bots to join")
    report = bots.result()
    assert report["errors"] == []
    assert (report["joined"], report["disconnects"], report["desyncs"]) == (BOTS, 0, 0)
    assert report["updates_per_s"] > 10
    assert report["on_udp"] == BOTS
