"""The computed effects: wind, hit flashes and the explosion."""

from math import atan2, cos, hypot, sin, tau

from canvas import TILE, Img, blank, inked, noise, outline, paint, put
from palette import CLEAR, PALETTE, Color

# A flash's hollow radius, the radius between its points, and the length of its points.
_FLASHES = ((0, 1.8, 4.8), (0, 3.6, 8.5), (3.8, 2.6, 8.5), (6.2, 2.0, 8.5))
# An explosion's distance to its puffs, their radius, its core's radius, and its colours.
_BLASTS = (
    (6.0, 2.4, 6.0, "wwwYy"),
    (10.2, 4.4, 11.0, "wYyor"),
    (10.0, 4.7, 0.0, "yorsd"),
    (11.5, 2.9, 0.0, "eeels"),
)
_STREAKS = ((2, 1, 7), (7, 10, 9), (12, 4, 6))  # column, top row, length


def wind_ring(frame: int) -> Img:
    """Three gusts that chase each other round a circle."""

    def shader(x: int, y: int) -> Color:
        dx, dy = x - 7.5, y - 7.5
        along = (atan2(dy, dx) / tau * 3 + frame / 2) % 1
        inside = 6.9 - hypot(dx, dy)
        if along > 0.8 or not 0 < inside < 0.9 + 1.9 * along:
            return CLEAR
        return PALETTE["w" if along > 0.3 else "a"]

    return outline(paint(TILE, TILE, shader), (*PALETTE["B"][:3], 150))


def updraught() -> Img:
    """Faint streaks, brightest at the top, that tile vertically."""
    image = blank()
    for x, top, length in _STREAKS:
        for step in range(length):
            alpha = 190 - 150 * step // length
            put(image, x, (top + step) % TILE, (*PALETTE["w"][:3], alpha))
    return image


def hit_flash(frame: int) -> Img:
    """An eight-pointed star that grows, hollows out and leaves only its tips."""
    hollow, waist, points = _FLASHES[frame]

    def shader(x: int, y: int) -> Color:
        dx, dy = x - 6, y - 6
        radius, eighths = hypot(dx, dy), atan2(dy, dx) / tau * 8
        tip = points * (0.8 if round(eighths) % 2 else 1)
        edge = waist + (tip - waist) * (1 - 2 * abs(eighths - round(eighths))) ** 2
        if not hollow * tip / points <= radius <= edge:
            return CLEAR
        return PALETTE["w" if radius < edge - 1.6 else "Y"]

    return inked(paint(13, 13, shader), PALETTE["O"])


def explosion(frame: int) -> Img:
    """A flash, a fireball, its embers, then smoke, each 32x32."""
    distance, size, core, letters = _BLASTS[frame]
    puffs = [(15.5, 15.5, core)] if core else []
    for index in range(11):
        angle = tau * (index + 0.5 * noise(index)) / 11 + 0.3
        radius = size * (0.55 + 0.25 * (index % 2) + 0.2 * noise(index, 5))
        out = distance * (0.8 if index % 3 == 1 and not core else 1)
        puffs.append((15.5 + out * cos(angle), 15.5 + out * sin(angle), radius))

    def shader(x: int, y: int) -> Color:
        if all(hypot(x - cx, y - cy) > radius for cx, cy, radius in puffs):
            return CLEAR
        # Each puff is lit from its upper left.
        shade = min(hypot(x - cx + r / 5, y - cy + r / 4) / r for cx, cy, r in puffs)
        cooling = hypot(x - 15.5, y - 15.5) / (distance + size)
        return PALETTE[letters[min(4, int(shade * 2.6 + cooling**2 * 2.2))]]

    return outline(paint(32, 32, shader), PALETTE["omns"[frame]])
