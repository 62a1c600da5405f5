"""A client and a server with different versions of a game's rules say which must be updated."""

import re
from pathlib import Path

from support.programs import Machine, Server


def versions_in(refusal: str) -> tuple[int, int]:
    """The server's version, and the client's."""
    both = r"the server has version (\d+) of platformer, and this client has version (\d+)"
    found = re.search(both, refusal)
    assert found, refusal
    return int(found[1]), int(found[2])


def test_bots_are_told_to_update_by_a_server_with_newer_rules(
    machine: Machine, other_version: Path
) -> None:
    server = machine.start(other_version, "--port", 0, kind=Server).attach(machine.sockets)
    bots = machine.bots(server.address)
    assert bots.wait() == 1
    theirs, ours = versions_in(bots.stderr)
    assert theirs == ours + 1
    assert "update this client" in bots.stderr


def test_a_client_with_newer_rules_is_told_that_the_server_must_be_updated(
    machine: Machine, other_version: Path
) -> None:
    client = machine.start(other_version, "join", machine.server().address)
    assert client.wait() == 0
    assert client.stdout.startswith("wrong_version: ")
    theirs, ours = versions_in(client.stdout)
    assert ours == theirs + 1
    assert "the server must be updated" in client.stdout
