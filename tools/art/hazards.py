"""The hazards that are easier to compute than to type: the saw, the flame and lava."""

from math import atan2, cos, hypot, sin, tau

from canvas import TILE, Img, outline, paint
from palette import CLEAR, PALETTE, Color, rgb

_TEETH = 8
_LAVA = rgb("ee5230")
_BUBBLES = {(3, 10): "o", (4, 10): "o", (3, 9): "y", (11, 3): "o", (13, 13): "o"}


def saw(frame: int) -> Img:
    """A blade; the second frame is turned by half a tooth."""

    def shader(x: int, y: int) -> Color:
        dx, dy = x - 7.5, y - 7.5
        radius, turn = hypot(dx, dy), atan2(dy, dx) / tau
        tooth = (turn * _TEETH + frame / 2 + 0.2) % 1
        if radius > 4.9 + 2.9 * tooth or max(abs(dx), abs(dy)) > 7:
            return CLEAR
        if radius < 1:
            return PALETTE["k"]
        if radius < 3:
            return PALETTE["r" if dx + dy < 1 else "R"]
        if radius < 3.7:
            return PALETTE["d"]
        if radius < 5.2:
            return PALETTE["e" if (turn * 2 + frame / 2) % 1 < 0.4 else "s"]
        return PALETTE["w" if dy < 2 else "e"]

    return outline(paint(TILE, TILE, shader))


def flame(frame: int) -> Img:
    """A length of flame that tiles vertically."""

    def shader(x: int, y: int) -> Color:
        dx = x - 7.5
        lick = (y + frame * 4 + (3 if dx > 0 else 0)) % 8 / 8
        sway = sin(tau * (y / TILE + frame / 2))
        heat = abs(dx - 0.7 * sway) / (7.2 - 2.6 * lick)
        return PALETTE["wYyorR"[int(heat * 6)]] if heat < 1 else CLEAR

    return paint(TILE, TILE, shader)


def _molten(x: int, y: int) -> Color:
    u, v = tau * x / TILE, tau * y / TILE
    flow = sin(2 * v + 1.3 * sin(u)) + 0.7 * cos(u + v)
    letter = _BUBBLES.get((x, y)) or ("o" if flow > 1.3 else "R" if flow < -0.95 else "")
    return PALETTE[letter] if letter else _LAVA


def lava_body() -> Img:
    """Lava that tiles both ways."""
    return paint(TILE, TILE, _molten)


def lava_surface(frame: int) -> Img:
    """Waves that tile across and join the body below."""

    def shader(x: int, y: int) -> Color:
        depth = y - round(1 + 1.2 * sin(tau * ((x + 0.5) / TILE + frame / 4)))
        if depth < 0:
            return CLEAR
        crust = "mYyyoo" if (x + y) % 2 else "mYyoo"
        return PALETTE[crust[depth]] if depth < len(crust) else _molten(x, y)

    return paint(TILE, TILE, shader)
