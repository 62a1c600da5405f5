"""Reads Burrow's pictures by their names, for its menu card."""

import json
from xml.etree import ElementTree

from PIL import Image

from picture import ASSETS, Img
from tmx import TILE

FOLDER = ASSETS / "burrow"
# The order of a Tiled wang id: north, then clockwise.
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def image(name: str) -> Img:
    return Image.open(FOLDER / f"{name}.png").convert("RGBA")


def frame(sheet: str, tag: str, index: int = 0) -> Img:
    """A frame of one of a sheet's animations."""
    export = json.loads((FOLDER / f"{sheet}.json").read_bytes())
    first = next(found["from"] for found in export["meta"]["frameTags"] if found["name"] == tag)
    box = export["frames"][first + index]["frame"]
    return image(sheet).crop((box["x"], box["y"], box["x"] + box["w"], box["y"] + box["h"]))


def dirt(sketch: str) -> Img:
    """Rows of symbols in which `#` is dirt. The dirt carries on past the sketch's edges."""
    rows = sketch.split()
    air = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"}
    tileset, tiles = ElementTree.parse(FOLDER / "tiles.tsx"), image("tiles")
    members = tileset.findall("wangsets/wangset[@name='dirt']/wangtile")
    # Plain tiles come before their variants, so the first with each wang id is kept.
    ids = {tile.attrib["wangid"]: int(tile.attrib["tileid"]) for tile in reversed(members)}
    picture = Image.new("RGBA", (len(rows[0]) * TILE, len(rows) * TILE))
    for x, y in {(x, y) for y, row in enumerate(rows) for x in range(len(row))} - air:
        joins = [(x + dx, y + dy) not in air for dx, dy in NEIGHBOURS]
        for corner in (1, 3, 5, 7):
            joins[corner] &= joins[corner - 1] and joins[(corner + 1) % 8]
        row, column = divmod(ids[",".join(str(int(j)) for j in joins)], tiles.width // TILE)
        left, top = column * TILE, row * TILE
        picture.paste(tiles.crop((left, top, left + TILE, top + TILE)), (x * TILE, y * TILE))
    return picture
