"""The creatures' 12x12 face icons."""

from canvas import Img, inked, stack
from creatures import CREATURES


def sheet() -> Img:
    """All eight faces in a row."""
    return stack([(inked(creature.draw(creature.avatar)) for creature in CREATURES)], 96)
