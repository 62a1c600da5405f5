"""Rebuild Burrow's pictures: `python tools/burrow/build.py [FOLDER]`."""

import argparse
import sys
from pathlib import Path

# The canvas and the palette are those of the other generators.
sys.path.append(str(Path(__file__).resolve().parents[1] / "art"))

import aseprite
import cave_creatures
import cave_map
import cave_walls
import diggers
import large_things
import queen
import small_things
import tiles
from canvas import save_indexed

ASSETS = Path(__file__).resolve().parents[2] / "assets/burrow"


def build(folder: Path) -> None:
    """Write everything into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    layout = tiles.layout()
    save_indexed(tiles.sheet(layout), folder / "tiles.png")
    (folder / "tiles.tsx").write_bytes(tiles.tsx(layout).encode())
    (folder / "caves.tmx").write_bytes(cave_map.tmx(tiles.tsx(layout)).encode())
    for wall in (cave_walls.roots, cave_walls.crystals, cave_walls.embers):
        save_indexed(wall(), folder / f"back-{wall.__name__}.png")
    for name, animations, columns in (
        ("diggers", diggers.animations(), 13),
        ("creatures", cave_creatures.animations(), 7),
        ("boss", queen.animations(), 6),
        ("things", small_things.animations(), 8),
        ("large", large_things.animations(), 3),
    ):
        sheet, description = aseprite.export(name, animations, columns)
        save_indexed(sheet, folder / f"{name}.png")
        (folder / f"{name}.json").write_bytes(description.encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuilds Burrow's pictures.")
    parser.add_argument("folder", nargs="?", type=Path, default=ASSETS)
    build(parser.parse_args().folder)
