"""Picks the tiles that are only for show: back walls, and plants wherever there is room."""

from sketch import GROUND, Cell, Sketch
from terrain import CORNERS, SIDES, Layer, roll

PLACED = {"!": 112, "B": 107, "R": 108, "L": 109, "U": 110, "D": 111, "+": 103}
ON_FLOORS = {
    "meadow": [96, 96, 97, 97, 98, 99, 120, 120, 100, 101],
    "cavern": [96, 97, 97, 100, 101, 102, 116, 116],
    "keep": [96, 97, 97, 101],
}
VINE, VINE_TIP, STALACTITES, FIREFLY, BUSH, TREE, BACK_WALL = 104, 105, 106, 124, 133, 128, 80
PILLAR_TOP, PILLAR_SHAFT, PILLAR_BASE, WINDOW = 131, 147, 179, 132
TILESET_COLUMNS = 16


def background(sketch: Sketch) -> Layer:
    walls = sketch.indoors | {
        (x, y)
        for y in range(sketch.height)
        for x in range(sketch.width)
        if _is_walled(sketch, x, y)
    }
    walls |= _hatches(sketch, walls)

    def is_open(x: int, y: int) -> bool:
        return (x, y) not in walls and not sketch.is_ground(x, y)

    seen = {cell for cell in walls if sketch.at(*cell) != "#"}
    corners = {cell for cell in sketch.find("#") if _is_rounded_against(sketch, seen, *cell)}
    layer = {}
    for x, y in sorted(seen | corners):
        sides = sum(1 << bit for bit, (dx, dy) in enumerate(SIDES) if is_open(x + dx, y + dy))
        layer[x, y] = BACK_WALL + sides
    return layer


def _hatches(sketch: Sketch, walls: set[Cell]) -> set[Cell]:
    """Holes in the ground above a back wall, for a ladder or a moving block."""
    found: set[Cell] = set()
    for y in reversed(range(sketch.height)):
        for x in range(sketch.width):
            is_over_wall = (x, y + 1) in walls or (x, y + 1) in found
            if is_over_wall and sketch.at(x, y) not in GROUND and _sides(sketch, x, y) == {"#"}:
                found.add((x, y))
    return found


def _is_rounded_against(sketch: Sketch, walls: set[Cell], x: int, y: int) -> bool:
    """Ground is rounded between two open sides. Next to a wall, the sky must not show there."""
    beside = [(x + dx, y + dy) for dx, dy in CORNERS]
    return any(
        not any(sketch.is_ground(*side) for side in sides) and not walls.isdisjoint(sides)
        for sides in ([(across, y), (x, down)] for across, down in beside)
    )


def _is_walled(sketch: Sketch, x: int, y: int) -> bool:
    """A symbol hides what is behind it, so it takes after the open cells to each side."""
    if sketch.at(x, y) in ".:#":
        return sketch.at(x, y) == ":"
    sides = _sides(sketch, x, y)
    if ":" in (sketch.at(x, y - 1), sketch.at(x, y + 1)):
        return sides != {"."}
    return ":" in sides and "." not in sides


def _sides(sketch: Sketch, x: int, y: int) -> set[str]:
    """The nearest air, back wall or ground to the left and to the right."""
    row = sketch.rows[y]
    return {next((m for m in part if m in ".:" + GROUND), "#") for part in (row[x::-1], row[x:])}


def decor(sketch: Sketch) -> Layer:
    layer = {cell: PLACED[sketch.at(*cell)] for cell in sketch.find("".join(PLACED))}
    for x, y in sketch.find("T"):
        for row in range(4):
            for column in range(3):
                layer[x - 1 + column, y - 3 + row] = TREE + row * TILESET_COLUMNS + column
    for x, y in sketch.find("W"):
        layer[x, y], layer[x, y + 1] = WINDOW, WINDOW + TILESET_COLUMNS
    for x, base in sketch.find("|"):
        top = base
        while top > 0 and sketch.at(x, top - 1) not in GROUND + "-=":
            top -= 1
        layer |= {(x, y): PILLAR_SHAFT for y in range(top, base)}
        layer[x, top], layer[x, base] = PILLAR_TOP, PILLAR_BASE
    for cell in sketch.find(".:"):
        if cell not in layer:
            layer |= _growth(sketch, layer, *cell)
    return layer


def _growth(sketch: Sketch, taken: Layer, x: int, y: int) -> Layer:
    def is_free(cell: Cell) -> bool:
        return sketch.at(*cell) in ".:" and cell not in taken and cell[0] < sketch.width

    if sketch.at(x, y + 1) == "#":
        if sketch.theme == "keep" and (x, y) in sketch.indoors:
            return {}
        if roll(x, y, "bush", 14) == 0 and is_free((x + 1, y)) and sketch.at(x + 1, y + 1) == "#":
            return {(x, y): BUSH, (x + 1, y): BUSH + 1}
        plants = ON_FLOORS[sketch.theme]
        pick = roll(x, y, "plant", 22)
        return {(x, y): plants[pick]} if pick < len(plants) else {}
    if sketch.at(x, y - 1) == "#":
        length = 1 + roll(x, y, "length", 3)
        has_room = all(is_free((x, y + down)) for down in range(length + 2))
        if has_room and roll(x, y, "vine", 11 if sketch.theme == "keep" else 5) == 0:
            stem = {(x, y + down): VINE for down in range(length - 1)}
            return stem | {(x, y + length - 1): VINE_TIP}
        if sketch.theme == "cavern" and roll(x, y, "drip", 4) == 0:
            return {(x, y): STALACTITES}
    elif sketch.at(x, y + 3) == "#" and roll(x, y, "firefly", 30) == 0:
        return {(x, y): FIREFLY}
    return {}
