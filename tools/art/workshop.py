"""The pictures of the example Workshop."""

import json
from functools import partial

from canvas import TILE, Img, grid, inked, noise, paint, stack, standing
from palette import CLEAR, Color, ramp

DIRT, SPECK, CRUST, GRASS = ramp("7a5038 96664a 4a2e24 62b050")
ROCK, SEAM, ICE, FROST, WOOD = ramp("565a74 3a3c52 8cd0f0 e0f6ff c98f58")
WATER = (60, 130, 220, 170)
HERO_BODY = "..wwwwww.. .wwwwwwww. .wwwwkwkw. .wwwwkwkw. .wwwwwwww. ..wwwwww.. " + ".wwwwwwww. " * 4
HERO_LEGS = ["..ww..ww.. " * 3, ".ww....ww. " * 3, "....ww.... " * 3]


def _dirt(joined: int, x: int, y: int) -> Color:
    """Bits 0 to 3 of `joined` say whether the dirt goes on above, right, below and left."""
    depths = [y, TILE - 1 - x, TILE - 1 - y, x]
    to_air = [TILE if joined >> side & 1 else depth for side, depth in enumerate(depths)]
    if to_air[0] < 3:
        return GRASS
    if min(to_air) < 2:
        return CRUST
    return SPECK if noise(x, y) > 0.9 else DIRT


def tiles() -> Img:
    """Sixteen edges of dirt, and then rock, ice, a belt, water, a ladder and a ledge."""
    dirt = [paint(TILE, TILE, partial(_dirt, joined)) for joined in range(16)]
    others = [
        paint(TILE, TILE, lambda x, y: SEAM if y % 8 == 7 or (x + y // 8 * 8) % 16 == 7 else ROCK),
        paint(TILE, TILE, lambda x, y: FROST if y < 2 or (x + y) % 8 == 0 else ICE),
        paint(TILE, TILE, lambda x, y: WOOD if (x + abs(y - 8)) % 8 < 2 else SEAM),
        paint(TILE, TILE, lambda x, y: WATER),
        paint(TILE, TILE, lambda x, y: WOOD if x in (0, 1, 14, 15) or y % 4 == 1 else CLEAR),
        paint(TILE, TILE, lambda x, y: WOOD if y < 4 else CLEAR),
    ]
    return stack([dirt[:8], dirt[8:], others], 8 * TILE)


def hero() -> Img:
    """One frame of standing and two of running. It is white, for tinting."""
    return stack([[standing(inked(grid(HERO_BODY + legs))) for legs in HERO_LEGS]], 3 * TILE)


def hero_json() -> str:
    """The hero's frames and tags, in the form that Aseprite exports."""
    frames = [
        {"frame": {"x": index * TILE, "y": 0, "w": TILE, "h": TILE}, "duration": 100}
        for index in range(len(HERO_LEGS))
    ]
    tags = [{"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 2}]
    return json.dumps({"frames": frames, "meta": {"frameTags": tags}}, indent=1) + "\n"
