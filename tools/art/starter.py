"""The few pictures that `cargo ledgehop new` gives a game to start with."""

from canvas import Img, centred, grid, inked, noise, paint, stack
from palette import CLEAR, PALETTE, Color


def _stone(x: int, y: int) -> Color:
    if y % 8 == 7 or (x + y // 8 * 8) % 16 == 15:
        return PALETTE["n"]
    return PALETTE["s" if y % 8 == 0 or noise(x, y) > 0.93 else "d"]


def _plank(x: int, y: int) -> Color:
    if y > 4:
        return CLEAR
    return PALETTE["U" if x == 15 else "cTTtU"[y]]


def gem() -> Img:
    """The thing to collect, which is also the icon."""
    rows = "..zzzqqq.. .zwzqqqqQ. zzzqqqqQQQ qqqqqqQQQQ .qzqqqQQQ. ..qzqqQQ.. ...qqQQ... ....qQ...."
    return centred(inked(grid(rows)))


def tiles() -> Img:
    """Stone, a plank and the gem."""
    return stack([[paint(16, 16, _stone), paint(16, 16, _plank), gem()]], 48)
