"""Compiles every sketch to a Tiled map in assets/levels."""

import sys
from pathlib import Path

from sketch import SketchError, read
from tmx import document

HERE = Path(__file__).resolve().parent
LEVELS = HERE.parents[1] / "assets" / "levels"


def main() -> None:
    for path in sorted((HERE / "sketches").glob("*.txt")):
        try:
            text = document(read(path))
        except SketchError as error:
            sys.exit(f"{path.name}: {error}")
        target = LEVELS / f"{path.stem}.tmx"
        # Touching an unchanged map would make Cargo embed the assets again.
        if not target.exists() or target.read_text() != text:
            target.write_text(text)


if __name__ == "__main__":
    main()
