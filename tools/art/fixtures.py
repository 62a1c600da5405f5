"""Tiles that players use or avoid: platforms, spikes, liquid, ladders and blocks."""

from math import sin, tau

from PIL import Image

from canvas import TILE, Img, blank, grid, mirror, paint, put, stamp, standing, swap
from palette import CLEAR, INK, Color
from themes import Theme

_PLANK = """
    kkkkkkkkkkkkkkkk
    cccccccTcccccccT
    TTTTTTTtTTtttTTt
    TuTttTTtTTTTTuTt
    tttttttUtttttttU
    kkkkkkkkkkkkkkkk
"""
_BRACKET = "...kUUUUk ...ktTtk ...ktUk ....kk"
_SPIKE = """
    ...kk...
    ..kwlk..
    ..kwlk..
    ..kwsk..
    .kwelsk.
    .kwelsk.
    kweelssk
    kRrrRRmk
"""
_RUNG = """
    .kTtk......kTtk.
    .kTtkkkkkkkkTtk.
    .kTUccccccccUtk.
    .kTUttttttttUtk.
    .kTtkkkkkkkkTtk.
    .kTtk......kTtk.
    .kTtk......kTtk.
    .kttk......kttk.
"""
_BLOCK = """
    .kkkkkkkkkkkkkk.
    k55555555555554k
    k54444444444432k
    k54244444444232k
    k54444422444432k
    k54444255244432k
    k54442544324432k
    k54425444432432k
    k54425444332432k
    k54442433354432k
    k54444233544432k
    k54444455444432k
    k54244444444232k
    k53333333333332k
    k32222222222222k
    .kkkkkkkkkkkkkk.
"""


def platform(theme: Theme, left_end: bool, right_end: bool) -> Img:
    """A one-way platform whose surface is the tile's top edge."""
    colors = swap("UtTc", theme.plank)
    tile = stamp(blank(), grid(_PLANK, colors))
    bracket = stamp(blank(), grid(_BRACKET, colors), 0, 6)
    for wanted, x, support in ((left_end, 0, bracket), (right_end, 15, mirror(bracket))):
        if wanted:
            stamp(tile, support)
            for y in range(6):
                put(tile, x, y, CLEAR if y in (0, 5) else INK)
    return tile


def spikes() -> list[Img]:
    """Spikes that point up, down, left and right."""
    spike = grid(_SPIKE)
    up = standing(stamp(stamp(blank(TILE, 8), spike), spike, 8))
    turn = Image.Transpose
    return [up, *map(up.transpose, (turn.FLIP_TOP_BOTTOM, turn.ROTATE_90, turn.ROTATE_270))]


def liquid(theme: Theme, frame: int, surface: bool) -> Img:
    """One of four frames of bubbling liquid."""

    def shader(x: int, y: int) -> Color:
        depth = y - round(3 + 1.2 * sin(tau * (x / TILE + frame / 4))) if surface else TILE
        if depth < 0:
            return CLEAR
        if depth < 4:
            return theme.liquid[(0, 3, 2, 2)[depth]]
        return theme.liquid[2 if depth == 4 and x % 2 else 1]

    tile = paint(TILE, TILE, shader)
    colors = {str(i): color for i, color in enumerate(theme.liquid)}
    bubbles = ("2", "32 22", ".2. 3.2 .2.", "2.2 ... 2.2")
    stamp(tile, grid(bubbles[frame], colors), 3, 13 - frame)
    if not surface:
        later = (frame + 2) % 4
        stamp(tile, grid(bubbles[later], colors), 11, 5 - later)
    return tile


def ladder() -> Img:
    """A ladder that tiles vertically."""
    rung = grid(_RUNG)
    return stamp(stamp(blank(), rung), rung, 0, 8)


def block(theme: Theme) -> Img:
    """A carved stone that stands alone."""
    return grid(_BLOCK, {str(i): color for i, color in enumerate(theme.rock)})
