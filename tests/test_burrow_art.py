"""Burrow's committed pictures, against the scripts that draw them."""

import subprocess
import sys
from pathlib import Path

from PIL import Image
from support.programs import ROOT

COMMITTED = ROOT / "assets/burrow"


def content(path: Path) -> object:
    """A picture's pixels, since its bytes depend on the compressor, or another file's bytes."""
    if path.suffix != ".png":
        return path.read_bytes()
    with Image.open(path) as image:
        return image.size, image.convert("RGBA").tobytes()


def test_the_committed_files_are_what_the_scripts_draw(tmp_path: Path) -> None:
    subprocess.run([sys.executable, ROOT / "tools/burrow/build.py", tmp_path], check=True)
    drawn = {path.name for path in tmp_path.iterdir()}
    assert {path.name for path in COMMITTED.glob("*.png")} <= drawn
    stale = [name for name in drawn if content(tmp_path / name) != content(COMMITTED / name)]
    assert not stale, "run python tools/burrow/build.py"


def test_the_pictures_stay_under_40_kb() -> None:
    assert 0 < sum(path.stat().st_size for path in COMMITTED.glob("*.png")) < 40_000
