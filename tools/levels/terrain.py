"""Picks the tiles that collide. Edges and variants come from the tilesets' terrain sets."""

import zlib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from sketch import Cell, Sketch

Layer = dict[Cell, int]

TILESETS = Path(__file__).resolve().parents[2] / "assets" / "tilesets"
# The order of a Tiled wang id: clockwise from the top.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
# These other ids follow assets/tilesets/README.md.
SLOPES = {"/": 48, "\\": 49, "(": 50, ")": 52}
BENEATH_SLOPE = 6
PLAIN = {"=": 60, "H": 67, "^": 72, "v": 73, "<": 74, ">": 75}


def roll(x: int, y: int, purpose: str, sides: int) -> int:
    """A die that depends only on the cell, so an edit leaves the rest of a level alone."""
    return (zlib.crc32(f"{purpose} {x} {y}".encode()) * 2654435761 >> 16) % sides


def terrain(sketch: Sketch) -> Layer:
    layer = {cell: PLAIN[sketch.at(*cell)] for cell in sketch.find("".join(PLAIN))}
    for x, y in sketch.find("".join(SLOPES)):
        mark = sketch.at(x, y)
        second_half = mark in "()" and layer.get((x - 1, y)) == SLOPES[mark]
        layer[x, y] = SLOPES[mark] + second_half
    for x, y in sketch.find("#%"):
        under_slope = sketch.at(x, y - 1) in SLOPES
        layer[x, y] = layer[x, y - 1] + BENEATH_SLOPE if under_slope else _ground(sketch, x, y)
    for x, y in sketch.find("-"):
        layer[x, y] = _platform(sketch, x, y)
    for x, y in sketch.find("~"):
        layer[x, y] = 140 if sketch.at(x, y - 1) in "~#%" else 76
    return layer


@cache
def _terrain_set(theme: str, name: str) -> dict[tuple[bool, ...], list[int]]:
    """For each way of joining the cells around, the tiles that fit, repeated by probability."""
    tileset = ElementTree.parse(TILESETS / f"{theme}.tsx")
    tiles = tileset.iterfind(f"tile[@type='{name}']")
    weights = {int(tile.attrib["id"]): int(tile.get("probability", 1)) for tile in tiles}
    marked = tileset.iterfind(f".//wangcolor[@name='{name}']/../wangtile")
    wang_ids = {int(tile.attrib["tileid"]): tile.attrib["wangid"] for tile in marked}
    fitting: dict[tuple[bool, ...], list[int]] = {}
    for tile in sorted(weights, key=weights.__getitem__):
        marks = tuple(mark == "1" for mark in wang_ids.get(tile, "0,0,0,0,0,0,0,0").split(","))
        fitting.setdefault(marks, []).extend([tile] * weights[tile])
    return fitting


def _ground(sketch: Sketch, x: int, y: int) -> int:
    def is_joined(dx: int, dy: int) -> bool:
        return all(sketch.is_ground(x + a, y + b) for a, b in ((dx, dy), (dx, 0), (0, dy)))

    marks = tuple(is_joined(*step) for step in AROUND)
    tiles = _terrain_set(sketch.theme, "solid")[marks]
    return tiles[roll(x, y, "fill" if all(marks) else "top", len(tiles))]


def _platform(sketch: Sketch, x: int, y: int) -> int:
    marks = tuple(dy == 0 and sketch.at(x + dx, y) in "-#%H" for dx, dy in AROUND)
    return _terrain_set(sketch.theme, "oneway")[marks][0]
