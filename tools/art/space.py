"""Ships, shots and rocks for the Asteroids game."""

from math import atan2, hypot, tau

from canvas import Img, blank, centred, grid, inked, noise, outline, paint, stack, stamp, swap
from creatures import CREATURES
from palette import CLEAR, PALETTE, Color

# The top half of each ship; the bottom half is its shaded reflection.
_SHIPS = (
    """
    33............ 1233.......... .12233........ ..122233......
    .d12222233.... sl222nnn2233.. sl22nawan222ww
    """,
    """
    ..33333333ww.. .32222221..... ..1111........ ...ls.........
    .d32233333.... sl2222nnn23... sl222nawan22w.
    """,
    """
    .............. ...33333...... ..3222223..... .322222223....
    d2122nnn222... s212nawan22oo. s212nbaan22ooo
    """,
    """
    ....333....... ..33221....... .32221...z.... .1221...1.....
    ..1122333..... .sl222nnn23... .sl22nawan223w
    """,
)
_THRUST = (
    ".....roo ..rroyyY rooyyYww rooyyYww ..rroyyY .....roo",
    "..........ro .....rrooyyY r.rooyyYYwww .rrooyyYYwww ......rooyyY ..........ro",
)
_SHOT = ".eww. ewwww wwwww ewwww .eww."


def _ship(half: str, tones: str) -> Img:
    top = half.split()
    bottom = [row.translate(str.maketrans("3wa", "1eb")) for row in reversed(top)]
    return inked(grid(" ".join(top + bottom), swap("0123", tones)))


def _rock(size: int, craters: tuple[tuple[float, float, float], ...]) -> Img:
    middle = (size - 1) / 2
    radii = [(middle - 0.6) * (0.84 + 0.16 * noise(i, size)) for i in range(11)]

    def shader(x: int, y: int) -> Color:
        dx, dy = x - middle, y - middle
        corner, part = divmod(atan2(dy, dx) % tau / tau * 11, 1)
        edge = radii[int(corner)] * (1 - part) + radii[int(corner + 1) % 11] * part
        u, v = dx / edge, dy / edge
        if hypot(u, v) > 1:
            return CLEAR
        light = 3.9 - hypot(u + 0.35, v + 0.4) * 2 + (noise(x // 2, y // 2) - 0.5) * 0.3
        for cx, cy, radius in craters:
            ox, oy, r = dx - cx * middle, dy - cy * middle, radius * middle
            if hypot(ox, oy) < r:
                light -= 1 if hypot(ox - r / 3, oy - r / 3) < r else 2
            elif hypot(ox, oy) < r + 1.2 and ox + oy > 0:
                light += 1
        return PALETTE["nndsl"[max(0, min(4, int(light + 0.8)))]]

    return outline(paint(size, size, shader))


def sheet() -> Img:
    """A row of 16 px cells, then the two larger rocks."""
    pilots = CREATURES[: len(_SHIPS)]
    ships = [_ship(half, who.tones) for half, who in zip(_SHIPS, pilots, strict=True)]
    flames = [stamp(blank(), flame, 16 - flame.width, 5) for flame in map(grid, _THRUST)]
    shot = centred(inked(grid(_SHOT), PALETTE["y"]))
    craters = ((0.2, 0.1, 0.27), (-0.4, -0.25, 0.18), (-0.25, 0.45, 0.14), (0.25, -0.5, 0.11))
    large = (*((-y, x, radius * 0.85) for x, y, radius in craters), (0.5, 0.3, 0.12))
    rows = [[*ships, *flames, shot, _rock(16, craters[:1])], [_rock(32, craters), _rock(64, large)]]
    return stack(rows, 128)
