"""Rebuild every image, tileset, font and sound: `python tools/art/build.py`."""

from pathlib import Path

import soundfile  # type: ignore[import-untyped]

import avatars
import backdrops
import characters
import effects
import font
import icon
import logo
import music
import objects
import party
import space
import starter
import synth
import tileset
from canvas import save_indexed
from themes import THEMES

ROOT = Path(__file__).resolve().parents[2]
ART = ROOT / "assets/art"
TILESETS = ROOT / "assets/tilesets"
SOUND = ROOT / "assets/sound"
MP3 = ROOT / "assets/mp3"
FONT = ROOT / "engine/gfx/font"
TEMPLATE = ROOT / "engine/cargo/template"


def build_themes() -> None:
    """Write each theme's tiles and parallax layers."""
    for theme in THEMES:
        tiles = tileset.layout(theme)
        save_indexed(tileset.sheet(tiles), ART / f"{theme.name}.png")
        (TILESETS / f"{theme.name}.tsx").write_bytes(tileset.tsx(theme.name, tiles).encode())
        for layer, image in backdrops.layers(theme.name).items():
            save_indexed(image, ART / f"{theme.name}-{layer}.png")


def build_sprites() -> None:
    """Write the sprite sheets, the logo and the icon."""
    save_indexed(characters.sheet(), ART / "characters.png")
    save_indexed(objects.sheet(), ART / "objects.png")
    save_indexed(party.sheet(), ART / "party.png")
    save_indexed(space.sheet(), ART / "space.png")
    save_indexed(logo.image(), ART / "logo.png")
    icon.image().save(ROOT / "client/icon.png", optimize=True)


def build_template() -> None:
    """Write a new game's pictures."""
    starter.tiles().save(TEMPLATE / "assets/tiles.png", optimize=True)
    starter.gem().save(TEMPLATE / "icon.png", optimize=True)


def build_font() -> None:
    """Write the engine's font and face icons."""
    (FONT / "font.txt").write_bytes(font.text().encode())
    avatars.sheet().save(FONT / "avatars.png", optimize=True)


def build_sound() -> None:
    """Write the effects and the music."""
    for name, samples in effects.build().items():
        synth.save(SOUND / f"{name}.wav", samples, effects.level(name))
    synth.save(SOUND / "music.wav", music.build(), music.LEVEL)


def build_mp3() -> None:
    """Write each sound again for the page. The encoder notes its padding, so loops have no gap."""
    for path in sorted(SOUND.glob("*.wav")):
        samples, rate = soundfile.read(path)
        small = MP3 / path.with_suffix(".mp3").name
        soundfile.write(small, samples, rate, bitrate_mode="VARIABLE", compression_level=0.5)


def main() -> None:
    """Write everything."""
    for folder in (ART, TILESETS, SOUND, MP3, FONT):
        folder.mkdir(parents=True, exist_ok=True)
    build_themes()
    build_sprites()
    build_template()
    build_font()
    build_sound()
    build_mp3()


if __name__ == "__main__":
    main()
