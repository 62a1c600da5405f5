"""Shapes and colours that Burrow's pictures share."""

from collections.abc import Iterable, Mapping, Sequence
from math import hypot

from PIL import ImageDraw

from canvas import Img, blank, get, grid, inked, noise, paint, stamp, standing
from palette import CLEAR, PALETTE, Color, ramp

Point = tuple[int, int]
Layer = tuple[Img, int, int]

# Burrow adds a mole's fur (A, E, H) and a stone that is greener than the palette's steel (4 to 8).
COLORS = {
    **PALETTE,
    **dict(zip("AEH", ramp("5e4660 86687c b0909c"), strict=True)),
    **dict(zip("45678", ramp("2c343e 46525c 66767c 8e9e9e c2ccc4"), strict=True)),
}


def flat(text: str, colors: Mapping[str, Color] | None = None) -> Img:
    """A text grid in Burrow's colours."""
    return grid(text, {**COLORS, **(colors or {})})


def sprite(text: str, colors: Mapping[str, Color] | None = None) -> Img:
    """A text grid in Burrow's colours, grown by one pixel on each side to hold an outline."""
    return inked(flat(text, colors))


def compose(size: int, *layers: Layer) -> Img:
    """A square of pictures, from back to front, each with the place of its top left corner."""
    image = blank(size, size)
    for picture, x, y in layers:
        stamp(image, picture, x, y)
    return image


def grounded(image: Img, size: int) -> Img:
    """An outlined picture on a frame's bottom edge.

    The bottom of the outline is cut off, since against a dark backdrop it would look like a gap.
    """
    return standing(image, 1, size, size)


def stroke(image: Img, points: Iterable[Point], color: Color, width: int = 1) -> Img:
    """Draw a line through `points` on `image`, and return `image`."""
    ImageDraw.Draw(image).line(list(points), color, width)
    return image


def ball(width: int, height: int, letters: str) -> Img:
    """An ellipse lit from the upper left. `letters` are its shadow, body and highlight."""

    def shader(x: int, y: int) -> Color:
        across, down = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
        if hypot(across, down) > 1:
            return CLEAR
        if hypot(across + 0.3, (down + 0.55) * 1.5) < 0.33:
            return COLORS[letters[2]]
        return COLORS[letters[1 if hypot(across + 0.15, down + 0.3) < 0.95 else 0]]

    return paint(width, height, shader)


def marked(image: Img, *marks: Layer) -> Img:
    """A copy of `image` with `marks` drawn only where it is visible."""
    over = compose(max(image.size), (image, 0, 0), *marks)
    return paint(*image.size, lambda x, y: get(over, x, y) if get(image, x, y)[3] else CLEAR)


def translucent(color: Color, alpha: int) -> Color:
    """`color` with another alpha."""
    return (*color[:3], alpha)


def dither(x: int, y: int) -> float:
    """The threshold of a 2x2 ordered dither, in (0, 1)."""
    return ((0, 2), (3, 1))[y % 2][x % 2] / 4 + 0.125


def nearest_seed(seeds: Sequence[Point], period: int, x: int, y: int, squash: float = 1) -> Point:
    """The Voronoi cell of a pixel, among seeds that repeat. `squash` over 1 flattens the cells."""
    half = period // 2
    offsets = (
        ((sx - x + half) % period - half, (sy - y + half) % period - half) for sx, sy in seeds
    )
    dx, dy = min(offsets, key=lambda offset: offset[0] ** 2 + (offset[1] * squash) ** 2)
    return (x + dx, y + dy)


def scatter(period: int, columns: int, rows: int, salt: int) -> list[Point]:
    """Points spread loosely but evenly over a square, with alternate rows staggered."""
    return [
        (
            int((column + row % 2 / 2 + 0.7 * noise(column + salt, row)) * period / columns),
            int((row + 0.7 * noise(column, row + salt)) * period / rows),
        )
        for row in range(rows)
        for column in range(columns)
    ]
