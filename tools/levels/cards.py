"""Writes the menus' pictures of each level and mode to assets/art."""

from PIL import Image, ImageFilter

from picture import ASSETS, Box, Img, backdrop, foreground, load
from scenes import SCENES, SIZE
from tmx import TILE

# The top left tile of the part that is shown, for levels of more than one screen.
PARTS = {
    "meadow": (13, 6),
    "downs": (134, 5),
    "ferry": (0, 1),
    "belfry": (44, 7),
    "gates": (217, 7),
    "quarry": (89, 0),
    "shoulders": (31, 3),
}
PART_SCALE = 3
# A page downloads them all, so each has only this many colours.
LEVEL_COLOURS, SCENE_COLOURS = 48, 64


def _view(name: str, whole: Img) -> Box:
    width, height = SIZE
    if name in PARTS:
        column, row = PARTS[name]
        return (column * TILE, row * TILE, width * PART_SCALE, height * PART_SCALE)
    return (0, 0, whole.width, whole.height)


def level_card(name: str) -> Img:
    level = load(name)
    whole = foreground(level)
    view = _view(name, whole)
    image = backdrop(level, view)
    image.alpha_composite(whole, source=view[:2])
    small = image.convert("RGB").resize(SIZE, Image.Resampling.BOX)
    # Averaging dulls planks and spikes, which end up a pixel or two thick.
    return small.filter(ImageFilter.UnsharpMask(radius=0.8, percent=70, threshold=8))


def _save(name: str, image: Img, colours: int) -> None:
    # Covering the range of colours keeps small bright things, which median cut would drop.
    small = image.convert("RGB").quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(ASSETS / "art" / f"card-{name}.png", optimize=True)


def main() -> None:
    for path in sorted((ASSETS / "levels").glob("*.tmx")):
        _save(path.stem, level_card(path.stem), LEVEL_COLOURS)
    for name, scene in SCENES.items():
        _save(name, scene(), SCENE_COLOURS)


if __name__ == "__main__":
    main()
