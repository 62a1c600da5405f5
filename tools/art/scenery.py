"""Decorations that span several tiles: trees, pillars, bushes and windows."""

from math import hypot, sin

from PIL import ImageDraw

from canvas import Img, blank, grid, noise, outline, paint, stamp
from palette import CLEAR, PALETTE, Color, ramp
from themes import Theme

Clump = tuple[int, int, int]

_CROWN = [(24, 12, 11), (13, 18, 9), (35, 18, 9), (9, 28, 7), (39, 28, 7), (24, 24, 10)]
_CROWN += [(16, 32, 7), (32, 32, 7)]
_BUSH = [(15, 10, 8), (7, 14, 6), (24, 13, 6), (16, 17, 6)]
_LEAVES = {
    "meadow": ramp("1c544c 287450 3c9850 64be4c 94d65c"),
    "cavern": ramp("18344c 1c4a60 1e7886 28a0a0 38c8be"),
    "keep": ramp("40203c 6c2848 9c3850 c85458 e8845c"),
}
# Close to each backdrop's colours, so that pillars don't look solid.
_COLUMNS = {
    "meadow": ramp("6c849c 88a0b0 a0b8bc bcd0cc"),
    "cavern": ramp("1a1a3a 242850 2c3460 364470"),
    "keep": ramp("54305c 68406c 7c5078 986484"),
}


def _foliage(width: int, height: int, clumps: list[Clump], leaves: list[Color]) -> Img:
    def shader(x: int, y: int) -> Color:
        for cx, cy, radius in reversed(clumps):
            # Offsetting in 3x2 cells breaks every curve into leaf-sized steps.
            rough = noise((x + y // 2 % 2) // 3, y // 2) - 0.5
            if hypot(x - cx, y - cy) + rough * 1.6 < radius:
                shade = hypot(x - cx + radius * 0.3, y - cy + radius * 0.55) / radius
                return leaves[max(1, min(4, int(5.2 - shade * 2.5 + rough - y / height)))]
        return CLEAR

    return outline(paint(width, height, shader), leaves[0])


def _trunk(colors: list[Color]) -> Img:
    def shader(x: int, y: int) -> Color:
        half = 3.5 + max(0, y - 56) ** 2 / 12
        across = (x - 23.5 - 1.4 * sin(y / 6)) / half
        if y < 22 or abs(across) > 1:
            return CLEAR
        if y < 43 or across > 0.45 or noise(x, (y + x) // 4) > 0.82:
            return colors[1]
        return colors[3 if across < -0.5 else 2]

    return outline(paint(48, 64, shader), colors[0])


def _toadstool() -> Img:
    cap = ramp("34246c 54328c 8852c8 be78f5 e4b6ff")
    spots = ((15, 16, 3.2), (28, 12, 2.4), (35, 21, 3), (23, 23, 2.2), (8, 25, 1.8))

    def shader(x: int, y: int) -> Color:
        if y <= 29 and hypot((x - 23.5) / 22, (y - 28) / 21) < 1:
            if any(hypot(x - cx, (y - cy) * 1.2) < r for cx, cy, r in spots):
                return PALETTE["z"]
            light = hypot(x - 17, y - 11)
            return cap[3 if light < 11 or y == 29 else 2 if light < 22 else 1]
        if y > 29 and hypot((x - 23.5) / 20, (y - 29) / 6) < 1:
            return PALETTE["q" if x % 3 == 0 else "Q"]
        return CLEAR

    stem = _trunk(ramp("2a2450 524c74 8080a4 b8bcd2"))
    return stamp(stem, outline(paint(48, 64, shader), cap[0]))


def tree(theme: Theme) -> Img:
    """A 3x4-tile tree; a giant toadstool underground."""
    if theme.name == "cavern":
        return _toadstool()
    trunk = _trunk([PALETTE[name] for name in "uUtT"])
    return stamp(trunk, _foliage(48, 64, _CROWN, _LEAVES[theme.name]))


def bush(theme: Theme) -> Img:
    """A 2x1-tile bush."""
    image = _foliage(32, 16, _BUSH, _LEAVES[theme.name])
    for x, y in ((10, 7), (19, 6), (24, 11), (6, 12)):
        stamp(image, grid("c. .." if x % 2 else "cc c."), x, y)
    return image


def pillar(theme: Theme) -> Img:
    """A 1x4-tile pillar whose two middle tiles repeat."""
    stone = _COLUMNS[theme.name]
    head = ["0" * 16, "0333333333333320", "0222222222222110", "0" * 16, ".03232323232110."]
    head += ["..000000000000.."]
    shaft = ["..032312212110.."] * 52
    shaft[10::16] = ["..011111111000.."] * 3
    rows = " ".join([*head, *shaft, *reversed(head)])
    return grid(rows, {str(i): color for i, color in enumerate(stone)})


def window(theme: Theme) -> Img:
    """A 1x2-tile lit window to hang on a back wall."""
    image = blank(16, 32)
    draw = ImageDraw.Draw(image)
    for inset, color in ((1, theme.rock[3]), (2, theme.wall[0]), (3, PALETTE["o"])):
        box = (inset, 3 + inset, 15 - inset, 28 - inset)
        draw.rounded_rectangle(box, 7 - inset, color, corners=(True, True, False, False))
    draw.rectangle((4, 12, 11, 25), PALETTE["y"])
    draw.rectangle((5, 18, 10, 25), PALETTE["Y"])
    draw.rectangle((7, 6, 8, 26), theme.wall[0])
    draw.line((3, 15, 12, 15), theme.wall[0])
    draw.rectangle((0, 27, 15, 28), theme.rock[3])
    return image
