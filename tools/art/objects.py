"""Lays out the object sheet, and draws the objects that are easier to compute than to type."""

from collections.abc import Callable
from math import hypot, sin, tau

import props
from canvas import (
    Img,
    blank,
    centred,
    grid,
    inked,
    mirror,
    noise,
    outline,
    paint,
    stack,
    stamp,
    standing,
    swap,
)
from palette import CLEAR, INK, PALETTE, Color

_PUFFS = (
    ((8, 9, 2.6), (6, 10, 1.8)),
    ((8, 7, 3.8), (4, 10, 2.8), (11, 10, 3.2)),
    ((7.5, 4.5, 3), (2.5, 9.5, 2.1), (12.5, 9.5, 2.1)),
    ((7.5, 2.5, 1.8), (1.5, 8.5, 1), (13.5, 7.5, 1)),
)


def _icon(text: str) -> Img:
    return centred(inked(grid(text)))


def _resting(*parts: str) -> Img:
    return standing(inked(grid(" ".join(parts))))


def _dust(frame: int) -> Img:
    def inside(x: int, y: int) -> bool:
        return any(hypot(x - cx, y - cy) < radius for cx, cy, radius in _PUFFS[frame])

    return paint(16, 16, lambda x, y: _white(inside(x, y + 1)) if inside(x, y) else CLEAR)


def _white(lit: bool) -> Color:
    return PALETTE["w" if lit else "e"]


def _pole(knob: str) -> Img:
    rows = [f".{knob}. .{knob}.", *[".ls."] * 26, "ells sssd"]
    return stamp(blank(16, 32), grid(" ".join(rows)), 1, 1)


def _flag(phase: float, cloth: Callable[[int, int], str]) -> Img:
    """`cloth` gives a pixel's lit and shaded palette letters, or nothing."""

    def shader(x: int, y: int) -> Color:
        u, angle = x - 4, tau * ((x - 4) / 14 - phase)
        v = y - 5 - round(sin(angle) * min(1.0, u / 5))
        letters = cloth(u, v) if 0 <= u < 11 and 0 <= v < 9 else ""
        return PALETTE[letters[sin(angle + tau / 4) < -0.5]] if letters else CLEAR

    return outline(stamp(paint(16, 32, shader), _pole("Yy")))


def _pennant(u: int, v: int) -> str:
    if abs(v - 4) > 4.6 - u * 0.38:
        return ""
    return "wh" if abs(u - 3) + abs(v - 4) < 2 else "gG"


def _chequer(u: int, v: int) -> str:
    return "wl" if (u // 3 + v // 3) % 2 == 0 else "dn"


def _lowered_flag() -> Img:
    cloth = grid("ll lllls llllsss llsllssd lsslssdd sssdssd sd..sdd .....d")
    return outline(stamp(_pole("ls"), cloth, 4, 18))


def _doorway(glow: int | None) -> Img:
    def shader(x: int, y: int) -> Color:
        dx = x - 15.5
        radius = hypot(dx, min(0, y - 15))
        if y >= 30:
            return PALETTE["ls"[y - 30]] if abs(dx) < 15 else CLEAR
        if radius > 14:
            return CLEAR
        if abs(dx) < 2 and y < 6:
            return PALETTE["s" if glow is None else "wy"[y > 3]]
        if radius > 10:
            joint = y % 5 == 0 if y >= 15 else abs(abs(dx) - (15 - y) * 0.9) < 0.8
            return PALETTE["d" if joint else "e" if radius > 13 else "l" if radius > 11 else "s"]
        if radius > 9:
            return INK
        if glow is None:
            if 18 <= y <= 20 and 1 < abs(dx) < 3:
                return PALETTE["y"]
            if y in (13, 24):
                return PALETTE["l" if x % 4 == 1 else "d"]
            return PALETTE["u" if x == 16 else "U" if x % 4 == 0 or radius > 8 else "t"]
        if noise(x, y + glow * 3) > 0.96:
            return PALETTE["w"]
        return PALETTE["wYyo"[min(3, int((hypot(dx, min(0, y - 19) * 0.7) + glow) / 2.9))]]

    return outline(paint(32, 32, shader))


def sheet() -> Img:
    """Every object, eight 16 px columns wide."""
    coins = [_icon(text) for text in (props.COIN, props.COIN_TURNED, props.COIN_NARROW)]
    coins += [_icon(props.COIN_EDGE), mirror(coins[2]), mirror(coins[1])]
    empty_heart = centred(inked(grid(props.HEART, swap("wprR", "sddn"))))
    springs = [
        _resting(props.SPRING_PAD, *coils, props.SPRING_BASE)
        for coils in ([props.SPRING_COIL] * 2, [], [props.SPRING_STRETCHED] * 3)
    ]
    lift_end = stamp(blank(), grid(props.LIFT_END))
    ice = grid(props.ICE, {"1": (164, 224, 255, 110), "2": (255, 252, 245, 200)})
    rows = [
        [*coins, _icon(props.HEART), empty_heart],
        [
            *springs,
            grid(props.CRATE),
            _resting(props.PLATE_UP),
            _resting(props.PLATE_DOWN),
            grid(props.DOOR * 2),
            standing(inked(grid(props.SIGNPOST)), 1),
        ],
        [
            lift_end,
            stamp(blank(), grid(props.LIFT_MIDDLE)),
            mirror(lift_end),
            grid(props.MOVING_BLOCK),
            *(_resting(props.ENEMY, feet) for feet in props.ENEMY_FEET),
            _resting(props.ENEMY_SQUASHED),
        ],
        [*map(_dust, range(4)), *(centred(grid(text)) for text in props.SPARKLES)],
        [
            *map(_icon, (props.CROWN, *props.FLAMES, props.ARROW)),
            ice,
            *map(_icon, (props.CLOCK, props.SKULL, props.STAR)),
        ],
        [
            _lowered_flag(),
            *(_flag(frame / 3, _pennant) for frame in range(3)),
            *(_flag(frame / 4, _chequer) for frame in range(4)),
        ],
        [_doorway(None), _doorway(0), _doorway(1)],
    ]
    return stack(rows, 128)
