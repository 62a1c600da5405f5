"""The program's icon: the fox's face on a patch of sky."""

from PIL import ImageDraw

from canvas import Img, blank, centred, inked, stamp
from creatures import CREATURES
from palette import PALETTE


def image() -> Img:
    """The 16x16 icon, which is shown at whole multiples of that."""
    tile = blank()
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, 15, 15), 3, PALETTE["b"], PALETTE["N"])
    fox = CREATURES[0]
    return stamp(tile, centred(inked(fox.draw(fox.avatar))))
