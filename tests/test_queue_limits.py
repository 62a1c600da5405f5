"""When a thread stops taking from its queue, the queue stays bounded and the server recovers."""

import pytest
from support.plain import outcome
from support.stall import stalled
from support.waiting import wait_until
from support.zmtp import Wire, request


def chatter(machine, server):
    """A connection to a new client's port, and a request that the simulation must answer."""
    seat = server.join()
    return Wire(machine.sockets.tcp(seat.port)), dict(type="chat", token=seat.token, text="!")


def queue_128(wire, fields):
    wire.tcp.sendall(request(**fields) * 128)
    # The port's own thread refuses this, so no refusal came before it.
    assert outcome(wire.ask(type="dance")) == "bad_request"


def test_at_most_2048_events_wait_for_the_simulation(machine):
    server = machine.server("--step-on-input", "--max-players", 17)
    *fitting, (last, chat) = [chatter(machine, server) for _ in range(17)]
    with stalled(server, "simulation"):
        for wire, fields in fitting:
            queue_128(wire, fields)
        refusal = last.ask(**chat)
        assert outcome(refusal) == "rate_limited" and "busy" in refusal["message"]
    assert {outcome(wire.receive()) for wire, _ in fitting for _ in range(128)} == {"ok"}
    assert outcome(last.ask(**chat)) == "ok"


def test_a_client_has_at_most_half_its_ports_queue_of_256_in_flight(machine):
    server = machine.server("--step-on-input")
    wire, chat = chatter(machine, server)
    with stalled(server, "simulation"):
        queue_128(wire, chat)
        assert outcome(wire.ask(**chat)) == "rate_limited"
    assert [outcome(wire.receive()) for _ in range(128)] == ["ok"] * 128
    assert outcome(wire.ask(**chat)) == "ok"


def test_the_lobby_queues_512_infos_and_1024_in_all_which_leaves_room_for_players(machine):
    server = machine.server("--step-on-input")
    player, chat = chatter(machine, server)
    info, join = dict(type="info"), dict(type="join", protocol=1, name="Eve", game="chess")
    wires = [Wire(machine.sockets.tcp(server.port)) for _ in range(8)]
    with stalled(server, "simulation"):
        for flooders, fields in [(wires[:4], info), (wires[4:], join)]:
            for wire in flooders:
                queue_128(wire, fields)
            assert "busy" in flooders[0].ask(**fields)["message"]
        queue_128(player, chat)
    assert outcome(player.receive()) == "ok"
    answers = [outcome(wire.receive()) for wire in wires for _ in range(128)]
    assert answers == ["info"] * 512 + ["wrong_game"] * 512
    assert outcome(server.lobby.try_join()) == "welcome"


def test_joins_among_a_burst_of_infos_are_answered(machine):
    server = machine.server("--step-on-input", "--max-players", 9)
    wires = [Wire(machine.sockets.tcp(server.port)) for _ in range(8)]
    with stalled(server, "lobby"):
        for wire in wires:
            wire.tcp.sendall(request(type="info") * 900)
            wire.tcp.sendall(request(type="join", protocol=1, name="Eve"))
    wait_until(lambda: outcome(server.lobby.try_join()) == "welcome", "a welcome")


def test_a_stuck_client_thread_holds_up_nobody_else(machine):
    server = machine.server("--level", "arena")
    watcher, stuck = server.watch(), server.join()
    stuck.ask("poll")
    with stalled(server, f"client-{stuck.id}"):
        other = server.join()
        other.hold("left")
        watcher.see_move(other.id)
        assert server.console(f"kick {stuck.id}") == "ok"
        assert server.join().me()


def test_a_recording_stops_when_1024_pieces_wait_for_the_disk(machine, tmp_path):
    server = machine.server("--step-on-input", "--level", "arena", "--record", tmp_path / "r")
    seat = server.join()
    with stalled(server, "recorder"):
        # Each reset ends a piece.
        for resets in range(1100):
            seat.ask("reset", seed=resets)
            if seat.heard("system", text="The recording has stopped."):
                break
        else:
            pytest.fail("the recording went on")
        assert resets > 400
        server.expect("the disk cannot keep up")
        assert outcome(seat.hold()) == "state"
    wait_until(lambda: (tmp_path / "r").stat().st_size, "what was waiting to be written")
