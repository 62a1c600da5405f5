"""The tiles that are not ground: water, and what miners built."""

from math import sin, tau

from canvas import TILE, Img, blank, paint, stamp
from drawing import flat, sprite, translucent
from palette import CLEAR, Color, rgb

FRAMES = 4
_WATER = translucent(rgb("28a0e8"), 105)
_SHALLOWS = translucent(rgb("58ccf4"), 140)


def water_surface(frame: int) -> Img:
    """The top of a pool, with a wave that crosses a tile in `FRAMES` frames."""

    def shader(x: int, y: int) -> Color:
        depth = y - round(1.5 + 0.9 * sin(tau * (x / TILE - frame / FRAMES)))
        if depth < 0:
            return CLEAR
        if depth == 0:
            return translucent(rgb("d8fcff"), 230)
        return _SHALLOWS if depth < 3 or (y == 7 and (x + frame * 4) % TILE < 4) else _WATER

    return paint(TILE, TILE, shader)


def water(bubbles: str = ".") -> Img:
    """The inside of a pool. `bubbles` is a grid that marks its lighter pixels with `a`."""
    image = paint(TILE, TILE, lambda x, y: _WATER)
    marks = flat(bubbles, {".": _WATER, "a": _SHALLOWS})
    image.paste(marks, (5, 4))
    return image


def ledge() -> Img:
    """Planks on a brace, in the top of the tile."""
    planks = """
        cccTccccccccTccU TlTTTTTTTTTTTlTU TTTTTTtttTTTTTTU ttttttttUUtttttU kkkkkkkkkkkkkkkk
        .....kUttUk..... ......kUUk...... .......kk.......
    """
    return stamp(blank(), flat(planks))


def ladder() -> Img:
    """Two rails and two rungs, which tile vertically."""
    rails = ".ktUk......ktUk. "
    rung = ".ktUkkkkkkkktUk. .ktsTTTTTTTTsUk. .ktUUUUUUUUUtUk. .kUukkkkkkkkUuk. "
    return flat((rails * 2 + rung + rails * 2) * 2)


def spikes() -> Img:
    """Two red-tipped spikes that stand on the floor."""
    spike = sprite("...r... ...r... ..prR.. ..wrs.. ..wls.. .wells. .wells. weellsd weellsd")
    return stamp(stamp(blank(), spike, -1, TILE - 10), spike, 7, TILE - 10)


def belt(frame: int) -> Img:
    """A conveyor that runs to the right."""
    image = flat(
        """
        . . nnnnnnnnnnnnnnnn kkkkkkkkkkkkkkkk
        6666666666666666 5555555555555555 5555555555555555 5555555555555555 5555555555555555
        5555555555555555 5555555555555555 5555555555555555 kkkkkkkkkkkkkkkk . . kkkkkkkkkkkkkkkk
        """
    )
    arrow = flat("yy... oyy.. .oyy. .yyo. yyo.. oo...")
    for left in range(-8, TILE + 8, 8):
        stamp(image, flat("eellssdd llssddnn"), left + frame * 2, 0)
        stamp(image, flat("ssddddnn ddnnnnnn"), left - frame * 2, 13)
        stamp(image, arrow, left + frame * 2, 5)
    return image


def cracked() -> Img:
    """A split block of sandstone, with a bomb painted on it."""
    return flat(
        """
        kcccccckucccccck kcTTTTTucTTTyTtk kcTTTTTTuTTywrtk kuuTTTTTTTnTrTtk
        kccuuTTnnnTTTTtk kcTTcTnnnnnTTTtk kcTTTnnllnnnTuuk kcTTnnlwnnnnnctk
        kcTTnnlnnnnnnTtk kcTTnnnnnnnnnTtk kcTTTnnnnnnnTTtk kcTuuTnnnnnTuTtk
        kuucTTTTuTTTcutk kccTTTTucTTTTcuk ktttttuttttttUuk kkkkkkkkkkkkkkkk
        """
    )
