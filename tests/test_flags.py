"""Flags and the config file, and how the programs fail."""

import socket

import pytest
from support import procfs
from support.plain import outcome
from support.programs import BIN, free_port


@pytest.mark.parametrize(
    "flags, named",
    [
        ("--port 70000", "--port"),
        ("--port 0 --prot 1", "--port"),
        ("--port 0 --max-players 0", "1..=256"),
        ("--port 0 --max-players 257", "1..=256"),
        ("--port 0 --game asteroids --max-players 5", "1 to 4"),
        ("--port 0 --send-rate 61", "--send-rate"),
        ("--port 0 --client-ports 9-1", "the lower first"),
        ("--port 0 --sync psychic", "lockstep"),
        ("--port 0 --game chess", "asteroids"),
        ("--port 0 --mode golf", "race"),
        ("--port 0 --bind nowhere", "--bind"),
        ("--port 0 --metrics x", "--metrics"),
        ("--port 0 --web x", "--web"),
        ("--port 0 --web 0 --web-origin games.example", "https://games.example"),
        ("--port 0 --web 0 --web-proxy nginx", "--web-proxy"),
        ("--port 0 --web-origin *", "--web PORT"),
        ("--port 0 --one-port --client-ports 1-9", "--client-ports"),
        ("--port 0 --rooms 0", "1..=10000"),
        ("--port 0 --agones", "--rooms N"),
        ("--port 0 --agones --rooms 1001", "at most 1000"),
        ("--port 0 --rooms 2 --record all.replay", "a folder"),
        ("--port 0 --rooms 2 --web-link nowhere:x", "--web-link"),
        ("--port 0 --fleet hop", "--front-door"),
        ("--port 0 --front-door allocator", "URL"),
        ("--port 0 --front-door https://127.0.0.1:1", "--fleet-tls"),
        ("--port 0 --name " + "n" * 33, "32 characters"),
    ],
)
def test_a_bad_server_flag_gets_one_line_and_status_2(machine, flags, named):
    assert named in machine.run_server(*flags.split()).error(2)


@pytest.mark.parametrize(
    "flags, named",
    [
        ("--offline --players 5", "--players"),
        ("--offline --mode golf", "race"),
        ("--offline --spectate --players 2", "--spectate"),
        ("--connect 127.0.0.1:70000", "65535"),
        ("--link loss=lots", "--link"),
        ("http://127.0.0.1:70000/", "65535"),
        ("--offline --invite network", "--invite"),
        ("bots --count 0", "--count"),
        ("bots --count 2001", "2000"),
        ("--code BCD340", "a code is 6 of"),
        ("--code BCD347", "--connect"),
        ("replay", "FILE"),
    ],
)
def test_a_bad_client_flag_gets_one_line_and_status_2(machine, flags, named):
    assert named in machine.client(*flags.split()).error(2)


@pytest.mark.parametrize("level, named", [("nowhere", "arena"), ("absent.tmx", "absent.tmx")])
def test_a_missing_level_is_named(machine, level, named):
    assert named in machine.run_server("--port", 0, "--level", level).error(1)


@pytest.mark.parametrize("env", [{}, {"DISPLAY": "nonsense"}], ids=["unset", "wrong"])
def test_a_missing_display_gets_one_line(machine, env):
    assert "DISPLAY" in machine.client("--offline", env=env).error(1)


def test_the_config_file_sets_the_room_and_flags_override_it(machine, tmp_path):
    config = tmp_path / "room.toml"
    config.write_text('name = "Den"\nmode = "tag"\nmax-players = 6\nrecord = "match.replay"\n')
    info = machine.server("--config", config, "--max-players", 8).info()
    assert (info["name"], info["mode"], info["max_players"]) == ("Den", "tag", 8)
    assert (tmp_path / "match.replay").exists()


@pytest.mark.parametrize(
    "mistake",
    [
        "max-palyers = 4",
        "max-players = 900",
        'send-rate = "fast"',
        'sync = "psychic"',
        'client-ports = "9-1"',
        'web-proxy = ["nginx"]',
        'name = "unfinished',
        "version = 99",
    ],
)
def test_a_mistake_in_the_config_file_is_named_with_its_line(machine, tmp_path, mistake):
    config = tmp_path / "room.toml"
    config.write_text(f"# My room\nport = 0\n{mistake}\n")
    # What stands before the = of a line that is not TOML might be anything.
    place = "line 3:" if "unfinished" in mistake else f"line 3 ({mistake.split()[0]})"
    assert f"room.toml: {place}" in machine.run_server("--config", config).error(1)


@pytest.mark.parametrize(
    "mistake, place",
    [
        ('mode = "golf"', "3 (mode)"),
        ('game = "chess"', "3 (game)"),
        ('level = "moon"', "3 (level)"),
        ('level = "moon.tmx"', "3 (level)"),
        ('game = "asteroids"\nmax_players = 9', "4 (max_players)"),
        (f'name = "{"a" * 40}"', "3 (name)"),
        ("empty-seconds = 5", "3 (empty-seconds)"),
        ('rooms = 2\nweb-link = "here"', "4 (web-link)"),
        ('record = "/proc/replays/"', "3 (record)"),
        ('option = ["skill=godlike"]', "3 (option)"),
        ('[option]\ncontact = "on"\nskill = "godlike"', "5 (option)"),
        ('[options]\ncontact = "on"\nskil = "hard"', "5 (options)"),
        ('web = 0\nweb-proxy = [\n"127.0.0.1",\n"nginx",\n]', "6 (web-proxy)"),
    ],
)
def test_a_value_that_the_game_or_the_system_refuses_is_named_with_its_line(
    machine, tmp_path, mistake, place
):
    config = tmp_path / "room.toml"
    config.write_text(f"# My room\nport = 0\n{mistake}\n")
    server = machine.run_server("--config", config)
    assert server.wait() != 0 and f"room.toml: line {place}" in server.stderr


