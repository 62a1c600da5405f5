"""The kinds of ground, each shaded from the shape of the ground around it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import hypot, sin, tau

from canvas import SIDES, TILE, Img, centred, noise, paint, stamp
from drawing import Point, flat, nearest_seed
from palette import CLEAR, Color, ramp

# The neighbours in the order of a Tiled wang id: north, then clockwise.
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# For each of `NEIGHBOURS`, whether the ground carries on into it.
Joins = tuple[bool, ...]
ENCLOSED: Joins = (True,) * 8


@dataclass(frozen=True)
class Ground:
    """How a kind of ground looks."""

    shades: list[Color]  # the outline, then six shades from dark to light
    # The shade of a pixel, given a function for the distance from any pixel to the open air.
    texture: Callable[[int, int, Callable[[int, int], float]], int]
    crust: str  # the depth of the lit top in each column
    dents: str  # how far the sides and the underside are set back, along a tile
    corner: int  # how much of an outer corner is cut off
    inlays: tuple[str, ...]  # what the variants of the inner tile have buried in them
    fleck: str = ""  # a grid that is drawn once on each edge tile
    variant_probability: float = 0.05
    outlined_top: bool = False  # for ground that is mostly seen buried in other ground


def _cell_texture(seeds: tuple[Point, ...], x: int, y: int) -> tuple[Point, int]:
    """A pixel's cell, and whether it is in the gap (-1), the face (0) or the lit edge (1)."""
    own, right, below, above, left = (
        _seed(seeds, x + dx, y + dy) for dx, dy in ((0, 0), (1, 0), (0, 1), (0, -1), (-1, 0))
    )
    if own != right or own != below:
        return own, -1
    return own, int(own != above or (own != left and y < own[1]))


@cache
def _seed(seeds: tuple[Point, ...], x: int, y: int) -> Point:
    return nearest_seed(seeds, TILE, x, y)


_CLODS = ((2, 2), (8, 1), (13, 3), (5, 7), (11, 8), (0, 9), (2, 13), (8, 13), (13, 13))
_CINDERS = ((3, 2), (11, 3), (7, 8), (0, 9), (4, 13), (12, 12))
_GRIT = {
    (3, 3): 1,
    (4, 3): 1,
    (3, 2): 3,
    (11, 6): 3,
    (12, 6): 3,
    (6, 11): 3,
    (13, 13): 1,
    (8, 5): 1,
}
_BLOCKS = """
    1444444431144431 4333333321433321 4333333321433321 4333233321333221
    4333333321322221 3333333221111111 1222222211444443 1111111114333332
    4311444414333332 3214333314332332 3214333313333332 3214333213333322
    3213332211222221 2211222111111111 2111111114444311 1111111113222211
"""


def _dirt(x: int, y: int, air: Callable[[int, int], float]) -> int:
    seed, part = _cell_texture(_CLODS, x, y)
    if air(*seed) < 4.5:
        return (2, 3, 4)[part + 1]
    return _GRIT.get((x, y), 2)


