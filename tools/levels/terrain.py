"""Picks the tiles that collide. Ids follow assets/tilesets/README.md."""

import zlib

from sketch import Cell, Sketch

Layer = dict[Cell, int]

SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
SIDES_AND_CORNERS = [
    *[(1, 4), (1, 8), (1, 12), (2, 1), (2, 8), (2, 9), (4, 1), (4, 2)],
    *[(4, 3), (8, 2), (8, 4), (8, 6), (3, 8), (6, 1), (12, 2), (9, 4)],
]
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
    for x, y in sketch.find("#"):
        under_slope = sketch.at(x, y - 1) in SLOPES
        layer[x, y] = layer[x, y - 1] + BENEATH_SLOPE if under_slope else _ground(sketch, x, y)
    for x, y in sketch.find("-"):
        joined = (sketch.at(x - 1, y) in "-#H", sketch.at(x + 1, y) in "-#H")
        layer[x, y] = {(False, True): 68, (True, True): 69, (True, False): 70}.get(joined, 71)
    for x, y in sketch.find("~"):
        layer[x, y] = 140 if sketch.at(x, y - 1) in "~#" else 76
    return layer


def _ground(sketch: Sketch, x: int, y: int) -> int:
    def is_open(dx: int, dy: int) -> bool:
        return not sketch.is_ground(x + dx, y + dy)

    sides = sum(1 << bit for bit, side in enumerate(SIDES) if is_open(*side))
    corners = sum(
        1 << bit
        for bit, (dx, dy) in enumerate(CORNERS)
        if is_open(dx, dy) and not is_open(dx, 0) and not is_open(0, dy)
    )
    if sides and corners:
        return 32 + SIDES_AND_CORNERS.index((sides, corners))
    if corners:
        return 16 + corners
    if sides == 0 and (variant := roll(x, y, "fill", 45)) < 3:
        return 61 + variant
    if sides == 1 and (variant := roll(x, y, "top", 8)) < 3:
        return 64 + variant
    return sides
