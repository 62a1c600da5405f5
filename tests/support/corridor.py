"""A level of the tests' own: a flat corridor where a run either way passes a row of coins."""

import json

WIDTH, TILE = 120, 16
FLOOR = 5


def _thing(kind, x, y, width=1, height=1):
    area = dict(x=x * TILE, y=y * TILE, width=width * TILE, height=height * TILE)
    return {"type": kind, "name": "", **area}


def write_corridor(folder):
    middle = WIDTH // 2
    things = [
        _thing("solid", 0, FLOOR, width=WIDTH),
        *(_thing("solid", x, 0, height=FLOOR) for x in (0, WIDTH - 1)),
        _thing("spawn", middle, FLOOR - 1),
        *(_thing("coin", middle + x, FLOOR - 1) for x in (-4, -3, -2, 2, 3)),
    ]
    objects = [thing | {"id": number} for number, thing in enumerate(things, 1)]
    level = dict(type="map", orientation="orthogonal", width=WIDTH, height=FLOOR + 1, tilesets=[])
    layer = dict(type="objectgroup", name="things", objects=objects)
    path = folder / "corridor.tmj"
    path.write_text(json.dumps(level | dict(tilewidth=TILE, tileheight=TILE, layers=[layer])))
    return path
