"""The layout of the tiles, as an image and as a Tiled tileset."""

from dataclasses import dataclass
from itertools import product
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import ground
import mine_tiles
from canvas import TILE, Img, blank, get, mirror, stack
from ground import ENCLOSED, GROUNDS, Joins

COLUMNS = 17

_DIGGABLE = {"collision": "solid", "diggable": True}
_HARD = {"collision": "solid", "diggable": False}
# Soft ground runs up to these without an edge of its own, so that only one outline lies between.
_BLOCKS = "rock,ice,cracked,belt_left,belt_right"
PROPERTIES: dict[str, dict[str, object]] = {
    "dirt": {**_DIGGABLE, "joins": _BLOCKS},
    "clay": {**_DIGGABLE, "joins": _BLOCKS},
    "ember": {**_DIGGABLE, "joins": _BLOCKS},
    "rock": _HARD,
    "ice": {**_DIGGABLE, "grip": 0.12},
    "water": {"collision": "water", "joins": f"dirt,clay,ember,{_BLOCKS}"},
    "ledge": {"collision": "one_way"},
    "ladder": {"collision": "ladder"},
    "spikes": {"collision": "hazard"},
    "cracked": _DIGGABLE,
    "belt_left": {**_HARD, "conveyor": -4.0},
    "belt_right": {**_HARD, "conveyor": 4.0},
}


@dataclass(frozen=True)
class Tile:
    """An image and what Tiled knows about it. A tile with no class is a frame of an animation."""

    image: Img
    kind: str = ""
    joins: Joins | None = None  # its place in the terrain set that is named for its class
    probability: float = 1
    frames: range = range(0)
    frame_ms: int = 0


def _blob_joins() -> list[Joins]:
    """The 47 neighbourhoods that look different: a corner counts only between two joined sides."""
    return [
        joins
        for joins in product((True, False), repeat=8)
        if all(joins[at - 1] and joins[(at + 1) % 8] for at in (1, 3, 5, 7) if joins[at])
    ]


def layout() -> list[Tile]:
    """Every tile, in the order of its id. Each kind of ground fills three rows."""
    tiles: list[Tile] = []
    for name, kind in GROUNDS.items():
        tiles += [Tile(ground.tile(kind, joins), name, joins) for joins in _blob_joins()]
        for variant in ground.variants(kind):
            tiles.append(Tile(variant, name, ENCLOSED, kind.variant_probability))
        tiles += [Tile(blank())] * (-len(tiles) % COLUMNS)

    def add_frames(images: list[Img]) -> range:
        tiles.extend(map(Tile, images))
        return range(len(tiles) - len(images), len(tiles))

    steps = range(mine_tiles.FRAMES)
    waves = add_frames([mine_tiles.water_surface(step) for step in steps])
    for north, east, south, west in product((True, False), repeat=4):
        joins = (north, False, east, False, south, False, west, False)
        if north:
            tiles.append(Tile(mine_tiles.water(), "water", joins))
        else:
            tiles.append(Tile(tiles[waves[0]].image, "water", joins, frames=waves, frame_ms=180))
    for bubbles in (".a.... a.a... .a.... ...... .....a", "aaaa.. ...... ...... ...aaa"):
        tiles.append(Tile(mine_tiles.water(bubbles), "water", (True, False) * 4, 0.1))

    for still in (mine_tiles.ledge, mine_tiles.ladder, mine_tiles.spikes, mine_tiles.cracked):
        tiles.append(Tile(still(), still.__name__))
    right = [mine_tiles.belt(step) for step in steps]
    for name, images in (("belt_left", list(map(mirror, right))), ("belt_right", right)):
        # Two pixels in 31 ms is the four tiles a second at which a belt carries things.
        frames = range(len(tiles), len(tiles) + len(images))
        tiles.append(Tile(images[0], name, frames=frames, frame_ms=31))
        add_frames(images[1:])
    return tiles


def sheet(tiles: list[Tile]) -> Img:
    """The tileset's image."""
    images = [tile.image for tile in tiles]
    return stack(
        (images[at : at + COLUMNS] for at in range(0, len(tiles), COLUMNS)), COLUMNS * TILE
    )


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _add_properties(parent: Element, kind: str) -> None:
    properties = _add(parent, "properties")
    for name, value in PROPERTIES[kind].items():
        typed = {} if isinstance(value, str) else {"type": type(value).__name__}
        _add(properties, "property", name=name, **typed, value=str(value).lower())


def _add_tile(root: Element, number: int, tile: Tile) -> None:
    element = _add(root, "tile", id=number, type=tile.kind)
    if tile.probability != 1:
        element.set("probability", str(tile.probability))
    if tile.joins is None or not any(tile.joins):
        _add_properties(element, tile.kind)
    if tile.frames:
        animation = _add(element, "animation")
        for frame in tile.frames:
            _add(animation, "frame", tileid=frame, duration=tile.frame_ms)


def _add_terrain_set(parent: Element, name: str, tiles: list[Tile]) -> None:
    members = {at: tile.joins for at, tile in enumerate(tiles) if tile.kind == name and tile.joins}
    first = next(iter(members))
    kind = "mixed" if name in GROUNDS else "edge"
    terrain_set = _add(parent, "wangset", name=name, type=kind, tile=first)
    color = "#" + bytes(get(tiles[first].image, 0, 0)[:3]).hex()
    terrain = _add(terrain_set, "wangcolor", name=name, color=color, tile=first, probability=1)
    _add_properties(terrain, name)
    for number, joins in members.items():
        # Tiled has no wang id for a tile that joins nothing, so only its class marks that one.
        if any(joins):
            wang_id = ",".join(str(int(joined)) for joined in joins)
            _add(terrain_set, "wangtile", tileid=number, wangid=wang_id)


def tsx(tiles: list[Tile]) -> str:
    """The tileset in Tiled's XML format."""
    rows = -(-len(tiles) // COLUMNS)
    root = Element("tileset", version="1.10", name="burrow")
    sizes = {"tilewidth": TILE, "tileheight": TILE, "tilecount": rows * COLUMNS, "columns": COLUMNS}
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    _add(root, "image", source="tiles.png", width=COLUMNS * TILE, height=rows * TILE)
    for number, tile in enumerate(tiles):
        if tile.kind:
            _add_tile(root, number, tile)
    terrain_sets = _add(root, "wangsets")
    for name in (*GROUNDS, "water"):
        _add_terrain_set(terrain_sets, name, tiles)
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
