"""The enemies and the shopkeeper. An enemy is in the lowest 16 rows of its frame."""

from math import cos, sin, tau

from aseprite import Animation, still
from canvas import Img, blank, inked, mirror, outline, stamp
from drawing import COLORS, ball, compose, flat, grounded, sprite, stroke

SIZE = 24

BEETLE = """
    .............Y ...qqqq.....yy ..qzzqqq...yy. .qzzqqqqQvvvo. .qqqqyqqQvwwv.
    QqyqqqqqQvwkvv QQqqqqqQQVvvvV .QQQQQQQ.VVVV.
"""
BEETLE_LEGS = (
    "..x..x...x.. .x....x...x.",
    "..x..x...x.. ..x..x...x..",
    "..x..x...x.. ...xx...x...",
    "..x..x...x.. ..x..x...x..",
)
BAT = "x....x xv..vx vvvvvv vYvvYv vyvvyv vvvvvv VwVVwV .VVVV. .I..I."
BAT_WINGS = (
    ("P.... IP... IIP.. IMIP. IMMIP .M.MI ....M", 0),
    ("..PP. .PIIP PIMII IM.MI M...M", 3),
    ("....P ..PPI .PIII PIMI. PIM.. IM... I....", 5),
)
BAT_ASLEEP = """
    ..I..I.. ..V..V.. .MIPPIM. MIIPMIIM MIIMIIIM MIMIIIIM .MVVVVM.
    vvvwwvvv vvvvvvvv vXXvvXXv .vvvvvv. .xv..vx. .x....x.
"""
FROG_SITTING = """
    ......hh..hh. .....hwwhhwwh .....gwkggwkg ...hhgggggggg ..hggggggggg.
    .gggGggkkkkkk .gGhhGggYYYY. GGhgggGgYYY.. GGgggGGgTg... .Ghhhh.hh.hh.
"""
FROG_THROAT = ".cc. cccY YccY .YY."
FROG_LEAPING = """
    .......hh..hh. ......hwwhhwwh ......gwkggwkg .....hgggggggg ....hgggggkkkk
    ...hgggggYRRY. ...gGgggYYYY.. ..gggggYYgg.hh ..gGGgYY..gh.. .gg.GG........
    .gG.G......... hg.GG......... h..G..........
"""
GRUB_JAWS = (
    ".www.. wleew. l..l.w ...... ...... ...... l..l.w wleew. .lll..",
    "...... .www.. wleew. l..lew ...... l..lew wleew. .lll.. ......",
    "...... ...... .wwww. wleeew ..kkkk wleeew .llll. ...... ......",
)
FISH = (
    """
    .....RrR...... ....Rooooo.... r..oyyoooww... rr.oyoooowko.. .rooooooooooo.
    .roooRrokwkwk. rr.OoRocwkwkw. r..OOcccccccc. ....OOcccTT... ......Rr......
    """,
    """
    .....RrR...... ....Rooooww... ...oyyooowkoo. rr.oyoooooooo. rrooooookwkwk.
    rroooRrkmm.... rr.OoRokmm.... ...OOcckmRw.w. ....OOcccwccc. ......Rrcccc..
    """,
)


def _bat(wing_pose: int, bob: int) -> Img:
    text, top = BAT_WINGS[wing_pose]
    wing = flat(text)
    wings = ((wing, 4, 9 + top), (mirror(wing), 15, 9 + top))
    return outline(compose(SIZE, *wings, (flat(BAT), 9, 11 + bob)))