def _clay(x: int, y: int, air: Callable[[int, int], float]) -> int:
    layer = (y + round(1.2 * sin(tau * (x + 3) / TILE))) % TILE
    band = int("2222122332222122"[layer])
    broken = band != 2 and (x + layer * 3) % TILE < 5
    lit = (air(x, y) < 4 + layer % 4 // 2 * 2) + (air(x, y) < 2.5 and layer % 4 > 0)
    return (2 if broken else band) + lit


def _ember(x: int, y: int, air: Callable[[int, int], float]) -> int:
    seed, part = _cell_texture(_CINDERS, x, y)
    return (1, 3, 4)[part + 1] if air(*seed) < 5 else (1, 2, 2)[part + 1]


def _rock(x: int, y: int, air: Callable[[int, int], float]) -> int:
    shade = int(_BLOCKS.split()[y][x])
    return shade + (shade > 1) if air(x, y) < 6 and shade > 2 else shade


def _ice(x: int, y: int, air: Callable[[int, int], float]) -> int:
    glint = (x + y) % TILE in (5, 6, 7, 10)
    return (3 if air(x, y) > 3 else 4) + glint


_PEBBLES = ".443..... 44331.... 33311.... .111..43. .....4331 ......11."
_BONE = "......5. .....455 ....4411 ...441.. 5444.... 1541.... .51..... .1......"
_AMMONITE = "..4444.. .411114. 41.44.41 41411441 41.41.41 .41.441. ..41.11."
GROUNDS = {
    "dirt": Ground(
        ramp("2a141c 5c3026 74402c 8e5434 ac6e3e d0964e f2c672"),
        _dirt,
        "3344433223444332",
        "0001100000110000",
        3,
        (
            _PEBBLES,
            _BONE,
            "44...... 11...... . . .....43. ....4331 .....11. . .3",
            ".pp..... p11p..p. 1..p..p. ...1pp1. ....11..",
        ),
    ),
    "clay": Ground(
        ramp("181434 3c3878 48468e 585aa6 7074c0 989ae0 cac8fa"),
        _clay,
        "3333445443333233",
        "0000011110000000",
        3,
        (_PEBBLES, _AMMONITE, "..5... .54... .54.5. .4354. 111111"),
    ),
    "ember": Ground(
        ramp("1c0c18 4c1826 62202c 822c32 a44038 c85a3c f4985a"),
        _ember,
        "2334322333243222",
        "0010000110000100",
        2,
        (
            "..3......... .3o3........ ..3......... . . . . .........r.. . . ....O.......",
            ".....3r3 ....3o3. ..3ry3.. .3oo3... 3r3.....",
            "..........r. . . . . . . .3.......... 3yr......... .3.......O..",
            ".....O...... . . . . . . . . ........3o3. .........3..",
        ),
        fleck="oR R.",
        variant_probability=0.2,
    ),
    "rock": Ground(
        ramp("161a24 262e38 343e48 404c56 56646c 7c8c90 b0beba"),
        _rock,
        "2222222222222222",
        "0000000000000000",
        1,
        (". . . ....1. ...1.. ...11. .....1", "....... .5..... .1..... ....... ......5 ......1"),
        outlined_top=True,
    ),
    "ice": Ground(
        ramp("1c3c6c 3c7cb8 54a0d4 74c0e8 98daf4 c8f0fc ffffff"),
        _ice,
        "2223532222342222",
        "0000000000000000",
        2,
        ("..6.. ..6.. 66666 ..6.. ..6..", ".5.... 5.5... .5.... ....5. ...... ..5..."),
    ),
}

_REACH = 7
_NEARBY = sorted(
    (hypot(dx, dy), dx, dy)
    for dx in range(-_REACH, _REACH + 1)
    for dy in range(-_REACH, _REACH + 1)
)


def _shape(kind: Ground, joins: Joins) -> Callable[[int, int], bool]:
    """Which pixels are ground, in and around a tile."""
    joined = {(0, 0): True, **dict(zip(NEIGHBOURS, joins, strict=True))}

    @cache
    def solid(x: int, y: int) -> bool:
        cell = (x // TILE, y // TILE)
        if cell != (0, 0):
            return joined.get(cell, True)
        north, east, south, west = joins[::2]
        across = min(TILE if west else x, TILE if east else TILE - 1 - x)
        up, down = TILE if north else y, TILE if south else TILE - 1 - y
        dented = across < int(kind.dents[y]) or down < int(kind.dents[x])
        return not dented and across + min(up + (kind.corner > 2), down) >= kind.corner

    return solid


def tile(kind: Ground, joins: Joins) -> Img:
    """A tile with a lit crust on top, an outline, and more contrast near the open air."""
    solid = _shape(kind, joins)

    @cache
    def air(x: int, y: int) -> float:
        return next((far for far, dx, dy in _NEARBY if not solid(x + dx, y + dy)), TILE)

    def shader(x: int, y: int) -> Color:
        if not solid(x, y):
            return CLEAR
        # Against a dark backdrop, an outline on top would look like a gap under the players' feet.
        outlined = SIDES if kind.outlined_top else SIDES[1:]
        if not all(solid(x + dx, y + dy) for dx, dy in outlined):
            return kind.shades[0]
        depth = next((up for up in range(_REACH) if not solid(x, y - up - 1)), TILE)
        crust = int(kind.crust[x])
        if depth <= crust:
            return kind.shades[6 if depth <= 1 else 5]
        if depth == crust + 1 or not solid(x, y + 2):
            return kind.shades[1 if not solid(x, y + 2) else 2]
        return kind.shades[kind.texture(x, y, air)]

    image = paint(TILE, TILE, shader)
    if kind.fleck and joins != ENCLOSED:
        # Its place differs from tile to tile, so that the flecks do not form a grid.
        salt = sum(joined << bit for bit, joined in enumerate(joins))
        stamp(image, flat(kind.fleck), 3 + int(noise(salt) * 8), 6 + int(noise(salt, 1) * 5))
    return image


def variants(kind: Ground) -> list[Img]:
    """Enclosed tiles with something buried in each."""
    shades = {str(index): color for index, color in enumerate(kind.shades)}
    return [stamp(tile(kind, ENCLOSED), centred(flat(inlay, shades))) for inlay in kind.inlays]
