"""Rebuild every image, tileset, font and sound: `python tools/art/build.py`."""

from pathlib import Path

import avatars
import backdrops
import characters
import effects
import font
import logo
import music
import objects
import space
import synth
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


def build_sprites() -> None:
    """Write the sprite sheets and the logo."""
    characters.sheet().save(ART / "characters.png", optimize=True)
    objects.sheet().save(ART / "objects.png", optimize=True)
    space.sheet().save(ART / "space.png", optimize=True)
    logo.image().save(ART / "logo.png", optimize=True)


def build_font() -> None:
    """Write the engine's font and face icons."""
    (FONT / "font.txt").write_bytes(font.text().encode())
    avatars.sheet().save(FONT / "avatars.png", optimize=True)


def build_sound() -> None:
    """Write the effects and the music."""
    for name, samples in effects.build().items():
        synth.save(SOUND / f"{name}.wav", samples, effects.level(name))
    synth.save(SOUND / "music.wav", music.build(), music.LEVEL)


def main() -> None:
    """Write everything."""
    for folder in (ART, TILESETS, SOUND, FONT):
        folder.mkdir(parents=True, exist_ok=True)
    build_themes()
    build_sprites()
    build_font()
    build_sound()


if __name__ == "__main__":
    main()