def _grub(frame: int) -> Img:
    image = blank(SIZE, SIZE)
    for index, (left, height) in enumerate(((1, 6), (3, 8), (7, 10))):
        hump = int((index + frame) % 4 == 0)
        stamp(image, inked(ball(6, height, "pcw")), left, 16 - height // 2 - hump)
    stamp(image, inked(ball(7, 10, "Rrp")), 10, 11)
    stamp(image, flat("kk. wwk wk."), 13, 13)
    return stamp(image, sprite(GRUB_JAWS[(0, 1, 2, 1)[frame]]), 16, 12)


def _poof(frame: int) -> Img:
    distance, size = ((3, 4), (4, 7), (6, 5), (7, 4), (8, 2))[frame]
    image = blank(SIZE, SIZE)
    for index in range(6):
        angle, across = tau * index / 6 + 0.3, max(2, size - index % 2)
        x, y = 12 + distance * cos(angle), 15 + 0.85 * distance * sin(angle)
        stamp(image, ball(across, across, "lww"), round(x - across / 2), round(y - across / 2))
    if frame == 0:
        stamp(image, flat("..y.. ..Y.. yYwYy ..Y.. ..y.."), 10, 13)
    return outline(image, COLORS["d"])


def _keeper(sway: int, blink: bool = False) -> Img:
    """A snail in a bow tie."""
    shell = flat(
        """
        ....IIIII.... ..IPPKKPPII.. .IPKPPPPPPII. .PKPMMMMMPPI. IPPMIIIIIMPII IPMIPMMMIIMII
        IPMIMIPPMIMII IPMIMIMIMIMII IPMIIMMIMIMIM .IIMIIIIMIMM. .IIIMMMMIIMM. ..MIIIIIIMM..
        """
    )
    body = """
        .............hhhhhhh. ............hhhhhhhhh ............hhhhhhhhh ............hpfhhhfph
        ............hhhfffhhh .............ghhhhhh. .............rrhhrr.. .............rrRRrr..
        ............gghhhhh.. ..ggggggggggghhhhhhh. gghhhhhhhhhhhhhhhhhhg
    """
    eye = sprite(".hh. hhhh hffh .hh." if blink else ".ww. wwkw wwkw .ww.")
    snail = compose(
        SIZE,
        (sprite(body), 0, 11),
        (inked(shell), 0, 8),
        (eye, 12, 4 + sway),
        (eye, 18, 5 - sway),
    )
    for x, top in ((15, 9 + sway), (20, 10 - sway)):
        stroke(snail, [(x, top), (x, 12)], COLORS["h"])
    return grounded(snail, SIZE)


def _keeper_face() -> Img:
    eye = sprite(".wwww. wwkkww wwkkww wwkkww .ewwe. ..hg.. ..hg..")
    smile = "pp.........pp pp.k.....k.pp ...kkkkkkk... ....kRrrk.... .....kkk....."
    return compose(
        SIZE,
        (inked(ball(13, 13, "MIP")), 0, 9),
        (inked(ball(17, 13, "ghY")), 4, 8),
        (eye, 5, 0),
        (eye, 14, 0),
        (flat("hh.......hh hh.......hh"), 8, 8),
        (flat("h........h h........h h........h"), 9, 9),
        (flat(smile), 7, 13),
        (sprite("rr...rr rrrRrrr"), 9, 20),
    )


def animations() -> dict[str, Animation]:
    """Every creature but the boss."""
    frog = grounded(sprite(FROG_SITTING), SIZE)
    croaking = stamp(frog.copy(), sprite(FROG_THROAT), 13, 18)
    beetles = [grounded(sprite(f"{BEETLE} {legs}"), SIZE) for legs in BEETLE_LEGS]
    keepers = [_keeper(0), _keeper(1)] * 2 + [_keeper(0, blink=True), _keeper(1)]
    return {
        "beetle": Animation(beetles, 110),
        "bat-sleep": still(compose(SIZE, (sprite(BAT_ASLEEP), 7, 7))),
        "bat": Animation([_bat(0, 1), _bat(1, 0), _bat(2, -1), _bat(1, 0)], 80),
        "frog-sit": Animation([frog, frog, croaking], 300),
        "frog-jump": still(grounded(sprite(FROG_LEAPING), SIZE)),
        "grub": Animation([_grub(frame) for frame in range(4)], 110),
        "fish": Animation([compose(SIZE, (sprite(text), 4, 10)) for text in FISH], 160),
        "poof": Animation([_poof(frame) for frame in range(5)], 70),
        "keeper": Animation(keepers, 380),
        "keeper-face": still(_keeper_face()),
    }
