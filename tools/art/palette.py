"""The game's palette. Each colour has the one-letter name that sprite grids use."""

Color = tuple[int, int, int, int]

CLEAR: Color = (0, 0, 0, 0)

_RAMPS = {
    "kndslew": "1e162e 342a4e 524c74 8080a4 b8bcd2 e0e4f0 fffcf5",  # ink to white
    "mRrp": "7e2648 be3850 f05a5a ff9c8c",  # coral
    "OoyY": "d68030 f8a03c facd46 fff2a0",  # gold
    "uUtTc": "4a2a34 74423a a46642 d4985e ffe4bc",  # wood
    "fGgh": "1c544c 308850 64be4c b4e464",  # leaf
    "NBba": "28428c 3472ce 50aafa a4e0ff",  # blue
    "XVvx": "54328c 8852c8 be78f5 e4b6ff",  # violet
    "Qqz": "1e7886 38c8be aaffe4",  # teal
    "i": "ff78b4",  # pink
    "MIPK": "963668 e06ca4 ff9ec4 ffd4e4",  # the pig's pinks
    "DC": "30a8b0 5adcd2",  # the robot's teals
    "FL": "46a454 78d264",  # the sprout's greens
    "W": "e8e8f0",  # the panda's white
}


def rgb(code: str) -> Color:
    """Parse `rrggbb` as an opaque colour."""
    return (int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16), 255)


def ramp(codes: str) -> list[Color]:
    """Parse space-separated `rrggbb` colours."""
    return [rgb(code) for code in codes.split()]


def mix(a: Color, b: Color, amount: float) -> Color:
    """The opaque colour `amount` of the way from `a` to `b`."""
    red, green, blue = (round(a[i] + (b[i] - a[i]) * amount) for i in range(3))
    return (red, green, blue, 255)


PALETTE: dict[str, Color] = {
    name: color
    for names, codes in _RAMPS.items()
    for name, color in zip(names, ramp(codes), strict=True)
}
INK = PALETTE["k"]