def test_a_mistake_in_a_flag_is_not_blamed_on_the_config_file(machine, tmp_path):
    config = tmp_path / "room.toml"
    config.write_text('port = 0\nmode = "race"\n')
    assert "room.toml" not in machine.run_server("--config", config, "--mode", "golf").error(2)


def test_letter_case_does_not_matter_in_a_name(machine, tmp_path):
    config = tmp_path / "room.toml"
    names = dict(game="Platformer", mode="Race", level="DOWNS", sync="Rollback", log_format="JSON")
    config.write_text("".join(f'{key} = "{name}"\n' for key, name in names.items()))
    info = machine.server("--config", config).info()
    assert (info["game"], info["mode"], info["level"]) == ("platformer", "race", "downs")


def test_a_tilde_means_the_home_folder(machine, tmp_path):
    config, home = tmp_path / "room.toml", tmp_path / "home"
    config.write_text('record = "~/replays/"\n')
    machine.server("--config", config, "--state=~/state", env={"HOME": str(home)}).info()
    assert {"replays", "state"} <= {path.name for path in home.iterdir()}
    assert not list(tmp_path.rglob("~"))


@pytest.mark.parametrize(
    "mistake",
    [
        'password = "hunter2',
        'Password = "hunter2"',
        "password = hunter2",
        'password: "hunter2"',
        'password "hunter2"',
        'password = ["hunter2"]',
        'password = "a" hunter2',
        'password = "hunter2"\npassword = "hunter2"',
        'max-players = "hunter2"',
        'sync = "hunter2"',
        'bind = "hunter2"',
        'web = "hunter2"',
        'version = "hunter2"',
        'mode = "hunter2"',
        'game = "hunter2"',
        'level = "hunter2"',
        'level = "hunter2.tmx"',
        'record = "/proc/hunter2/"',
        'record = "/proc/hunter2"',
        'state = "/proc/hunter2"',
    ],
)
def test_no_value_from_the_config_file_is_repeated_in_an_error(machine, tmp_path, mistake):
    config = tmp_path / "room.toml"
    config.write_text(f"port = 0\n{mistake}\n")
    server = machine.run_server("--config", config)
    assert server.wait() != 0
    assert server.stderr.startswith("error: ") and "hunter2" not in server.stderr


def test_a_version_in_quotes_is_told_to_be_a_number(machine, tmp_path):
    config = tmp_path / "room.toml"
    config.write_text('version = "1"\n')
    error = machine.run_server("--port", 0, "--config", config).error(1)
    assert "number" in error and "later" not in error


def test_a_config_file_over_16_mib_is_refused(machine, tmp_path):
    config = tmp_path / "room.toml"
    config.write_bytes(b"#" * (16 << 20) + b"\n")
    assert "at most 16 MB" in machine.run_server("--port", 0, "--config", config).error(1)


def test_a_taken_lobby_port_is_named(machine):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        error = machine.run_server("--port", port).error(1)
    assert f"port {port} is taken" in error and "--port" in error


def test_a_taken_dedicated_port_is_skipped(machine):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        taken = holder.getsockname()[1]
        seat = machine.server("--client-ports", f"{taken}-{taken + 20}").join()
        assert taken < seat.port <= taken + 20
        assert seat.me()["id"] == seat.id


def test_dedicated_ports_run_out_and_come_back(machine):
    port = free_port()
    server = machine.server("--client-ports", f"{port}-{port}")
    seat = server.join()
    assert outcome(server.lobby.try_join()) == "full"
    seat.ask("leave")
    assert server.join().port == port


def test_too_few_descriptors_are_announced_at_the_start(machine):
    limited = ("sh", "-c", 'ulimit -n 128 && exec "$@"', "sh", BIN / "ledgehop-server")
    server = machine.start(*limited, "--port", 0, "--max-players", 256)
    assert "ulimit -n" in server.expect(r"only \d+ of 256 players fit.*")[0]


def test_with_no_flags_the_server_is_on_loopback_port_7400(network):
    host = network.host()
    server = host.run_server().attach(host.sockets)
    assert server.stdout == "listening on 127.0.0.1:7400\n"
    assert [server.join().port for _ in range(4)] == [7401, 7402, 7403, 7404]
    assert outcome(server.lobby.try_join()) == "full"
    assert procfs.udp_ports(server.pid) == set()


def test_an_address_of_another_machine_cannot_be_bound(network):
    assert "--bind" in network.host().run_server("--bind", "198.18.0.1").error(2)


def test_bots_say_when_no_server_answers(network):
    assert "is the server running?" in network.host().bots("127.0.0.1:7400", seconds=1).error(1)
