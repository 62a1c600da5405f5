"""The 12x12 face icons: the four creatures, then a sprout, a panda, a pig and a robot."""

from canvas import Img, grid, inked, stack
from creatures import CREATURES

_OTHERS = (
    """
    ..hh.gg... ....G..... ..hhhggg.. .hhgggggg. hgwkggwkgg
    ggkkggkkgg gpggggggpg gggfggfggg GgggffgggG .GGGGGGGG.
    """,
    """
    dd......dd ddwwwwwwdd .wwwwwwww. wwnnwwnnww wnwnwwnwnw
    wnnwwwwnnw wwwwkkwwww epwwwwwwpe .ewwddwwe. ..eeeeee..
    """,
    """
    ii......ii ippccpppii .pcpppppp. ppwkppwkpp ppkkppkkpp
    pppiiiippp ppimiimipp pppiiiippp .pppppppp. ..rrrrrr..
    """,
    """
    ....rr.... ....ss.... .eeeeeeel. .ennnnnnl. qenznnznlq
    QenqnnqnlQ .ennnnnnl. .llllllls. .ldldldls. .ssssssss.
    """,
)


def sheet() -> Img:
    """All eight faces in a row."""
    faces = [creature.draw(creature.avatar) for creature in CREATURES] + list(map(grid, _OTHERS))
    return stack([map(inked, faces)], 96)
