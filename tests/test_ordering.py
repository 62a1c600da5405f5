"""All threads feed one queue, which is handled first come, first served."""

import random

import zmq
from support.plain import outcome
from support.stall import stalled

JOIN = dict(type="join", protocol=1, name="Racer")


def queue(line, **request):
    """Sends a request, and returns once the port's thread has passed it on."""
    line.send(**request)
    # That thread refuses this one by itself, after the first.
    assert outcome(line.ask(type="dance")) == "bad_request"


def test_the_first_of_two_to_ask_gets_the_last_seat(machine):
    server = machine.server("--max-players", 2, "--step-on-input")
    server.watch(spectate=False)
    lines = [machine.sockets.line(server.port, kind=zmq.DEALER) for _ in range(2)]
    for first, second in [lines, lines[::-1]] * 3:
        with stalled(server, "simulation"):
            queue(first, **JOIN)
            queue(second, **JOIN)
        welcome, refusal = first.receive(), second.receive()
        assert (outcome(welcome), outcome(refusal)) == ("welcome", "full")
        assert server.console(f"kick {welcome['client']}") == "ok"


def test_of_two_who_ask_at_once_exactly_one_gets_the_last_seat(machine):
    server = machine.server("--max-players", 1)
    lines = [machine.sockets.line(server.port) for _ in range(2)]
    for _ in range(20):
        for line in lines:
            line.send(**JOIN)
        refusal, welcome = sorted((line.receive() for line in lines), key=outcome)
        assert (outcome(refusal), outcome(welcome)) == ("full", "welcome")
        assert server.console(f"kick {welcome['client']}") == "ok"


def test_requests_on_four_ports_take_effect_in_arrival_order(machine):
    server = machine.server("--step-on-input")
    listener = server.watch()
    seats = [server.join(kind=zmq.DEALER) for _ in range(4)]
    speakers = random.Random(1).choices(seats, k=40)
    with stalled(server, "simulation"):
        for seat in speakers:
            queue(seat.line, type="chat", token=seat.token, text="me")
    assert server.console("say Done") == "ok"
    listener.hear("system", text="Done")
    assert [event["from"] for event in listener.heard("chat")] == [seat.id for seat in speakers]
