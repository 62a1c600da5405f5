"""The tile layout that all themes share, as an image and as a Tiled tileset."""

from dataclasses import dataclass

import decor
import fixtures
import scenery
from canvas import TILE, Img, blank, stamp
from terrain import back_wall, block_shape, fill_variant, ground, slope_shape
from themes import Theme

COLUMNS = 16
ROWS = 12

# (open sides, open corners) of tiles 32-47.
_MIXED = [(1, 4), (1, 8), (1, 12), (2, 1), (2, 8), (2, 9), (4, 1), (4, 2), (4, 3)]
_MIXED += [(8, 2), (8, 4), (8, 6), (3, 8), (6, 1), (12, 2), (9, 4)]
# The surface's y at the left and right edges of tiles 48-53.
_SLOPES = ((16, 0), (0, 16), (16, 8), (8, 0), (0, 8), (8, 16))
_SPIKE_BOXES = ((2, 10, 12, 6), (2, 0, 12, 6), (10, 2, 6, 12), (0, 2, 6, 12))
# The plain tile against its three variants, by open sides and corners.
_PLAIN_PROBABILITY = {(0, 0): 42, (1, 0): 5}
# Each terrain set's name and type, the class of its tiles, and the other classes that they join.
_TERRAINS = (
    ("ground", "mixed", "solid", "solid_slope"),
    ("platform", "edge", "oneway", "solid,ladder"),
    ("back wall", "edge", "masonry", "solid,solid_slope,solid_block,oneway,ladder,hazard"),
)


@dataclass(frozen=True)
class Tile:
    """An image (or a patch of several tiles) and what Tiled knows about it."""

    image: Img
    kind: str = ""
    shape: str = ""  # a Tiled <object>; the whole tile collides when this is empty
    frame_ms: int = 0  # when set, the tile animates through itself and the next three
    open_to: tuple[int, int] | None = None  # the open sides and corners, if it is auto-tiled
    probability: int = 1  # how often auto-tiling picks it among tiles that are open alike


def _box(x: int, y: int, width: int, height: int) -> str:
    return f'<object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def _wedge(left: int, right: int) -> str:
    corners = dict.fromkeys([(0, left), (TILE, right), (TILE, TILE), (0, TILE)])
    points = " ".join(f"{x},{y}" for x, y in corners)
    return f'<object id="1" x="0" y="0">\n    <polygon points="{points}"/>\n   </object>'


def layout(theme: Theme) -> dict[int, Tile]:
    """Every tile of a theme by its id."""
    tiles: dict[int, Tile] = {}
    masks = [(sides, 0) for sides in range(16)] + [(0, corners) for corners in range(16)]
    for index, mask in enumerate(masks + _MIXED):
        # Tile 16 repeats tile 0.
        probability = 0 if index == 16 else _PLAIN_PROBABILITY.get(mask, 1)
        image = ground(theme, block_shape(*mask))
        tiles[index] = Tile(image, "solid", open_to=mask, probability=probability)
    for index, (left, right) in enumerate(_SLOPES):
        slope = ground(theme, slope_shape(left, right))
        tiles[48 + index] = Tile(slope, "solid_slope", _wedge(left, right))
        beneath = ground(theme, slope_shape(left - TILE, right - TILE))
        tiles[54 + index] = Tile(beneath, "solid", open_to=(0, 0), probability=0)
    tiles[60] = Tile(fixtures.block(theme), "solid_block")
    for index in range(3):
        tiles[61 + index] = Tile(fill_variant(theme, index), "solid", open_to=(0, 0))
        tiles[64 + index] = Tile(ground(theme, block_shape(1), index + 1), "solid", open_to=(1, 0))
    tiles[67] = Tile(fixtures.ladder(), "ladder")
    for index, ends in enumerate(((True, False), (False, False), (False, True), (True, True))):
        sides = 5 + 8 * ends[0] + 2 * ends[1]
        tiles[68 + index] = Tile(fixtures.platform(theme, *ends), "oneway", open_to=(sides, 0))
    for index, spikes in enumerate(fixtures.spikes()):
        tiles[72 + index] = Tile(spikes, "hazard", _box(*_SPIKE_BOXES[index]))
    for frame in range(4):
        frame_ms = 0 if frame else 180
        surface = fixtures.liquid(theme, frame, surface=True)
        tiles[76 + frame] = Tile(surface, "hazard", _box(0, 6, 16, 10), frame_ms)
        body = fixtures.liquid(theme, frame, surface=False)
        tiles[140 + frame] = Tile(body, "hazard", "", frame_ms)
    for sides in range(16):
        tiles[80 + sides] = Tile(back_wall(theme, sides), "masonry", open_to=(sides, 0))
    for index, image in enumerate(decor.still(theme)):
        tiles[96 + index] = Tile(image)
    for index, frames in enumerate(decor.animated(theme)):
        for frame, image in enumerate(frames):
            frame_ms = 0 if frame else (120, 240, 320, 160)[index]
            tiles[112 + index * 4 + frame] = Tile(image, frame_ms=frame_ms)
    tiles[128] = Tile(scenery.tree(theme))
    tiles[131] = Tile(scenery.pillar(theme))
    tiles[132] = Tile(scenery.window(theme))
    tiles[133] = Tile(scenery.bush(theme))
    return tiles


