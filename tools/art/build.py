"""Rebuild every image, tileset and font: `python tools/art/build.py`."""

from pathlib import Path

import avatars
import backdrops
import characters
import font
import icon
import logo
import objects
import party
import space
import starter
import tileset
import workshop
from canvas import save_indexed
from themes import THEMES

ROOT = Path(__file__).resolve().parents[2]
ART = ROOT / "assets/art"
TILESETS = ROOT / "assets/tilesets"
FONT = ROOT / "engine/gfx/font"
TEMPLATE = ROOT / "engine/cargo/template"
WORKSHOP = ROOT / "engine/gfx/examples/workshop/assets"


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


def build_workshop() -> None:
    """Write the pictures of the example Workshop."""
    workshop.tiles().save(WORKSHOP / "tiles.png", optimize=True)
    workshop.hero().save(WORKSHOP / "hero.png", optimize=True)
    (WORKSHOP / "hero.json").write_bytes(workshop.hero_json().encode())


def build_font() -> None:
    """Write the engine's font and face icons."""
    (FONT / "font.txt").write_bytes(font.text().encode())
    avatars.sheet().save(FONT / "avatars.png", optimize=True)


def main() -> None:
    """Write everything."""
    for folder in (ART, TILESETS, FONT):
        folder.mkdir(parents=True, exist_ok=True)
    build_themes()
    build_sprites()
    build_template()
    build_workshop()
    build_font()


if __name__ == "__main__":
    main()
