"""Rebuild every asset of the Phosphor example: `python tools/phosphor/make.py`."""

from pathlib import Path

import level
import sounds
import sprites
import truetype

ASSETS = Path(__file__).resolve().parents[2] / "engine/gfx/examples/phosphor/assets"


def main() -> None:
    """Write everything."""
    ASSETS.mkdir(parents=True, exist_ok=True)
    images = {
        "tiles": level.tiles(),
        "pilots": sprites.pilots(),
        "avatars": sprites.avatars(),
        "panel": sprites.panel(),
        "icon": sprites.icon(),
    }
    for name, image in images.items():
        image.save(ASSETS / f"{name}.png", optimize=True)
    (ASSETS / "font.ttf").write_bytes(truetype.font())
    (ASSETS / "reactor.tmx").write_bytes(level.tmx().encode())
    sounds.save(ASSETS / "shot.wav", sounds.shot())
    sounds.save(ASSETS / "hit.wav", sounds.hit())


if __name__ == "__main__":
    main()
