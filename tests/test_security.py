"""What another machine, or someone who records the network, can and cannot do."""

import select

import pytest
from support.plain import outcome
from support.waiting import wait_until


@pytest.fixture
def switch(network):
    return network.switch()


def test_the_plain_protocol_is_refused_from_another_machine(switch):
    home, guest = switch.hosts(2)
    seat = home.server("--lan", port=7400).watch().seat
    refusal = guest.lobby(home.address).try_join()
    assert outcome(refusal) == "not_allowed" and "--allow-plain" in refusal["message"]
    assert outcome(guest.lobby(home.address6).try_join()) == "not_allowed"
    stolen = guest.sockets.line(seat.port, home.address).ask(type="poll", token=seat.token)
    assert outcome(stolen) == "not_allowed"


def test_the_plain_protocol_plays_in_the_clear_once_it_is_allowed(switch):
    home, guest = switch.hosts(2)
    home.server("--lan", "--allow-plain", port=7400)
    capture, seat = switch.capture(), guest.lobby(home.address).join()
    assert seat.me()["id"] == seat.id
    assert outcome(seat.ask("chat", text="marmalade")) == "ok"
    # This also shows that a capture would find what the encrypted lanes must hide.
    wait_until(lambda: b"marmalade" in capture.bytes(), "the chat line in the capture")
    assert seat.token.encode() in capture.tokens()


def test_only_the_right_password_gets_in_and_it_never_crosses_the_network(switch):
    home, guest = switch.hosts(2)
    server = home.server("--lan", "--password", "marmalade", port=7400)
    capture = switch.capture()
    for flags in [("--password", "marzipan"), ()]:
        assert "the password is wrong or missing" in guest.bots(home.address, *flags).error(1)
    assert server.info()["players"] == 0
    assert guest.bots(home.address, "--password", "marmalade", seconds=2).result()["joined"] == 1
    assert b"knock" in capture.bytes()
    assert b"marmalade" not in capture.bytes() and b"marzipan" not in capture.bytes()


def test_guessing_locks_out_the_guesser_alone(switch):
    home, guesser, friend = switch.hosts(3)
    home.server("--lan", "--password", "fig", port=7400)
    error = guesser.bots(home.address, "--password", "fog", count=10).error(1)
    assert "too many wrong passwords" in error
    assert friend.bots(home.address, "--password", "fig", seconds=2).result()["joined"] == 1


def test_a_ban_keeps_out_one_machine(switch):
    home, pest, friend = switch.hosts(3)
    server = home.server("--lan", port=7400)
    watcher, bots = server.watch(), pest.bots(home.address, "--random")
    watcher.see_move(watcher.hear("join", name="Bot 1")["client"])
    assert server.console("ban Bot 1") == "ok"
    assert bots.result()["errors"] == ["you were banned by the host"]
    assert "banned" in pest.bots(home.address).error(1)
    assert friend.bots(home.address, seconds=2).result()["joined"] == 1


def test_a_replayed_forged_or_misaddressed_datagram_is_dropped(switch):
    """The server answers where the last good datagram came from, which shows what it accepts."""
    home, guest, stranger = switch.hosts(3)
    watcher = home.server("--lan", "--level", "arena", port=7400).watch()
    capture, bots = switch.capture(), guest.bots(home.address, "--random")

    def sent(least):
        found = [one for one in capture.datagrams() if one.source[0] == guest.address]
        return len(found) >= least and found

    def is_answered(udp, payloads):
        for payload in payloads:
            udp.sendto(payload, accepted[0].destination)
        watcher.pass_ticks(60)
        return bool(select.select([udp], [], [], 0)[0])

    accepted = wait_until(lambda: sent(20), "inputs over UDP")[-10:]
    home.drop(f"udp sport {accepted[0].source[1]}")
    wait_until(home.dropped, "the bot's own datagrams to be dropped")
    so_far = len(sent(1))
    unseen = wait_until(lambda: sent(so_far + 10), "more inputs")[-1].payload
    forged = unseen[:-1] + bytes([unseen[-1] ^ 1])

    assert not is_answered(guest.sockets.udp(), [one.payload for one in accepted])
    assert not is_answered(guest.sockets.udp(), [forged])
    assert not is_answered(stranger.sockets.udp(), [unseen])
    assert is_answered(guest.sockets.udp(), [unseen])
    assert bots.interrupt().result()["disconnects"] == 0
