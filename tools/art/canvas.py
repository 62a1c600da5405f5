"""Pixel-level drawing helpers shared by every sheet."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import cast

from PIL import Image

from palette import CLEAR, INK, PALETTE, Color

Img = Image.Image
TILE = 16
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def blank(width: int = TILE, height: int = TILE) -> Img:
    """A transparent image."""
    return Image.new("RGBA", (width, height), CLEAR)


def get(image: Img, x: int, y: int) -> Color:
    """A pixel's colour; everything outside the image is transparent."""
    if 0 <= x < image.width and 0 <= y < image.height:
        return cast(Color, image.getpixel((x, y)))
    return CLEAR


def put(image: Img, x: int, y: int, color: Color) -> None:
    """Set a pixel, unless it is outside the image."""
    if 0 <= x < image.width and 0 <= y < image.height:
        image.putpixel((x, y), color)


def paint(width: int, height: int, shader: Callable[[int, int], Color]) -> Img:
    """An image whose pixel at (x, y) is `shader(x, y)`."""
    image = blank(width, height)
    image.putdata([shader(x, y) for y in range(height) for x in range(width)])
    return image


def grid(text: str, colors: Mapping[str, Color] | None = None) -> Img:
    """Draw whitespace-separated rows of palette letters. `.` and missing ends are clear."""
    rows = text.split()
    width = max(map(len, rows))
    key = {".": CLEAR, **PALETTE, **(colors or {})}
    return paint(width, len(rows), lambda x, y: key[rows[y].ljust(width, ".")[x]])


def swap(old: str, new: str) -> dict[str, Color]:
    """Colours for `grid` that draw each letter of `old` as the matching one of `new`."""
    return {a: PALETTE[b] for a, b in zip(old, new, strict=True)}


def stamp(image: Img, sprite: Img, x: int = 0, y: int = 0) -> Img:
    """Draw `sprite` over `image`, and return `image`."""
    image.alpha_composite(sprite, (x, y))
    return image


def outline(image: Img, color: Color = INK) -> Img:
    """A copy, of the same size, with a one-pixel line around everything visible."""

    def shader(x: int, y: int) -> Color:
        own = get(image, x, y)
        if not own[3] and any(get(image, x + dx, y + dy)[3] for dx, dy in SIDES):
            return color
        return own

    return paint(image.width, image.height, shader)


def inked(image: Img, color: Color = INK) -> Img:
    """A copy grown by one pixel on each side to hold an outline."""
    return outline(stamp(blank(image.width + 2, image.height + 2), image, 1, 1), color)


def centred(sprite: Img, width: int = TILE, height: int = TILE) -> Img:
    """The sprite in the middle of a cell."""
    x, y = (width - sprite.width) // 2, (height - sprite.height) // 2
    return stamp(blank(width, height), sprite, x, y)


def standing(sprite: Img, sink: int = 0, width: int = TILE, height: int = TILE) -> Img:
    """The sprite on a cell's bottom edge, with its last `sink` rows cut off."""
    x, y = (width - sprite.width) // 2, height - sprite.height + sink
    return stamp(blank(width, height), sprite, x, y)


def mirror(image: Img) -> Img:
    """Flip left to right."""
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def flip(image: Img) -> Img:
    """Flip top to bottom."""
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def stack(rows: Iterable[Iterable[Img]], width: int) -> Img:
    """Lay sprites out left to right in rows, each row as tall as its tallest sprite."""
    placed: list[tuple[Img, int, int]] = []
    top = bottom = 0
    for row in rows:
        left = 0
        for sprite in row:
            placed.append((sprite, left, top))
            left += sprite.width
            bottom = max(bottom, top + sprite.height)
        top = bottom
    sheet = blank(width, bottom)
    for sprite, x, y in placed:
        stamp(sheet, sprite, x, y)
    return sheet


def noise(x: int, y: int = 0) -> float:
    """A repeatable hash of two integers, in [0, 1)."""
    value = (x * 0x2F6B4A7D + y * 0x5C1D93E5 + 0x1234567) & 0xFFFFFFFF
    for shift in (15, 13, 16):
        value = ((value ^ (value >> shift)) * 0x6D4F2B95) & 0xFFFFFFFF
    return value / 2**32


def save_indexed(image: Img, path: Path) -> None:
    """Save with an exact palette, in half the bytes. `Image.quantize` would round colours."""
    rgba = image.convert("RGBA").tobytes()
    pixels = [rgba[at : at + 4] for at in range(0, len(rgba), 4)]
    palette = {color: index for index, color in enumerate(sorted(set(pixels)))}
    indexed = Image.frombytes("P", image.size, bytes(palette[pixel] for pixel in pixels))
    indexed.putpalette(b"".join(palette), "RGBA")
    indexed.save(path, optimize=True)
