"""Parallax layers. All but the sun wrap at the left and right edges."""

from collections.abc import Callable
from math import hypot, sin, tau

from PIL import Image, ImageChops, ImageDraw

from canvas import Img, blank, grid, noise, paint, stamp
from palette import CLEAR, Color, mix, ramp, rgb

WIDTH, HEIGHT = 480, 360
Profile = Callable[[int], float]


def _wrap(layer: Img, sprite: Img, x: int, y: int) -> None:
    for shift in (0, -WIDTH):
        stamp(layer, sprite, x % WIDTH + shift, y)


def _band(stops: list[Color], position: float, x: int, y: int, steps: int = 3) -> Color:
    """A gradient in flat bands that meet in a thin checker."""
    bands = (len(stops) - 1) * steps
    band = max(0, min(bands - 1, int(position * bands + (x + y) % 2 * 0.16)))
    return mix(stops[band // steps], stops[band // steps + 1], band % steps / steps)


def _sky(codes: str) -> Img:
    stops = ramp(codes)
    return paint(WIDTH, HEIGHT, lambda x, y: _band(stops, y / 290, x, y))


def _rough(x: int, period: int, seed: int) -> float:
    """Piecewise-linear noise in [-0.5, 0.5] that repeats across the layer."""
    cell, part = divmod(x % WIDTH, period)
    a, b = noise(cell, seed), noise((cell + 1) % (WIDTH // period), seed)
    return a + (b - a) * part / period - 0.5


def _hills(level: int, swell: int, phase: float) -> Profile:
    return lambda x: (
        level + swell * (sin(tau * x / 240 + phase) + 0.5 * sin(tau * x / 160 + phase * 3))
    )


def _land(layer: Img, profile: Profile, codes: str, fade: int = 70) -> None:
    """Fill below a profile. The colours are the lit rim, the top and the bottom."""
    rim, top, bottom = ramp(codes)
    tops = [round(profile(x)) for x in range(WIDTH)]

    def shader(x: int, y: int) -> Color:
        depth = y - tops[x]
        if depth < 2:
            return rim if depth >= 0 else CLEAR
        return bottom if depth >= fade else _band([top, bottom], depth / fade, x, y, 4)

    stamp(layer, paint(WIDTH, HEIGHT, shader))


def _cloud(width: int, seed: int, codes: str, squash: float = 1.0) -> Img:
    shade, light = ramp(codes)
    height = width // 3
    puffs = [
        (width * (i + 1.5) / 9, width * (0.05 + 0.15 * sin((i + 0.5) / 7 * tau / 2) * size))
        for i, size in enumerate(0.5 + noise(i, seed) * 0.6 for i in range(7))
    ]

    def inside(x: int, y: int) -> bool:
        return y < height and any(
            hypot(x - cx, (height - y) * squash - r / 2) < r for cx, r in puffs
        )

    def shader(x: int, y: int) -> Color:
        if not inside(x, y):
            return CLEAR
        return light if inside(x + 3, y + 3 + round(sin(x / 5 + seed))) else shade

    return paint(width, height, shader)


def _sun(cx: int, cy: int, radius: int, code: str) -> Img:
    """A layer of its own, so that a wide view can repeat the sky and still have one sun."""
    layer = blank(WIDTH, HEIGHT)
    red, green, blue, _ = rgb(code)
    for grow, alpha in ((26, 22), (15, 30), (6, 50), (0, 255)):
        glow, r = blank(WIDTH, HEIGHT), radius + grow
        ImageDraw.Draw(glow).ellipse((cx - r, cy - r, cx + r, cy + r), (red, green, blue, alpha))
        stamp(layer, glow)
    return layer


def _specks(layer: Img, count: int, top: int, bottom: int, code: str) -> None:
    red, green, blue, _ = rgb(code)
    colors = {"1": (red, green, blue, 70), "2": (red, green, blue, 150)}
    for i in range(count):
        speck = grid(".1. 121 .1." if i % 5 == 0 else "12"[i % 2], colors)
        _wrap(layer, speck, int(noise(i, 71) * WIDTH), top + int(noise(i, 72) * (bottom - top)))


def _peak(layer: Img, cx: int, top: int, slope: float, codes: str, snow: int = 0) -> None:
    """A mountain. The colours are shade, light, haze, then shaded and lit snow."""
    colors = ramp(codes)
    edges = [_rough(x, 12, cx) * 7 + _rough(x, 40, cx) * 12 for x in range(WIDTH)]

    def shader(x: int, y: int) -> Color:
        dx, depth = x - WIDTH // 2, y - top
        if depth < abs(dx) * slope + edges[x] * min(1, abs(dx) / 14):
            return CLEAR
        lit = dx > _rough(y, 10, cx + 1) * min(depth, 18) - depth * 0.18
        if snow and depth < snow + _rough(x, 5, cx) * 16:
            return colors[3 + lit]
        return _band([colors[lit], colors[2]], (y - 170) / 110, x, y, 5)

    _wrap(layer, paint(WIDTH, HEIGHT, shader), cx - WIDTH // 2, 0)


def _pine(height: int, codes: str) -> Img:
    colors = ramp(codes)

    def shader(x: int, y: int) -> Color:
        dx = x - height // 2
        half = y * 0.22 + y % 6 * 0.5 if y < height - 4 else 1
        return colors[dx > 0 and y % 6 > 1] if abs(dx) <= half else CLEAR

    return paint(height, height, shader)


def _forest(layer: Img, profile: Profile, count: int, size: int, codes: str) -> None:
    for i in range(count):
        x, height = int(noise(i, size) * WIDTH), size + int(noise(i, 9) * size * 0.8)
        _wrap(layer, _pine(height, codes), x - height // 2, int(profile(x)) - height + 5)


def _meadow() -> dict[str, Img]:
    sky = _sky("5ca8ec 84c8f4 b8e4f4 ecf4dc")
    sun, clouds = _sun(356, 84, 17, "fffadc"), blank(WIDTH, HEIGHT)
    for x, y, width in ((20, 62, 96), (170, 30, 60), (232, 98, 84), (400, 104, 70), (120, 130, 48)):
        _wrap(clouds, _cloud(width, x, "c4e2f8 eef8fc"), x, y)
    far = blank(WIDTH, HEIGHT)
    for x, top in ((150, 170), (330, 160), (440, 176)):
        _peak(far, x, top, 0.75, "a4cce8 b0d6ec b8e0e8")
    for x, top in ((70, 130), (245, 148), (390, 172)):
        _peak(far, x, top, 0.9, "84b0dc 9cc4e4 acd8e0 c4dcf4 eef8fc", 190 - top - 22)
    ridge = _hills(250, 8, 1.0)
    _forest(far, ridge, 70, 11, "88c4c4 90ccc8")
    _land(far, ridge, "a4d8c8 90ccc0 88c4bc")
    near = blank(WIDTH, HEIGHT)
    back, front = _hills(272, 11, 2.4), _hills(308, 9, 5.0)
    _forest(near, back, 24, 22, "5ca4a0 6cb4a4")
    _land(near, back, "98d4a4 7cc09c 68b098")
    _forest(near, front, 16, 32, "488c8c 549c90")
    _land(near, front, "78bc94 5ca48c 509488", 30)
    return {"sky": sky, "sun": sun, "clouds": clouds, "far": far, "near": near}


def _spires(level: int, height: int, count: int, seed: int) -> Profile:
    spires = [
        (int((i + noise(i, seed)) * WIDTH / count), height * (0.3 + 0.7 * noise(i, seed + 1)))
        for i in range(count)
    ]

    def profile(x: int) -> float:
        gaps = ((abs((x - cx + WIDTH // 2) % WIDTH - WIDTH // 2), tall) for cx, tall in spires)
        bells = (tall / (1 + (gap / (4 + tall / 12)) ** 2) for gap, tall in gaps)
        rise = sum(bells)
        return level - rise + _rough(x, 6, seed) * 5 + _rough(x, 40, seed) * 14

    return profile


def _crystals(size: int, codes: str) -> Img:
    dark, body, light = ramp(codes)
    image = blank(size * 2, size)
    draw = ImageDraw.Draw(image)
    for lean, share in ((-0.65, 0.6), (0.6, 0.7), (-0.08, 1.0)):
        tall, half = size * share, size * share / 7
        base = size + lean * size / 5
        neck, neck_y = base + lean * tall * 0.75, size - tall * 0.75
        tip = (base + lean * tall, size - tall)
        for side, color in ((-half, body), (half, dark)):
            draw.polygon([tip, (neck + side, neck_y), (base + side, size), (base, size)], color)
        draw.line([tip, (base, size)], light)
    return image


def _cavern() -> dict[str, Img]:
    sky = _sky("120e26 1a183a 20284e 244464")
    for level, height, count, code in ((-40, 100, 12, "191736"), (-14, 70, 15, "120e26")):
        roof, draw = _spires(level, height, count, count), ImageDraw.Draw(sky)
        for x in range(WIDTH):
            draw.line((x, 0, x, -roof(x)), rgb(code))
    for x, width in ((70, 34), (128, 14), (300, 46)):
        beam = blank(WIDTH, HEIGHT)
        corners = [(x, 40), (x + width / 3, 40), (x + 90 + width * 2, HEIGHT), (x + 90, HEIGHT)]
        ImageDraw.Draw(beam).polygon(corners, rgb("58c8d0"))
        fade = paint(WIDTH, HEIGHT, lambda _, y: (0, 0, 0, max(0, min(24, (y - 40) // 16 * 3))))
        beam.putalpha(ImageChops.darker(beam.getchannel("A"), fade.getchannel("A")))
        stamp(sky, beam)
    _specks(sky, 70, 70, 280, "58c8d0")
    far = blank(WIDTH, HEIGHT)
    _land(far, _spires(262, 130, 10, 3), "22345a 202e54 223a5c", 120)
    for x, size in ((30, 62), (200, 46), (330, 74)):
        _wrap(far, _crystals(size, "24486c 2a5c7c 36748c"), x, 278 - size)
    _land(far, _spires(282, 44, 14, 8), "243c60 1e2c50 1c284a")
    near = blank(WIDTH, HEIGHT)
    for i, x in enumerate((10, 110, 190, 290, 390)):
        size, codes = 32 + i * 7 % 18, ("38286c 4c3488 6448a0", "1c4a60 206878 30888c")[i % 2]
        _wrap(near, _crystals(size, codes), x, 318 - size)
    _land(near, _spires(314, 66, 9, 21), "242850 1a1a3a 16142e", 36)
    return {"sky": sky, "far": far, "near": near}


def _tower(width: int, roofed: bool, codes: str) -> Img:
    body, rim, lamp = ramp(codes)
    image = blank(width + 16, 220)
    draw = ImageDraw.Draw(image)
    eave, middle, right = width + 14, 3 + width // 2, width + 3
    draw.rectangle((3, eave, right, 220), body)
    draw.rectangle((right - 1, eave, right, 220), rim)
    if roofed:
        draw.polygon([(0, eave), (middle, 10), (right + 3, eave)], body)
        draw.polygon([(right - 1, eave), (middle, 10), (right + 3, eave)], rim)
        draw.line((middle, 2, middle, 10), body)
        draw.polygon([(middle, 2), (middle + 7, 4), (middle, 6)], rim)
    else:
        draw.rectangle((1, eave - 4, right + 2, eave + 3), body)
        draw.line((right + 2, eave - 4, right + 2, eave + 3), rim)
        for x in range(1, right + 1, 6):
            draw.rectangle((x, eave - 8, x + 2, eave - 4), body)
    for floor in range(4):
        if noise(floor, width) < 0.7:
            x, y = middle - 1 + (floor % 2 * 2 - 1) * (width // 6), eave + 9 + floor * 15
            draw.rectangle((x, y, x + 1, y + width // 8 + 1), lamp)
    return image


def _castle(layer: Img, level: int, count: int, size: int, codes: str) -> None:
    for i in range(count):
        width = size + int(noise(i, size) * 3) * 6
        x, rise = int((i + noise(i, 4) * 0.7) * WIDTH / count), int(noise(i, level) * 46)
        _wrap(layer, _tower(width, i % 3 != 1, codes), x, level - width - 32 - rise)
    body, rim = codes.split()[:2]
    _land(layer, lambda x: level + (4 if x % 12 < 5 else 0), f"{rim} {body} {body}")


def _keep() -> dict[str, Img]:
    sky = _sky("2c2458 583478 a04c84 e07c7c f8b880")
    _specks(sky, 70, 2, 120, "ffe4dc")
    sun, clouds = _sun(318, 186, 28, "fcc898"), blank(WIDTH, HEIGHT)
    for x, y, width in ((10, 70, 130), (250, 50, 100), (380, 96, 120)):
        _wrap(clouds, _cloud(width, x, "a85888 7c4480", 2.4), x, y)
    for x, y, width in ((130, 126, 120), (300, 164, 100)):
        _wrap(clouds, _cloud(width, x, "f09c88 c86884", 2.8), x, y)
    far = blank(WIDTH, HEIGHT)
    for x, top in ((60, 190), (210, 204), (410, 198)):
        _peak(far, x, top, 0.55, "ac5c84 bc6884 c87884")
    _castle(far, 262, 11, 10, "8c4c7c a45c80 e09880")
    near = blank(WIDTH, HEIGHT)
    _castle(near, 304, 6, 22, "5c3468 74406c d08868")
    return {"sky": sky, "sun": sun, "clouds": clouds, "far": far, "near": near}


def _deepened(layer: Img) -> Img:
    """Twice as tall, so that a view that has zoomed out shows no sky under the land."""
    last_row = layer.crop((0, HEIGHT - 1, WIDTH, HEIGHT))
    deep = stamp(blank(WIDTH, HEIGHT * 2), layer)
    return stamp(deep, last_row.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST), 0, HEIGHT)


def layers(name: str) -> dict[str, Img]:
    """A theme's images by name, from back to front."""
    images = {"meadow": _meadow, "cavern": _cavern, "keep": _keep}[name]()
    return images | {"near": _deepened(images["near"])}
