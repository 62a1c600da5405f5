"""The colours and ground textures that make each theme."""

from dataclasses import dataclass

from palette import Color, ramp


@dataclass(frozen=True)
class Theme:
    """Ramps run from dark to light."""

    name: str
    rock: list[Color]
    cap: list[Color]  # the walkable surface: grass, moss or coping stones
    wall: list[Color]
    liquid: list[Color]
    plank: str  # four palette letters for platforms and ladders
    texture: str  # 16x16 and seamless; 0 is a crack, 3 a highlight
    fringe: str  # the cap's thickness in each pixel column
    inlays: tuple[str, str, str]  # things buried in fill tiles; digits index `rock`


MEADOW = Theme(
    name="meadow",
    rock=ramp("4a2a34 5c3538 74423a 8e5640 b4784c d4985e"),
    cap=ramp("1c544c 308850 64be4c b4e464"),
    wall=ramp("3c3a50 48445a 524c60 5c5666"),
    liquid=ramp("54328c 8852c8 be78f5 e4b6ff"),
    plank="UtTc",
    texture="""
        1023333201110233
        0232222220002322
        0322222221032222
        0222222211022222
        0122222110012221
        1011111002200111
        0000000023320000
        2333200232222002
        3222220322222103
        2222210222221102
        2222110122211002
        1111100011110201
        0000023200000000
        1000232220233200
        1110122210322210
        1100011100111100
    """,
    fringe="6776556787655665",
    inlays=(
        ".333... 34332.. 33322.. .222... ......33 .....3432 ......22",
        "..4444.. .4....4. 4..44..4 4.4..4.4 4.4....4 4..4444. .4...... ..44444",
        "44.....44 .4444444. 44.....44",
    ),
)

CAVERN = Theme(
    name="cavern",
    rock=ramp("2a2450 353064 44427c 5a5c9c 7a80bc a2aadc"),
    cap=ramp("1c4a60 1e8c92 38c8be aaffe4"),
    wall=ramp("16142c 1c1a38 222042 28264c"),
    liquid=ramp("be3850 f0643c f8a03c fff2a0"),
    plank="UtTc",
    texture="""
        3333320103333203
        2222210032222102
        2222103322222102
        2221032222221002
        1110322222210301
        0000122221103200
        3330011110032220
        2223000000322223
        2222103330122222
        2221032223011222
        1110322222100111
        0001222221033000
        3300122210322303
        2230011103222102
        1111000001111001
        0000011100000000
    """,
    fringe="5565445676544554",
    inlays=(
        ".333... 34332.. 33322.. .222... ......33 .....3432 ......22",
        "..q... .qzQ.. .qqQ.. ..Q..q .....Q",
        ".v.... vxV... .V..v. ...vxV ...vVV ....V.",
    ),
)

KEEP = Theme(
    name="keep",
    rock=ramp("2c2640 3a3452 4c4666 666282 8884a0 b0a8bc"),
    cap=ramp("5c3048 b87868 ecb48c ffe4bc"),
    wall=ramp("301c3c 3c2446 462a4e 503256"),
    liquid=ramp("1c6450 30a050 84d84c e4ffa0"),
    plank="dsle",
    texture="""
        3333333333303333
        2222222222103222
        2222122222103222
        2222222222102222
        2222222322102222
        2222222222102221
        1111111111101111
        0000000000000000
        3330333333333333
        2210322222222222
        2210322222221222
        2210222322222222
        2210222222222222
        2210222222222122
        1110111111111111
        0000000000000000
    """,
    fringe="6666666566666665",
    inlays=(
        "33333333 32222221 22222221 11111111",
        ".3333. 300003 303303 303303 300003 .3333.",
        "..33..... .3221.... ..11..33. ......221",
    ),
)

THEMES = (MEADOW, CAVERN, KEEP)
