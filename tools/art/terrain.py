"""Solid ground and back walls, shaded from the shape of the surrounding ground."""

from collections.abc import Callable
from math import hypot

from canvas import SIDES, TILE, Img, centred, grid, paint, stamp
from palette import CLEAR, INK, Color
from themes import Theme

Shape = Callable[[int, int], bool]

# Bit order of the masks: north, east, south, west, and north-west clockwise to south-west.
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_REACH = 10
_NEARBY = sorted(
    (hypot(dx, dy), dx, dy)
    for dx in range(-_REACH, _REACH + 1)
    for dy in range(-_REACH, _REACH + 1)
)


def block_shape(sides: int, corners: int = 0) -> Shape:
    """Ground around a tile with air at the given sides and diagonal corners."""
    north, east, south, west = (bool(sides >> bit & 1) for bit in range(4))
    gaps = {corner for bit, corner in enumerate(CORNERS) if corners >> bit & 1}

    def solid(x: int, y: int) -> bool:
        across = min(x if west else TILE, TILE - 1 - x if east else TILE)
        down = min(y if north else TILE, TILE - 1 - y if south else TILE)
        rounded = across + down < 2
        return min(across, down) >= 0 and not rounded and (x // TILE, y // TILE) not in gaps

    return solid


def slope_shape(left: int, right: int) -> Shape:
    """Ground below the line from y = `left` at a tile's left edge to y = `right` at its right."""
    return lambda x, y: y + 0.5 >= left + (right - left) * (x + 0.5) / TILE


def ground(theme: Theme, solid: Shape, variant: int = 0) -> Img:
    """A ground tile: capped on top, lit near open air, and calm further in."""
    texture = theme.texture.split()

    def shader(x: int, y: int) -> Color:
        if not solid(x, y):
            return CLEAR
        air = next((d for d, dx, dy in _NEARBY if not solid(x + dx, y + dy)), _REACH)
        if air <= 1:
            return INK
        depth = next((d for d in range(TILE) if not solid(x, y - d - 1)), TILE)
        fringe = int(theme.fringe[(x + variant * 5) % TILE if 1 < x < 14 else x])
        if depth < fringe:
            if depth == 1 or (depth == 2 and (x + variant) % 5 < 2):
                return theme.cap[3]
            return theme.cap[1 if depth == fringe - 1 else 2]
        if depth == fringe:
            return theme.cap[0]
        level = int(texture[y][x])
        if depth == fringe + 1:
            return theme.rock[1 + (level > 0)]
        if air <= 2 and solid(x, y + 2):
            return theme.rock[(2, 4, 5, 5)[level]]
        if air <= 5 or depth < 12:
            return theme.rock[(1, 3, 4, 5)[level]]
        if air <= 8 or depth < 15:
            return theme.rock[(1, 2, 3, 3)[level]]
        return theme.rock[(1, 2, 2, 2)[level]]

    return paint(TILE, TILE, shader)


def fill_variant(theme: Theme, index: int) -> Img:
    """Enclosed ground with something buried in it."""
    inlay = grid(theme.inlays[index], {str(i): color for i, color in enumerate(theme.rock)})
    return stamp(ground(theme, block_shape(0)), centred(inlay))


def back_wall(theme: Theme, sides: int) -> Img:
    """A dim wall tile, edged on the sides that face open air."""
    texture = theme.texture.split()
    solid = block_shape(sides)

    def shader(x: int, y: int) -> Color:
        if not solid(x, y):
            return CLEAR
        if not all(solid(x + dx, y + dy) for dx, dy in SIDES):
            return theme.wall[0]
        return theme.wall[int(texture[y][x])]

    return paint(TILE, TILE, shader)
