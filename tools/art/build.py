"""Rebuild every image, tileset, font and sound: `python tools/art/build.py`."""

from pathlib import Path

import backdrops
import tileset
from themes import THEMES

ROOT = Path(__file__).resolve().parents[2]
ART = ROOT / "assets/art"
TILESETS = ROOT / "assets/tilesets"
SOUND = ROOT / "assets/sound"
FONT = ROOT / "engine/gfx/font"


def build_themes() -> None:
    """Write each theme's tiles and parallax layers."""
    for theme in THEMES:
        tiles = tileset.layout(theme)
        tileset.sheet(tiles).save(ART / f"{theme.name}.png", optimize=True)
        (TILESETS / f"{theme.name}.tsx").write_bytes(tileset.tsx(theme.name, tiles).encode())
        for layer, image in backdrops.layers(theme.name).items():
            image.save(ART / f"{theme.name}-{layer}.png", optimize=True)


def main() -> None:
    """Write everything."""
    for folder in (ART, TILESETS, SOUND, FONT):
        folder.mkdir(parents=True, exist_ok=True)
    build_themes()


if __name__ == "__main__":
    main()
