"""Three machines on a bridge, each with a window, and one of them the host."""

import pytest
from support import procfs
from support.corridor import write_corridor
from support.waiting import wait_until


class Party:
    """Ada hosts on the LAN. Bo and then Cy find her room in the menu, and join it."""

    def __init__(self, network, display):
        switch = network.switch()
        self.hosts = dict(zip(["Ada", "Bo", "Cy"], switch.hosts(3), strict=True))
        self.capture, home = switch.capture(), self.hosts["Ada"]
        level = write_corridor(home.folder)
        self.windows = {"Ada": display.open(home, "--lan", "--name", "Ada", "--level", level)}
        self.watcher = home.lobby().opened().watch()
        self.ids = {"Ada": self.watcher.hear_from(self.windows["Ada"])}
        for name in ["Bo", "Cy"]:
            host = self.hosts[name]
            window = display.open(host, "--offline", "--name", name, "--verbose")
            join_the_listed_room(window, host)
            self.windows[name], self.ids[name] = window, self.watcher.see_join(name)

    def walk(self, name, key):
        return self.windows[name].walk(key, self.watcher, self.ids[name])

    def scores(self):
        return {name: self.watcher.player(self.ids[name])["score"] for name in ["Bo", "Cy"]}

    def is_hosting(self, name):
        return 7400 in procfs.tcp_ports(self.windows[name].program.pid)


def join_the_listed_room(window, host):
    # "Join a room" is the third row from the end.
    window.tap("Escape", "Up", "Up", "Up", "Return")
    wait_until(lambda: host.datagrams_read() > 1, "the room to be listed")
    window.tap("Return")


@pytest.fixture
def party(network, display):
    return Party(network, display)


def test_friends_find_a_room_and_play_on_with_their_scores_when_the_host_is_killed(party):
    windows = party.windows
    windows["Bo"].say("marmalade")
    windows["Cy"].program.expect("chat from Bo: marmalade")
    for name, key in [("Bo", "Left"), ("Cy", "Right")]:
        while abs(party.watcher.player(party.ids[name])["x"] - 60) < 6:
            party.walk(name, key)
    scores = party.scores()
    assert scores["Bo"] > scores["Cy"] > 0
    # Up to a second of play may be lost.
    party.watcher.pass_ticks(60)

    windows["Ada"].program.kill()
    wait_until(lambda: party.is_hosting("Bo"), "Bo to take over")
    party.watcher = party.hosts["Bo"].lobby().watch()
    for name in ["Bo", "Cy"]:
        assert party.watcher.hear_from(windows[name]) == party.ids[name]
    assert party.scores() == scores
    assert party.walk("Bo", "Left") < 0 < party.walk("Cy", "Right")
    windows["Cy"].say("marzipan")
    windows["Bo"].program.expect("chat from Cy: marzipan")
    assert not party.is_hosting("Cy")
    assert [room["address"] for room in party.hosts["Cy"].rooms()] == [
        f"{party.hosts['Bo'].address}:7400"
    ]

    captured, senders = party.capture.bytes(), {one.source[0] for one in party.capture.datagrams()}
    assert senders == {host.address for host in party.hosts.values()} and b"knock" in captured
    assert b"marmalade" not in captured and b"marzipan" not in captured
    assert party.capture.tokens() == []


def test_a_partitioned_successor_takes_nobody_with_it_and_comes_back(party):
    ada, bo = party.hosts["Ada"], party.hosts["Bo"]
    party.watcher.pass_ticks(30)
    # Cy can still reach both, so only its own choice keeps it with Ada.
    ada.drop(f"ip saddr {bo.address}")
    bo.drop(f"ip saddr {ada.address}")
    party.watcher.hear("drop", name="Bo")
    assert party.walk("Cy", "Right") > 0 > party.walk("Ada", "Left")
    assert not party.is_hosting("Cy")

    ada.heal()
    bo.heal()
    assert party.watcher.hear("return")["client"] == party.ids["Bo"]
    wait_until(lambda: not party.is_hosting("Bo"), "Bo to have no room of its own")
    assert party.watcher.hear_from(party.windows["Bo"]) == party.ids["Bo"]
    assert party.walk("Bo", "Left") < 0
    assert [event["name"] for event in party.watcher.heard("drop")] == ["Bo"]
