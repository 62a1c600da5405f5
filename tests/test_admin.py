"""`ledgehop-server admin`, saved bans, health and draining."""

import stat

import pytest
from support.plain import Lobby, outcome
from support.programs import free_port
from support.waiting import wait_until


class Operated:
    """A server with a state folder, and its operator."""

    def __init__(self, machine, *flags, **options):
        self.machine, self.state = machine, machine.folder / "state"
        self.server = machine.server("--state", self.state, *flags, **options)

    def run(self, line):
        return self.machine.run_server("admin", "--state", self.state, *line.split())

    def admin(self, line):
        program = self.run(line)
        assert program.wait() == 0, program.stderr
        return program.stdout


def test_the_operator_lists_announces_kicks_and_closes(machine):
    hub = Operated(machine, "--rooms", 3)
    server = hub.server
    ada = server.watch("Ada", spectate=False)
    bo = server.watch("Bo\nFAKE", spectate=False, code=server.create(mode="tag"))
    cy = server.watch("Cy", code=bo.seat.code)
    public, private = ada.seat.code, bo.seat.code

    rooms = {line.split()[0]: line.split()[1:5] for line in hub.admin("rooms").splitlines()}
    assert rooms == {
        public: ["public", "1/4", "platformer", "free"],
        private: ["private", "1/4", "platformer", "tag"],
    }
    assert sorted(line.split() for line in hub.admin("players").splitlines()) == sorted(
        [
            [public, "1", "127.0.0.1", "playing", "plain", "Ada"],
            [private, "1", "127.0.0.1", "playing", "plain", r"Bo\nFAKE"],
            [private, "2", "127.0.0.1", "watching", "plain", "Cy"],
        ]
    )

    hub.admin(f"in {private} say Only here")
    hub.admin("say Five minutes")
    for watcher in [ada, bo]:
        watcher.hear("system", text="Five minutes")
    assert bo.heard("system", text="Only here") and not ada.heard("system", text="Only here")

    hub.admin(f"in {private.lower()} kick 1")
    cy.hear("leave", client=bo.id)
    hub.admin(f"close {private}")
    assert outcome(server.lobby.try_join(code=private)) == "unknown_room"
    ada.pass_ticks(10)


@pytest.mark.parametrize(
    "line, named",
    [
        ("dance", "help"),
        ("kick 1", "in CODE"),
        ("close BBBBBB", "no room"),
        ("in ../x who", "no room"),
        ("ban 192.0.2.0/33", "prefix"),
        ("unban 192.0.2.1", "no such ban"),
    ],
)
def test_a_wrong_command_fails_with_its_reason(machine, line, named):
    assert named in Operated(machine, "--rooms", 1).run(line).error(1)


def test_only_the_operator_can_reach_the_socket_and_it_is_found_by_the_port(machine, tmp_path):
    port, home = free_port(), {"XDG_CONFIG_HOME": str(tmp_path / "home")}

    def admin():
        return machine.run_server("admin", "--port", port, "health", env=home)

    server = machine.server(port=port, env=home)
    [socket] = (tmp_path / "home").glob("**/socket")
    assert stat.S_IMODE(socket.parent.stat().st_mode) == 0o700
    asked = admin()
    assert (asked.wait(), asked.stdout) == (0, "ok\n")
    server.kill()
    assert "no server answers" in admin().error(1)
    machine.server(port=port, env=home)
    assert admin().wait() == 0


@pytest.mark.parametrize("flags", [(), ("--rooms", 3)], ids=["one room", "many"])
def test_a_ban_on_a_prefix_removes_those_in_it_and_outlives_the_server(network, flags):
    home, away = network.switch().hosts(2)
    flags = (*flags, "--bind", "0.0.0.0", "--allow-plain")
    first = Operated(home, *flags, port=7400)
    watcher = first.server.watch(spectate=False)
    away.lobby(home.address).watch("Eve", spectate=False)
    prefix = away.address.rsplit(".", 1)[0] + ".0/24"
    first.admin(f"ban {prefix}")
    watcher.hear("leave", name="Eve")
    watcher.close()
    first.server.kill()

    second = Operated(home, *flags, port=7400)
    assert second.admin("bans") == f"{prefix}\n"
    assert outcome(away.lobby(home.address).try_join()) == "banned"
    assert second.server.join().command("unban") == "ok"
    assert outcome(away.lobby(home.address).try_join()) == "banned"
    second.admin(f"unban {prefix}")
    assert outcome(away.lobby(home.address).try_join()) == "welcome"
    assert prefix not in (second.state / "bans.toml").read_text()


def test_bans_that_cannot_be_read_stop_the_server_and_are_kept(machine, tmp_path):
    (bans := tmp_path / "bans.toml").write_text('bans = ["192.0.2"]\n')
    assert "bans.toml: line 1" in machine.run_server("--port", 0, "--state", tmp_path).error(1)
    assert bans.read_text() == 'bans = ["192.0.2"]\n'


@pytest.mark.parametrize("flags", [(), ("--rooms", 3)], ids=["one room", "many"])
def test_a_drain_lets_the_match_end_and_then_exits(machine, flags):
    operated = Operated(machine, *flags, "--mode", "tag", "--metrics", 0)
    server = operated.server
    watcher, seat = server.watch(spectate=False), server.join()
    seat.hear("start")
    assert server.http_get("/health") == (200, "ok\n")
    operated.admin("drain")
    assert operated.admin("health") == "draining\n"
    metrics = server.metrics()
    assert (metrics["draining"], metrics["matches"]) == (1, 1)
    assert "about to stop" in server.lobby.try_join()["message"]
    assert server.join(token=seat.token).id == seat.id

    watcher.pass_ticks(150)
    assert server.running
    where = f"in {seat.code} " if seat.code else ""
    operated.admin(f"{where}end")
    watcher.hear("end")
    assert server.wait() == 0


def test_a_drain_makes_no_rooms_and_does_not_wait_for_ever(machine):
    hub = Operated(machine, "--rooms", 3, "--drain-seconds", 2)
    watcher = hub.server.watch(spectate=False)
    hub.admin("drain")
    assert outcome(hub.server.lobby.try_create()) == "full"
    wait_until(lambda: watcher.heard("system"), "the players to be told")
    assert hub.server.wait() == 0
    assert not Lobby(machine.sockets, hub.server.port).is_open()