def sheet(tiles: dict[int, Tile]) -> Img:
    """The tileset's image."""
    image = blank(COLUMNS * TILE, ROWS * TILE)
    for index, tile in tiles.items():
        stamp(image, tile.image, index % COLUMNS * TILE, index // COLUMNS * TILE)
    return image


def _wang_id(sides: int, corners: int, has_corners: bool) -> list[bool]:
    """Where a tile runs on into its terrain, clockwise from the top."""
    is_joined = [not sides >> bit & 1 for bit in range(4)]
    marks = []
    for side in range(4):
        after = (side + 1) % 4
        is_filled = is_joined[side] and is_joined[after] and not corners >> after & 1
        marks += [is_joined[side], has_corners and is_filled]
    return marks


def _terrain_sets(tiles: dict[int, Tile]) -> list[str]:
    lines = [" <wangsets>"]
    for name, set_type, kind, joins in _TERRAINS:
        lines += [
            f'  <wangset name="{name}" type="{set_type}" tile="-1">',
            f'   <wangcolor name="{kind}" color="#ff0000" tile="-1" probability="1">',
            "    <properties>",
            f'     <property name="joins" value="{joins}"/>',
            "    </properties>",
            "   </wangcolor>",
        ]
        for index, tile in sorted(tiles.items()):
            if tile.kind != kind or tile.open_to is None:
                continue
            marks = _wang_id(*tile.open_to, has_corners=set_type == "mixed")
            # Tiled cannot mark a tile that is open all round. Its class puts it in the terrain.
            if any(marks):
                wang_id = ",".join(str(int(mark)) for mark in marks)
                lines.append(f'   <wangtile tileid="{index}" wangid="{wang_id}"/>')
        lines.append("  </wangset>")
    return [*lines, " </wangsets>"]


def tsx(name: str, tiles: dict[int, Tile]) -> str:
    """The tileset in Tiled's XML format."""
    size = f'tilewidth="{TILE}" tileheight="{TILE}" tilecount="{COLUMNS * ROWS}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.10" name="{name}" {size} columns="{COLUMNS}">',
        f' <image source="../art/{name}.png" width="{COLUMNS * TILE}" height="{ROWS * TILE}"/>',
    ]
    for index, tile in sorted(tiles.items()):
        inner: list[str] = []
        if tile.shape:
            inner += ['  <objectgroup draworder="index" id="2">', f"   {tile.shape}"]
            inner += ["  </objectgroup>"]
        if tile.frame_ms:
            frames = (
                f'   <frame tileid="{index + i}" duration="{tile.frame_ms}"/>' for i in range(4)
            )
            inner += ["  <animation>", *frames, "  </animation>"]
        opening = f' <tile id="{index}"' + (f' type="{tile.kind}"' if tile.kind else "")
        if tile.probability != 1:
            opening += f' probability="{tile.probability}"'
        if inner:
            lines += [opening + ">", *inner, " </tile>"]
        elif tile.kind:
            lines.append(opening + "/>")
    return "\n".join([*lines, *_terrain_sets(tiles), "</tileset>", ""])
