"""Draws a compiled map much as the game does, at the art's own pixel size."""

import base64
import struct
import zlib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image, ImageDraw

from scenery import TILESET_COLUMNS
from tmx import TILE

Img = Image.Image
Box = tuple[int, int, int, int]

ASSETS = Path(__file__).resolve().parents[2] / "assets"
WOOD, ROPE = "#74423a", "#ffe4bc"
# Column, row, width and height in objects.png.
PROPS = {
    "coin": (0, 0, 1, 1),
    "spring": (0, 1, 1, 1),
    "crate": (3, 1, 1, 1),
    "plate": (4, 1, 1, 1),
    "sign": (7, 1, 1, 1),
    "enemy": (4, 2, 1, 1),
    "checkpoint": (1, 5, 1, 2),
    "goal": (4, 5, 1, 2),
}


@cache
def art(name: str) -> Img:
    return Image.open(ASSETS / "art" / f"{name}.png").convert("RGBA")


def cell(sheet: str, column: int, row: int, width: int = 1, height: int = 1) -> Img:
    """Part of a sheet, measured in tiles."""
    left, top = column * TILE, row * TILE
    return art(sheet).crop((left, top, left + width * TILE, top + height * TILE))


def load(name: str) -> Element:
    return ElementTree.parse(ASSETS / "levels" / f"{name}.tmx").getroot()


def backdrop(level: Element, view: Box) -> Img:
    """What is behind the tiles in `view`: its left, top, width and height in pixels."""
    left, top, width, height = view
    image = Image.new("RGBA", (width, height), level.attrib["backgroundcolor"])
    for layer in level.iter("imagelayer"):
        source = art(Path(layer[0].attrib["source"]).stem)
        x, y = (
            round(
                float(layer.get(f"offset{axis}", 0))
                + (start + length / 2) * (1 - float(layer.attrib[f"parallax{axis}"]))
                - start
            )
            for axis, start, length in (("x", left, width), ("y", top, height))
        )
        copies = range(x % -source.width, width, source.width) if layer.get("repeatx") else [x]
        for copy in copies:
            image.alpha_composite(source, (copy, y))
    return image


def foreground(level: Element) -> Img:
    """The whole level's tiles and objects, with nothing behind them."""
    columns, rows = int(level.attrib["width"]), int(level.attrib["height"])
    image = Image.new("RGBA", (columns * TILE, rows * TILE))
    theme = Path(next(level.iter("tileset")).attrib["source"]).stem
    for layer in level.iter("layer"):
        is_breakable = layer.find("properties/property[@name='breakable']") is not None
        ids = struct.iter_unpack(
            "<I", zlib.decompress(base64.b64decode(layer.findtext("data", "")))
        )
        for index, (number,) in enumerate(ids):
            if number:
                row, column = divmod(number - 1, TILESET_COLUMNS)
                at = (index % columns * TILE, index // columns * TILE)
                image.alpha_composite(cell(theme, column, row), at)
                if is_breakable:
                    image.alpha_composite(cell("party", index % 2, 8), at)
    for thing in level.iter("object"):
        _draw_object(image, thing)
    return image


def _draw_structure(image: Img, kind: str, box: Box) -> None:
    x, y, width, height = box
    pen = ImageDraw.Draw(image)
    middle, bottom = x + width // 2, y + height
    if kind == "seesaw":
        pen.polygon([(middle, y), (middle + 13, bottom), (middle - 13, bottom)], WOOD)
    for end in (x, x + width):
        if kind == "swing":
            pen.line([(end, y), (end, bottom)], ROPE, 2)
        elif kind == "hanging_bridge":
            image.alpha_composite(cell("party", 3, 8), (end - TILE // 2, y - TILE))
    for left in range(x, x + width, TILE):
        share = (left + TILE / 2 - x) / width
        if kind == "hanging_bridge":
            sag = round(width / 14 * 4 * share * (1 - share))
            image.alpha_composite(cell("party", 2, 8), (left, y + sag))
        else:
            image.alpha_composite(cell("party", 1, 2), (left, bottom if kind == "swing" else y))


def _draw_object(image: Img, thing: Element) -> None:
    kind = thing.attrib["type"]
    x, y, width, height = (int(thing.attrib[key]) for key in ("x", "y", "width", "height"))
    if kind in ("hanging_bridge", "seesaw", "swing"):
        _draw_structure(image, kind, (x, y, width, height))
    for left in range(x, x + width, TILE):
        if kind in PROPS:
            sprite = cell("objects", *PROPS[kind])
            image.alpha_composite(sprite, (left, y + height - sprite.height))
        elif kind == "moving_platform" and height < TILE:
            part = 0 if left == x else 2 if left + TILE == x + width else 1
            image.alpha_composite(cell("objects", part, 2), (left, y))
        elif kind in ("moving_platform", "door"):
            sprite = cell("objects", 6, 1) if kind == "door" else cell("objects", 3, 2)
            for top in range(y, y + height, TILE):
                image.alpha_composite(sprite, (left, top))
