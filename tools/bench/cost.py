"""Measures what the server costs for each number of players, and prints a Markdown table.

Players are `ledgehop bots --random --no-predict` in `arena`, on loopback. Bytes are the server's
own count of encrypted payloads; UDP and IPv4 add 28 to each datagram. Flags after `--` go to the
server, as in `cost.py --players 64 -- --sync lockstep`.
"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

import measure
import plot
from measure import Cost, Load

RELEASE = Path(__file__).resolve().parents[2] / "target/release"
COLUMNS: dict[str, Callable[[Cost], str]] = {
    "Players": lambda cost: str(cost.players),
    "Down, B/s per client": lambda cost: f"{cost.bytes_down:,.0f}" if cost.players else "",
    "Up, B/s per client": lambda cost: f"{cost.bytes_up:,.0f}" if cost.players else "",
    "CPU, ms/s": lambda cost: f"{cost.cpu_ms:.{1 if cost.players else 2}f}",
    "Memory, MB": lambda cost: f"{cost.memory_mb:.1f}",
    "Ticks/s": lambda cost: f"{cost.ticks:.1f}" if cost.players else "",
    "Updates/s per client": lambda cost: f"{cost.updates:.1f}" if cost.players else "",
}


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--bin",
        type=Path,
        default=os.environ.get("LEDGEHOP_BIN", RELEASE),
        metavar="FOLDER",
        help="where the executables are (default: LEDGEHOP_BIN, or target/release)",
    )
    parser.add_argument("--players", type=int, nargs="+", default=[0, 4, 16, 64, 256], metavar="N")
    parser.add_argument(
        "--rooms", type=int, nargs="+", metavar="N", help="measure that many rooms of four instead"
    )
    parser.add_argument(
        "--load",
        type=Load,
        choices=list(Load),
        nargs="+",
        default=[Load.WINDOWS],
        help="with --rooms: four bots that connect in this way, or a party of one bot and three "
        "computer players (default: windows)",
    )
    parser.add_argument("--seconds", type=float, default=10, help="for each figure (default: 10)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw the table, as SVG")
    parser.add_argument("server_flags", nargs="*", metavar="SERVER_FLAG")
    flags = parser.parse_args()
    if not flags.seconds > 0 or not all(0 <= count <= 256 for count in flags.players):
        parser.error("--seconds must be above 0, and --players from 0 to 256")
    if flags.rooms and (flags.plot or not all(1 <= count <= 500 for count in flags.rooms)):
        parser.error("--rooms must be from 1 to 500, and cannot be plotted")
    if flags.load != [Load.WINDOWS] and not flags.rooms:
        parser.error("--load needs --rooms")
    if any(load.is_web for load in flags.load) and max(flags.rooms) > 256:
        parser.error("one address can fill at most 256 rooms with web clients")
    for name in ["ledgehop", "ledgehop-server"]:
        if not (flags.bin / name).is_file():
            parser.error(f"{flags.bin / name} is missing; run cargo build --release --workspace")
    return flags


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_rooms(setup: measure.Setup, counts: list[int], loads: list[Load]) -> None:
    print_row(["Load", "Rooms", *COLUMNS])
    print_row(["---", *["---:"] * (1 + len(COLUMNS))])
    for load in loads:
        for count in counts:
            cost = measure.rooms_cost(setup, count, load)
            print_row([load, str(count), *(cell(cost) for cell in COLUMNS.values())])


def main() -> None:
    flags = parse_flags()
    setup = measure.Setup(flags.bin.resolve(), flags.seconds, flags.server_flags)
    if flags.rooms:
        print_rooms(setup, sorted(set(flags.rooms)), flags.load)
        return
    players, costs = sorted(set(flags.players)), []
    print_row(list(COLUMNS))
    print_row(["---:"] * len(COLUMNS))
    for count in players:
        costs.append(measure.cost(setup, count))
        print_row([cell(costs[-1]) for cell in COLUMNS.values()])
    print(f"\n- The server is listening {measure.ready_ms(setup):.0f} ms after it starts.")
    print(f"- `--step-on-input`: {measure.training_speed(setup):.0f} times real time from Python.")
    if flags.plot:
        series = {
            "Down, bytes a second per client": [cost.bytes_down for cost in costs],
            "Server CPU, ms a second": [cost.cpu_ms for cost in costs],
            "Server memory, MB": [cost.memory_mb for cost in costs],
        }
        flags.plot.write_text(
            plot.charts("The server's cost against players", "Players", players, series)
        )


if __name__ == "__main__":
    try:
        main()
    except (measure.Failed, OSError) as error:
        sys.exit(f"error: {error}")
