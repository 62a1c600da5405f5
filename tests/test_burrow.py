"""Burrow on a real server, over the plain protocol."""

from support.plain import player

SECRET = "a secret that only Ada knows"


def test_a_bomb_changes_the_rows_by_exactly_the_cells_of_its_event(machine):
    seat = machine.server("--game", "burrow", "--step-on-input", "--seed", 1).join()
    world = seat.hold()["world"]
    assert set(world) == {"players", "enemies", "loot", "bombs", "bodies", "queen", "run"}
    assert world["run"]["stage"] == 1
    assert [loot["kind"] for loot in world["loot"]].count("crystal") == 1
    rows = [list(row) for row in seat.ask("level")["level"]["rows"]]

    assert len(seat.hold("down", "bomb")["world"]["bombs"]) == 1
    for _ in range(110):
        seat.hold()
    [change] = seat.heard("tiles")
    assert seat.heard("blast") and change["cells"]
    for column, row, letter in change["cells"]:
        assert (rows[row][column], letter) == ("#", ".")
        rows[row][column] = letter
    assert seat.ask("level")["level"]["rows"] == ["".join(row) for row in rows]

    assert player(seat.hold("rope")["world"], seat.id)["hook"] is not None


def walk_to_a_gem(seat):
    """Runs and jumps toward the nearest gem until one has been picked up."""
    world = seat.hold()["world"]
    for tick in range(3000):
        me = player(world, seat.id)
        if me["score"] > 0:
            return me["score"]
        gems = [loot for loot in world["loot"] if loot["kind"] == "gem"]
        gem = min(gems, key=lambda gem: abs(gem["x"] - me["x"]) + 3 * abs(gem["y"] - me["y"]))
        side = "left" if (gem["x"] < me["x"]) != (tick % 300 > 240) else "right"
        world = seat.hold(side, *["jump"] * (tick % 50 < 25))["world"]
    raise AssertionError("no gem was picked up")


def test_gems_outlast_the_server_and_belong_to_a_secret_and_not_a_name(machine):
    flags = [
        "--game",
        "burrow",
        "--step-on-input",
        "--seed",
        1,
        "--saves",
        machine.folder / "saves",
    ]
    first = machine.server(*flags)
    gems = walk_to_a_gem(first.join("Ada", secret=SECRET))
    assert first.interrupt().wait() == 0

    def gems_of(**fields):
        server = machine.server(*flags)
        seat = server.join(**fields)
        score = player(seat.hold()["world"], seat.id)["score"]
        assert server.interrupt().wait() == 0
        return score

    assert gems_of(name="Ada", secret="what someone else would guess") == 0
    assert gems_of(name="Renamed", secret=SECRET) == gems
