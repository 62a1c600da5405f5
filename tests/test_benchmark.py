"""The benchmark runs and draws. Its figures are not judged here."""

import sys
from xml.etree import ElementTree

import pytest
from support.programs import BIN, ROOT

COST = (sys.executable, ROOT / "tools/bench/cost.py", "--bin", BIN)


def test_it_prints_a_table_and_draws_a_plot(machine, tmp_path):
    plot = tmp_path / "cost.svg"
    run = machine.start(*COST, "--players", 0, 4, "--seconds", 1, "--plot", plot)
    assert run.wait(90) == 0
    rows = [line.strip("|").split("|") for line in run.stdout.splitlines() if line.startswith("|")]
    assert [row[0].strip() for row in rows] == ["Players", "---:", "0", "4"]
    assert all(float(cell.replace(",", "")) > 0 for cell in rows[-1])
    assert "is listening" in run.stdout and "times real time" in run.stdout
    assert len(ElementTree.parse(plot).findall(".//{*}circle")) == 3 * 2


@pytest.mark.parametrize(
    ("load", "bots"), [("windows", 8), ("webrtc", 8), ("websocket", 8), ("party", 2)]
)
def test_it_measures_rooms_of_four(machine, load, bots):
    run = machine.start(*COST, "--rooms", 2, "--load", load, "--seconds", 1)
    assert run.wait(90) == 0
    name, rooms, players, *figures = run.stdout.splitlines()[-1].strip("|").split("|")
    assert (name.strip(), int(rooms), int(players)) == (load, 2, bots)
    assert all(float(cell.replace(",", "")) > 0 for cell in figures)


def test_it_passes_on_the_servers_error(machine):
    assert "lockstep" in machine.start(*COST, "--", "--sync", "psychic").error(1)
