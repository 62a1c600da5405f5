"""Turns the rooms in `rooms.txt` into one Tiled map of chunks.

A cave is a grid of rooms of 16 by 14 cells, and the game cuts the doors between them. A side door
is in rows 7 to 9, over a floor in row 10. A shaft is in columns 7 and 8: it starts from the floor
of a room that is marked `shaft`, and ends on a ledge in row 2 of the room below. So every room has
ground near its middle in row 5 or higher, and a way on foot between all its doors and its `S`.
"""

import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

PIXELS = 16
MAP_COLUMNS = 70
TILES = {
    "#": "dirt",
    "o": "dirt",
    "u": "dirt",
    "R": "rock",
    "i": "ice",
    "c": "cracked",
    "~": "water",
    "f": "water",
    "-": "ledge",
    "H": "ladder",
    "^": "spikes",
    "<": "belt_left",
    ">": "belt_right",
}
#: Each pattern, and the class of the object that covers the cells which it matches in a row.
OBJECTS = {
    "S": "spot",
    "E": "exit",
    "P": "perch",
    "K": "keeper",
    "Q": "queen",
    "g": "gem",
    "G": "big_gem",
    "o": "ore",
    "w": "walker",
    "b": "bat",
    "f": "fish",
    "u": "grub",
    "O": "boulder",
    "x": "crate",
    "=+": "seesaw",
    r"\[\.*\]": "bridge",
    "[1-5]": "ware",
}
WARES = ["heal", "bombs", "helmet", "pick", "boots"]

Box = tuple[int, int, int, int]


def rooms() -> Iterator[tuple[list[str], list[str]]]:
    """The words of each room's heading, and its rows."""
    text = (Path(__file__).parent / "rooms.txt").read_text(encoding="utf-8")
    for block in text.strip().split("\n\n")[1:]:
        heading, *rows = block.splitlines()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"the rows of {heading} differ in length")
        yield heading.split(), rows


def tile_name(row: str, column: int) -> str | None:
    """A gem lies in water if there is water beside it."""
    beside = row[column - 1 : column + 2]
    return "water" if row[column] in "gG" and "~" in beside else TILES.get(row[column])


def objects(rows: list[str]) -> Iterator[tuple[str, Box, dict[str, object]]]:
    """Each object's class, cells and properties."""
    for y, row in enumerate(rows):
        for pattern, name in OBJECTS.items():
            for found in re.finditer(pattern, row):
                fields: dict[str, object] = {}
                if name == "ware":
                    fields["ware"] = WARES[int(found[0]) - 1]
                yield name, (found.start(), y, len(found[0]), 1), fields
    for x, column in enumerate(zip(*rows, strict=True)):
        for found in re.finditer(r"\|+", "".join(column)):
            yield "rope", (x, found.start(), 1, len(found[0])), {}


def add_object(layer: ET.Element, kind: str, box: Box, fields: dict[str, object]) -> ET.Element:
    """Adds a rectangle, with the next id."""
    sides = zip(("x", "y", "width", "height"), box, strict=True)
    place = {key: str(cells * PIXELS) for key, cells in sides}
    element = ET.SubElement(layer, "object", {"id": str(len(layer) + 1), "type": kind, **place})
    if fields:
        properties = ET.SubElement(element, "properties")
        for name, value in fields.items():
            declared = {bool: "bool", int: "int"}.get(type(value), "string")
            ET.SubElement(
                properties, "property", name=name, type=declared, value=str(value).lower()
            )
    return element


def chunk_fields(words: list[str]) -> dict[str, object]:
    """The properties that a room's heading stands for."""
    fields: dict[str, object] = {"role": words[0], "has_shaft": "shaft" in words}
    fields.update(("zone", int(word[5:])) for word in words if word.startswith("zone="))
    return fields


def tmx(tileset: str) -> str:
    """The map, painted with the first tile of each class in the TSX text `tileset`."""
    gids: dict[str | None, int] = {}
    for tile in ET.fromstring(tileset).findall("tile"):
        gids.setdefault(tile.get("type", ""), int(tile.attrib["id"]) + 1)
    layer = ET.Element("objectgroup", id="2", name="objects")
    cells: dict[tuple[int, int], int] = {}
    left = top = bottom = 0
    for words, rows in rooms():
        width, height = len(rows[0]), len(rows)
        if left + width > MAP_COLUMNS:
            left, top = 0, bottom + 1
        chunk = add_object(layer, "chunk", (left, top, width, height), chunk_fields(words))
        chunk.set("name", words[:2][-1])
        for kind, (x, y, across, down), fields in objects(rows):
            add_object(layer, kind, (left + x, top + y, across, down), fields)
        for y, row in enumerate(rows):
            cells.update(
                ((left + x, top + y), gids.get(tile_name(row, x), 0)) for x in range(width)
            )
        left, bottom = left + width + 1, max(bottom, top + height)

    size = {"width": str(MAP_COLUMNS), "height": str(bottom)}
    grid = {"orientation": "orthogonal", "tilewidth": str(PIXELS), "tileheight": str(PIXELS)}
    ids = {"nextlayerid": "3", "nextobjectid": str(len(layer) + 1)}
    root = ET.Element("map", {"version": "1.10", **grid, **size, **ids})
    ET.SubElement(root, "tileset", firstgid="1", source="tiles.tsx")
    # The view draws each zone's own back wall, and then this layer over it.
    ground = ET.SubElement(root, "layer", {"id": "1", "name": "foreground", **size})
    lines = (",".join(str(cells.get((x, y), 0)) for x in range(MAP_COLUMNS)) for y in range(bottom))
    ET.SubElement(ground, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    root.append(layer)
    ET.indent(root, " ")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ET.tostring(root, encoding="unicode") + "\n"
