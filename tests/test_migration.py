"""Three machines on a bridge, each with a window, and one of them the host."""

import signal
import time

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

    def hosting(self):
        return [
            name
            for name, window in self.windows.items()
            if window.program.running and self.is_hosting(name)
        ]

    def earn_scores(self):
        for name, key in [("Bo", "Left"), ("Cy", "Right")]:
            while abs(self.watcher.player(self.ids[name])["x"] - 60) < 6:
                self.walk(name, key)
        scores = self.scores()
        assert scores["Bo"] > scores["Cy"] > 0
        # Up to a second of play may be lost.
        self.watcher.pass_ticks(60)
        return scores

    def gather_at(self, name, guests):
        """Waits until only `name` hosts, and returns the id that each guest speaks under there."""
        wait_until(lambda: self.hosting() == [name], f"{name} alone to host")
        self.watcher = self.hosts[name].lobby().watch()
        return {guest: self.watcher.hear_from(self.windows[guest]) for guest in guests}


def join_the_listed_room(window, host):
    # "Join a room" follows "Back to the game" and "Invite".
    window.tap("Escape", "Down", "Down", "Return")
    wait_until(lambda: host.datagrams_read() > 1, "the room to be listed")
    window.tap("Return")


@pytest.fixture
def party(network, display):
    return Party(network, display)


def test_friends_find_a_room_and_play_on_with_their_scores_when_the_host_is_killed(party):
    windows = party.windows
    windows["Bo"].say("marmalade")
    windows["Cy"].program.expect("chat from Bo: marmalade")
    scores = party.earn_scores()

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


def test_a_host_whose_link_is_cut_for_3_s_joins_the_room_that_went_on_without_it(party):
    scores = party.earn_scores()
    party.hosts["Ada"].ip("link set eth1 down")
    time.sleep(3)
    wait_until(lambda: party.hosts["Bo"].lobby().is_open(), "Bo to take over")
    party.hosts["Bo"].lobby().watch().hear_from(party.windows["Cy"])
    party.hosts["Ada"].ip("link set eth1 up")

    assert party.gather_at("Bo", party.ids) == party.ids
    assert party.scores() == scores
    assert party.walk("Ada", "Left") < 0


def test_a_host_that_is_frozen_for_2_5_s_joins_the_room_that_went_on_without_it(party):
    scores = party.earn_scores()
    party.windows["Ada"].program.signal(signal.SIGSTOP)
    time.sleep(2.5)
    wait_until(lambda: party.hosts["Bo"].lobby().is_open(), "Bo to take over")
    party.hosts["Bo"].lobby().watch().hear_from(party.windows["Cy"])
    party.windows["Ada"].program.signal(signal.SIGCONT)

    assert party.gather_at("Bo", party.ids) == party.ids
    assert party.scores() == scores
    assert party.walk("Ada", "Left") < 0


def test_a_successor_that_is_cut_off_until_its_seat_lapses_goes_back_as_a_newcomer(party):
    party.watcher.pass_ticks(60)
    party.hosts["Bo"].ip("link set eth1 down")
    party.watcher.hear("leave", seconds=60, name="Bo")
    assert party.hosting() == ["Ada", "Bo"]
    party.hosts["Bo"].ip("link set eth1 up")

    ids = party.gather_at("Ada", party.ids)
    assert ids["Bo"] > max(party.ids.values())
    assert (ids["Ada"], ids["Cy"]) == (party.ids["Ada"], party.ids["Cy"])
    party.ids = ids
    assert party.walk("Bo", "Left") < 0


def test_a_successor_whose_firewall_refuses_inbound_tcp_follows_the_others(party):
    scores = party.earn_scores()
    party.hosts["Bo"].drop("tcp flags & (syn | ack) == syn")
    party.windows["Ada"].program.kill()
    party.windows["Bo"].program.expect("this client is now hosting")

    assert party.gather_at("Cy", ["Bo", "Cy"]) == {name: party.ids[name] for name in ["Bo", "Cy"]}
    assert party.scores() == scores
    assert party.walk("Bo", "Left") < 0


def test_while_a_room_has_two_hosts_it_is_listed_at_the_one_that_will_survive(party):
    party.watcher.pass_ticks(60)
    ada, bo, cy = party.hosts.values()
    # Cy's list goes on hearing both.
    ada.drop("meta l4proto { tcp, udp }")
    wait_until(lambda: bo.lobby().is_open(), "Bo to take over")
    bo.lobby().watch().hear_from(party.windows["Cy"])
    for _ in range(3):
        assert [room["address"] for room in cy.rooms()] == [f"{bo.address}:7400"]
    assert party.hosting() == ["Ada", "Bo"]
    ada.heal()
    assert party.gather_at("Bo", party.ids) == party.ids
