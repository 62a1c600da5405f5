"""Stages a close-up that says what each mode is. Places are in pixels."""

from collections.abc import Callable

from PIL import Image

import burrow_art
from picture import Img, art, backdrop, cell, load
from scenery import TILESET_COLUMNS
from sketch import Sketch
from terrain import roll, terrain
from tmx import TILE

SIZE = (128, 72)
# The top of the lowest row of tiles.
FLOOR = SIZE[1] - TILE + 4
CHARACTER = 24
FOX, FROG, CHICK, MOTH = range(4)
STAND, RUN, STRIDE, JUMP, FALL, PUSH, HURT, CHEER, DASH = 0, 4, 6, 10, 11, 15, 17, 19, 20


def _set(level: str, corner: tuple[int, int], rows: str) -> Img:
    """Part of a one-screen level's backdrop, with rows of sketch symbols along the bottom."""
    source = load(level)
    theme = next(p.attrib["value"] for p in source.iter("property") if p.get("name") == "theme")
    left, top = corner
    image = backdrop(source, (0, 0, 512, 288)).crop((left, top, left + SIZE[0], top + SIZE[1]))
    sketch = Sketch(level, theme, ["." * (SIZE[0] // TILE), *rows.split()], [], set())
    for (x, y), tile in terrain(sketch).items():
        row, column = divmod(tile, TILESET_COLUMNS)
        at = (x * TILE, FLOOR + (y + 1 - sketch.height) * TILE)
        image.alpha_composite(cell(theme, column, row), at)
    return image


def _put(image: Img, sprite: Img, x: int, feet: int = FLOOR) -> None:
    """Draws a sprite with the middle of its bottom edge at a place."""
    image.alpha_composite(sprite, (x - sprite.width // 2, feet - sprite.height))


def _who(row: int, pose: int) -> Img:
    left, top = pose * CHARACTER, row * CHARACTER
    return art("characters").crop((left, top, left + CHARACTER, top + CHARACTER))


def _turned(sprite: Img) -> Img:
    return sprite.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def _streaks(image: Img, right: int, y: int) -> None:
    """Speed lines that end at `right`."""
    for down, length, back in ((0, 10, 2), (4, 16, 0), (8, 8, 3)):
        image.paste("#fffcf5", (right - back - length, y + down, right - back, y + down + 1))


def free() -> Img:
    image = _set("stump", (330, 20), "########")
    _put(image, cell("meadow", 0, 8, 3, 4), 12)
    _put(image, _who(FROG, STAND), 30)
    _put(image, cell("objects", 2, 1), 54)
    _put(image, _who(FOX, JUMP), 58, 34)
    for x, feet in ((78, 19), (93, 21), (108, 27)):
        _put(image, cell("objects", 0, 0), x, feet)
    _put(image, cell("objects", 3, 1), 108)
    _put(image, _who(CHICK, PUSH), 92)
    return image


def race() -> Img:
    image = _set("stump", (110, 70), "########")
    _put(image, cell("objects", 4, 5, 1, 2), 114)
    _put(image, cell("objects", 5, 4), 114, 22)
    _put(image, _who(CHICK, RUN), 20)
    _streaks(image, 40, 24)
    _put(image, _who(FROG, JUMP), 52, 42)
    _streaks(image, 76, 45)
    _put(image, _who(FOX, STRIDE), 88)
    return image


def tag() -> Img:
    image = _set("turrets", (270, 108), ".....--- ........ ########")
    _put(image, cell("objects", 1, 3), 12, FLOOR + 2)
    _put(image, _who(FOX, STRIDE), 32)
    _put(image, cell("objects", 1, 4), 33, 37)
    _put(image, _who(FROG, JUMP), 66, 54)
    _put(image, cell("objects", 2, 3), 86, FLOOR + 2)
    _put(image, _who(MOTH, RUN), 104)
    _put(image, _turned(_who(CHICK, CHEER)), 104, 28)
    return image


def coop() -> Img:
    image = _set("geysers", (40, 150), ".....### ########")
    _put(image, cell("objects", 2, 7, 2, 2), 110, FLOOR - TILE)
    _put(image, cell("objects", 5, 1), 16)
    _put(image, _who(CHICK, CHEER), 16, FLOOR - 2)
    _put(image, cell("objects", 6, 0), 38, 30)
    _put(image, _who(FROG, STAND), 64)
    _put(image, _who(FOX, CHEER), 65, FLOOR - 16)
    return image


def brawl() -> Img:
    image = _set("geysers", (330, 140), "#####~~~")
    _put(image, _who(CHICK, FALL), 14)
    _put(image, cell("party", 0, 0), 15, 37)
    _streaks(image, 50, 40)
    _put(image, _who(FOX, DASH), 62, 56)
    _put(image, cell("party", 5, 1), 80, 48)
    _put(image, _turned(_who(FROG, HURT)), 101, 38)
    _put(image, cell("party", 6, 0), 102, 19)
    return image


def traps() -> Img:
    image = _set("stump", (180, 64), "##....##")
    _put(image, _who(FROG, JUMP), 20, 48)
    _put(image, cell("party", 7, 2), 48, 68)
    _put(image, cell("party", 0, 3), 78, 62)
    _put(image, cell("party", 0, 2, 3, 1), 66, 36)
    _put(image, cell("party", 7, 4), 80, 38)
    _put(image, cell("objects", 4, 5, 1, 2), 116)
    return image


def party() -> Img:
    image = _set("turrets", (270, 70), "...==... ########")
    colours = ("#f05a5a", "#facd46", "#50aafa", "#b4e464", "#fffcf5")
    for speck in range(45):
        x, y = roll(speck, 0, "confetti", SIZE[0]), roll(speck, 1, "confetti", FLOOR - 14)
        image.paste(colours[speck % len(colours)], (x, y, x + 2, y + 1 + speck % 2))
    _put(image, _who(FOX, CHEER), 64, FLOOR - TILE)
    _put(image, cell("party", 5, 4), 64, 21)
    _put(image, _who(FROG, CHEER), 32)
    _put(image, _turned(_who(CHICK, JUMP)), 94, FLOOR - 6)
    _put(image, _turned(_who(MOTH, CHEER)), 115)
    _put(image, cell("party", 6, 4), 11)
    return image


def make() -> Img:
    image = _set("stump", (60, 64), "....##.. ###.##..")
    _put(image, _who(CHICK, STAND), 20)
    _put(image, cell("objects", 0, 0), 72, 30)
    _put(image, cell("objects", 0, 1), 88, FLOOR - TILE)
    _put(image, cell("meadow", 15, 0), 112, 36)
    _put(image, cell("party", 7, 4), 116, 46)
    _put(image, cell("party", 7, 4), 56, 70)
    return image


def asteroids() -> Img:
    image = Image.new("RGBA", SIZE, "#120e26")
    for star in range(60):
        x, y = roll(star, 0, "star", SIZE[0]), roll(star, 1, "star", SIZE[1])
        image.paste("#524c74" if star % 4 else "#e0e4f0", (x, y, x + 1, y + 1))
    _put(image, cell("space", 2, 1, 4, 4), 116, 88)
    _put(image, cell("space", 0, 1, 2, 2), 88, 34)
    _put(image, cell("space", 7, 0), 12, 68)
    for ship, x, feet in ((FOX, 26, 28), (FROG, 44, 58)):
        _put(image, cell("space", 5, 0), x - 15, feet)
        _put(image, cell("space", ship, 0), x, feet)
        for ahead in (18, 34):
            _put(image, cell("space", 6, 0), x + ahead, feet)
    return image


def burrow() -> Img:
    image = burrow_art.image("back-roots").crop((0, 0, *SIZE))
    ground = burrow_art.dirt("######## #.....## .......# ##.....# ########")
    image.alpha_composite(ground, (0, FLOOR - 4 * TILE))
    for sheet, tag, index, x, feet in (
        ("things", "roots", 0, 30, 28),
        ("things", "torch", 0, 84, 36),
        ("things", "ore", 0, 120, 54),
        ("things", "ore", 0, 106, 24),
        ("things", "mushroom", 0, 39, FLOOR),
        ("things", "big-gem", 8, 62, 30),
        ("diggers", "1-idle", 0, 14, FLOOR - TILE),
        ("diggers", "2-jump", 0, 44, FLOOR - 13),
        ("diggers", "3-run", 0, 70, FLOOR),
        ("diggers", "0-swipe", 2, 101, FLOOR),
    ):
        _put(image, burrow_art.frame(sheet, tag, index), x, feet)
    return image


SCENES: dict[str, Callable[[], Img]] = {
    scene.__name__: scene
    for scene in (free, race, tag, coop, brawl, traps, party, make, asteroids, burrow)
}
