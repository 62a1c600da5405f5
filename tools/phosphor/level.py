"""The arena and its tiles."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from sprites import CYAN, DIM, FILL, Img

TILE, COLUMNS = 16, 8
# The left half: `#` is solid, `=` is one-way and `S` is a spawn. No climb is over three tiles.
HALF = """
    ####################
    ##..................
    #...................
    #...................
    #...................
    #..S...............#
    ######..........===#
    #...................
    #...................
    #........=====......
    #...................
    #..................#
    #====............###
    #..................#
    #..........#........
    #.......######......
    #...................
    #...................
    #....====........===
    #............#......
    #..S.........#......
    ####################
"""
ROWS = [row + row[::-1] for row in HALF.split()]
WIDTH, HEIGHT = len(ROWS[0]), len(ROWS)
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
# The first 16 tiles are solid, with a bit for each open side. One-way tiles have one for each end.
ONE_WAY, GRID, CROSS, COUNT = 16, 20, 21, 24


def _solid(draw: ImageDraw.ImageDraw, sides: int) -> None:
    draw.rectangle((0, 0, 15, 15), FILL)
    for x in range(TILE):
        draw.point([(x, y) for y in range(7 - x % 8, TILE, 8)], (13, 50, 62, 255))
    edges = ((0, 0, 15, 0), (15, 0, 15, 15), (0, 15, 15, 15), (0, 0, 0, 15))
    for inset, color in ((1, (16, 68, 76, 255)), (0, CYAN)):
        for bit, ((x0, y0, x1, y1), (dx, dy)) in enumerate(zip(edges, SIDES, strict=True)):
            if sides >> bit & 1:
                dx, dy = dx * inset, dy * inset
                draw.line((x0 - dx, y0 - dy, x1 - dx, y1 - dy), color)


def _one_way(draw: ImageDraw.ImageDraw, ends: int) -> None:
    for x in range(1, TILE, 4):
        draw.line((x, 3, x + 1, 3), DIM)
    draw.line((0, 0, 15, 0), CYAN)
    for bit, x in enumerate((0, 15)):
        if ends >> bit & 1:
            draw.line((x, 0, x, 3), CYAN)


def _grid(draw: ImageDraw.ImageDraw, cross: bool) -> None:
    # The lines cross in the middle of the tile, so that they are not mistaken for edges.
    for reach, color in ((8, (9, 22, 34, 255)), (2 * cross, (15, 48, 60, 255))):
        draw.line((8 - reach, 8, 8 + reach, 8), color)
        draw.line((8, 8 - reach, 8, 8 + reach), color)


def tiles() -> Img:
    """The tileset."""
    sheet = Image.new("RGBA", (COLUMNS * TILE, COUNT // COLUMNS * TILE))
    for index in range(CROSS + 1):
        tile = Image.new("RGBA", (TILE, TILE))
        draw = ImageDraw.Draw(tile)
        if index < ONE_WAY:
            _solid(draw, index)
        elif index < GRID:
            _one_way(draw, index - ONE_WAY)
        else:
            _grid(draw, index == CROSS)
        sheet.paste(tile, (index % COLUMNS * TILE, index // COLUMNS * TILE))
    return sheet


def _at(x: int, y: int) -> str:
    return ROWS[y][x] if 0 <= x < WIDTH and 0 <= y < HEIGHT else "#"


def _background_tile(x: int, y: int) -> int | None:
    return CROSS if x % 3 == 0 and y % 3 == 1 else GRID


def _solid_tile(x: int, y: int) -> int | None:
    if _at(x, y) != "#":
        return None
    return sum((_at(x + dx, y + dy) != "#") << bit for bit, (dx, dy) in enumerate(SIDES))


def _one_way_tile(x: int, y: int) -> int | None:
    if _at(x, y) != "=":
        return None
    return ONE_WAY + (_at(x - 1, y) == ".") + 2 * (_at(x + 1, y) == ".")


def _layer(number: int, name: str, tile: Callable[[int, int], int | None]) -> str:
    rows = ([tile(x, y) for x in range(WIDTH)] for y in range(HEIGHT))
    data = ",\n".join(",".join(str(0 if t is None else t + 1) for t in row) for row in rows)
    return (
        f' <layer id="{number}" name="{name}" width="{WIDTH}" height="{HEIGHT}">\n'
        f'  <data encoding="csv">\n{data}\n</data>\n </layer>'
    )


def tmx() -> str:
    """The map, in Tiled's XML format."""
    spawns = [(x, y) for y in range(HEIGHT) for x in range(WIDTH) if _at(x, y) == "S"]
    size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{WIDTH}"'
        f' height="{HEIGHT}" {size} infinite="0" backgroundcolor="#050B14" nextlayerid="5"'
        f' nextobjectid="{len(spawns) + 1}">',
        ' <properties>\n  <property name="name" value="Reactor"/>\n </properties>',
        f' <tileset firstgid="1" name="tiles" {size} tilecount="{COUNT}" columns="{COLUMNS}">',
        f'  <image source="tiles.png" width="{COLUMNS * TILE}"'
        f' height="{COUNT // COLUMNS * TILE}"/>',
        " </tileset>",
        _layer(1, "background", _background_tile),
        _layer(2, "solid", _solid_tile),
        _layer(3, "oneway", _one_way_tile),
        ' <objectgroup id="4" name="objects">',
        *(
            f'  <object id="{number}" type="spawn" x="{x * TILE + TILE // 2}" y="{(y + 1) * TILE}">'
            "\n   <point/>\n  </object>"
            for number, (x, y) in enumerate(spawns, 1)
        ),
        " </objectgroup>",
        "</map>\n",
    ]
    return "\n".join(lines)
