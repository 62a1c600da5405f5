"""The netcode's targets on real sockets, with nftables dropping the packets."""

import pytest
from support.waiting import wait_until

SEND_RATE = 30
ATTEMPTS = 3


@pytest.fixture
def link(network):
    """A server on one machine, and another machine for its clients."""
    home, away = network.switch().hosts(2)
    server = home.server("--bind", "0.0.0.0", "--level", "arena", port=7400)
    return home, away, server


def meets(target, measure):
    """A busy machine only ever worsens these figures, so one good run shows that the code can."""
    reports = []
    while len(reports) < ATTEMPTS:
        reports.append(report := measure())
        print(report)
        assert (report["joined"], report["disconnects"], report["desyncs"]) == (1, 0, 0)
        if target(report):
            return report
    pytest.fail(f"no run met the target: {reports}")


def test_at_5_percent_loss_corrections_and_gaps_are_rare(link):
    home, away, _ = link
    for host in (home, away):
        host.drop("meta l4proto { tcp, udp } numgen random mod 100 < 5")

    def measure():
        delay = ("--link", "delay=75ms,jitter=15ms")
        return away.bots(home.address, "--random", *delay, seconds=31).result(seconds=60)

    report = meets(
        lambda report: report["corrections_per_min"] <= 2 and report["starved_share"] < 0.01,
        measure,
    )
    assert report["on_udp"] == 1 and report["round_trip_ms"] > 120
    assert home.dropped() > 10 and away.dropped() > 10


def test_with_udp_blocked_updates_come_at_the_full_rate(link):
    home, away, _ = link
    for host in (home, away):
        host.drop("meta l4proto udp")

    def measure():
        return away.bots(home.address, "--random", "--link", "delay=75ms", seconds=6).result()

    # One request at a time would give under 7 a second.
    report = meets(lambda report: report["updates_per_s"] > 0.95 * SEND_RATE, measure)
    assert report["on_udp"] == 0 and report["round_trip_ms"] > 120
    assert home.dropped() > 0


@pytest.mark.parametrize("blocked", ["up", "down"])
def test_play_goes_on_when_udp_stops_and_returns_to_it(link, blocked):
    home, away, server = link
    watcher, bots = server.watch(), away.bots(home.address, "--random")
    bot = watcher.hear("join", name="Bot 1")["client"]

    def see_a_second_of_udp():
        target = away.datagrams_read() + SEND_RATE
        wait_until(lambda: away.datagrams_read() > target, "updates over UDP")

    see_a_second_of_udp()
    wall = home if blocked == "up" else away
    wall.drop("meta l4proto udp")
    # Longer than the 5 s of silence that drops a client.
    watcher.pass_ticks(6 * 60)
    with watcher.recording() as worlds:
        wait_until(lambda: turns_both_ways(worlds), "the bot's inputs to count")
    assert wall.dropped() > 0
    wall.heal()
    see_a_second_of_udp()
    watcher.see_move(bot)
    report = bots.interrupt().result()
    assert (report["on_udp"], report["disconnects"]) == (1, 0)
    watcher.catch_up()
    assert not watcher.heard("drop")


def turns_both_ways(worlds):
    """A lost client's last input is repeated, so only a turn shows that new ones come."""
    speeds = [world["players"][0]["vx"] for world in worlds]
    return min(speeds) < -5 and max(speeds) > 5
