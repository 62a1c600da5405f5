"""The backdrops. They are dim so that ground and sprites stand out, and they tile both ways."""

from collections.abc import Callable
from math import cos, sin, tau

from PIL import ImageDraw

from canvas import Img, blank, noise, paint, stamp
from drawing import Point, nearest_seed, scatter, stroke
from palette import Color, ramp

SIZE = 192
# Shapes are drawn on a larger picture, and what overhangs is folded back in.
MARGIN = SIZE // 2


def _stones(seeds: list[Point], squash: float, shades: list[Color], glow: Color | None) -> Img:
    """A wall of stones in two shades, with darker gaps. Some gaps are lit with `glow`."""

    def cell(x: int, y: int) -> Point:
        seed_x, seed_y = nearest_seed(seeds, SIZE, x, y, squash)
        return (seed_x % SIZE, seed_y % SIZE)

    cells = [[cell(x, y) for x in range(SIZE)] for y in range(SIZE)]

    def shader(x: int, y: int) -> Color:
        def differs(*offsets: Point) -> bool:
            return any(cells[(y + dy) % SIZE][(x + dx) % SIZE] != own for dx, dy in offsets)

        own = cells[y][x]
        if differs((1, 0), (0, 1)) and glow and noise(*own) > 0.72:
            return glow
        if differs((1, 0), (0, 1), (-1, 0), (0, 2), (2, 2), (-2, 2)):
            return shades[0]
        level = 1 + (noise(own[1], own[0]) > 0.55)
        return shades[level + differs((0, -2))]

    return paint(SIZE, SIZE, shader)


def _wrapped(wall: Img, draw: Callable[[Img], None]) -> Img:
    """`wall` with whatever `draw` makes over it, wrapped round at the edges."""
    over = blank(2 * SIZE, 2 * SIZE)
    draw(over)
    for x in (-SIZE, 0, SIZE):
        for y in (-SIZE, 0, SIZE):
            stamp(wall, over, x - MARGIN, y - MARGIN)
    return wall


def roots() -> Img:
    """Packed earth with roots winding down it."""
    shades = ramp("261820 2b1c22 302025 372528 422e28 4e382c")

    def root(image: Img, start: Point, length: int, width: float, lean: float) -> None:
        path = [
            (round(start[0] + lean * step + 4 * sin(step / 9 + start[0]) - 4 * sin(start[0])), y)
            for step, y in enumerate(range(start[1], start[1] + length))
        ]
        if width > 2.5:
            for fork, side in ((0.25, 1), (0.5, -1)):
                root(image, path[int(length * fork)], length // 2, width / 2, lean + side * 0.6)
        for step, (x, y) in enumerate(path):
            thick = round(width * min(1 - step / length, 0.3 + step / 8))
            stroke(image, [(x, y), (x + thick + 1, y)], shades[0])
            stroke(image, [(x, y), (x + thick, y)], shades[4])
            if thick > 1:
                stroke(image, [(x, y), (x, y)], shades[5])

    def draw(image: Img) -> None:
        for x, y, length, lean in ((20, -10, 110, 0.1), (125, 30, 120, -0.15), (70, 115, 90, 0.2)):
            root(image, (x + MARGIN, y + MARGIN), length, 5, lean)
        root(image, (168 + MARGIN, 140 + MARGIN), 70, 4, 0)

    return _wrapped(_stones(scatter(SIZE, 5, 8, 3), 1.5, shades, None), draw)


def crystals() -> Img:
    """Slate with clusters of dull crystals."""
    shades = ramp("14162e 181b36 1b203c 202644 1e3050 243e5e 30526e")

    def prism(image: Img, base: Point, turn: float, length: float) -> None:
        def at(along: float, across: float) -> Point:
            dx, dy = sin(turn * tau), -cos(turn * tau)
            return (
                round(base[0] + dx * along - dy * across),
                round(base[1] + dy * along + dx * across),
            )

        half, pen = 1.5 + length / 10, ImageDraw.Draw(image)
        for side, shade in ((1, 4), (-1, 5)):
            face = [
                at(0, 0),
                at(0, side * half * 0.6),
                at(length * 0.75, side * half),
                at(length, 0),
            ]
            pen.polygon(face, shades[shade])
        stroke(image, [at(length * 0.75, -half), at(length, 0)], shades[6])

    def draw(image: Img) -> None:
        clusters = ((30, 50, 0, 28), (120, 20, 0.5, 20), (150, 125, 0.03, 32), (70, 135, 0.47, 16))
        for x, y, turn, length in (*clusters, (20, 180, 0, 13), (90, 90, 0, 11)):
            for side, scale in ((-1, 0.6), (1, 0.7), (0, 1)):
                base = (x + MARGIN + round(side * cos(turn * tau) * length / 7), y + MARGIN)
                prism(image, base, turn + side * 0.09, length * scale)

    return _wrapped(_stones(scatter(SIZE, 4, 6, 11), 1.2, shades, None), draw)


def embers() -> Img:
    """Columns of basalt with a dull glow between some of them."""
    shades = ramp("1c101a 21131d 261620 2d1a23 4a1e20")
    return _stones(scatter(SIZE, 9, 4, 7), 0.4, shades, shades[4])
