"""The boulder, the doorways, the blast and the shop's stall."""

from math import cos, hypot, sin, tau

from aseprite import Animation, still
from canvas import Img, blank, centred, inked, noise, outline, paint, stamp
from drawing import COLORS, ball, compose, dither, flat, marked, sprite, stroke
from palette import CLEAR, Color

SIZE = 32
# A blast's puffs: their distance from its centre, their width, and their colours. Then its core.
_BLASTS = (
    (4, 7, "Yww", 12),
    (8.5, 12, "oyY", 18),
    (9.5, 11, "Roy", 9),
    (10.5, 9, "EHK", 0),
    (12, 5, "AEH", 0),
)


def boulder() -> Img:
    """Its shading is the same all round, since the game turns the picture."""

    def shader(x: int, y: int) -> Color:
        radius = hypot(x - 10.5, y - 10.5)
        return CLEAR if radius > 11.1 else COLORS["6" if radius > 9.4 else "7"]

    spiral = blank(22, 22)
    turns = [(step / 20 * tau, 0.5 + step / 5.2) for step in range(36)]
    for drop, letter in ((1, "8"), (0, "5")):
        path = [(round(10 + r * cos(a)), round(10 + r * sin(a)) + drop) for a, r in turns]
        stroke(spiral, path, COLORS[letter])
    moss = flat("...GgG.. .Gghhgg. GghggG.. GggG.... gG...... G.......")
    crack = flat("4... .44. ..84 ...4")
    stone = marked(paint(22, 22, shader), (spiral, 0, 0), (moss, 1, 1), (crack, 16, 15))
    return centred(inked(stone), SIZE, SIZE)


def _doorway(inside: str) -> Img:
    """A timber frame. `inside` is the colours of its opening, from the edge to the middle."""

    def shader(x: int, y: int) -> Color:
        nearness = 1 - hypot((x - 8.5) / 11, (y - 11) / 15)
        shade = int(nearness * 4.6 + dither(x, y) - 0.3)
        return COLORS[inside[max(0, min(len(inside) - 1, shade))]]

    post = sprite(
        "cTtU " * 5 + "cTUU cTtU " + "cTtU " * 7 + "ctTU " + "cTtU " * 5 + "8776 7665 6655"
    )
    grain = "TlTTTttTTTTTTTTTTTTttTTTTTlt TTTTTTTTTTtttTTTTTTTTTTTTTTt"
    beam = sprite(f"{'c' * 27}T {grain} {'U' * 28}")
    return compose(
        SIZE,
        (paint(18, 23, shader), 7, 9),
        (flat("TtUk tUk. Uk.. k..."), 8, 10),
        (flat("kTtU .kTt ..kT ...k"), 20, 10),
        (post, 2, 8),
        (post, 24, 8),
        (beam, 1, 4),
    )


def exit_door() -> Img:
    """A lit tunnel with rails, under a green arrow."""
    arrow = sprite("..hhg.. ..hgg.. ..hgg.. hhhgggG .hgggG. ..ggG.. ...G...")
    rails = flat("""
        .....l..l..... ....tlttlt.... ....l....l.... ..TTlTTTTlTT.. ...l......l... ..e........e..
        TTeTTTTTTTTeTT .e..........e.
    """)
    return stamp(stamp(_doorway("nfQqz"), rails, 9, 24), arrow, 12, 0)


def entrance() -> Img:
    """A dark doorway that is boarded up."""
    image = _doorway("nkkkk")
    for left, right in ((15, 18), (26, 23)):
        board = stroke(blank(SIZE, SIZE), [(5, left), (26, right)], COLORS["U"], 3)
        stamp(image, outline(stroke(board, [(5, left - 1), (26, right - 1)], COLORS["t"])))
    return image


def blast(frame: int) -> Img:
    """A flash, a fireball, and then dust."""
    distance, width, letters, core = _BLASTS[frame]
    image = blank(SIZE, SIZE)

    def puff(x: float, y: float, across: int, colors: str) -> None:
        stamp(image, ball(across, across, colors), round(x - across / 2), round(y - across / 2))

    if frame == 0:
        for ray in range(8):
            angle, length = tau * ray / 8, 14 - ray % 2 * 3
            tip = (round(15.5 + length * cos(angle)), round(15.5 + length * sin(angle)))
            stroke(image, [(16, 16), tip], COLORS["Y"], 2)
    for index in range(9):
        angle = tau * (index + noise(index) / 3) / 9
        puff(16 + distance * cos(angle), 16 + distance * sin(angle), width - index % 3, letters)
    if core:
        puff(16, 16, core, "Yww" if frame < 2 else "oyY")
    return outline(image, COLORS["oRmuu"[frame]])


def stall() -> Img:
    """A counter under a striped awning, with room between them for the shopkeeper's head."""
    stripes = "rrrwww" * 5
    awning = f"""
        ..{"pppwww" * 4}pp.. .{stripes[1:-1]}. {stripes} {"RRRlll" * 5} {".R..l." * 5}
    """
    counter = f"{'c' * 29}T {'t' * 29}U .{'u' * 28}. " + f".{'TttU' * 7}. " * 4 + f".{'U' * 28}."
    pole = sprite("T " * 20)
    gem = sprite(".zq. zwqQ .qQ.")
    return compose(
        SIZE,
        (pole, 1, 4),
        (pole, 28, 4),
        (sprite(awning), 0, 0),
        (sprite(counter), 0, 23),
        (gem, 13, 26),
    )


def animations() -> dict[str, Animation]:
    """Every large thing."""
    return {
        "boulder": still(boulder()),
        "exit": still(exit_door()),
        "entrance": still(entrance()),
        "blast": Animation([blast(frame) for frame in range(len(_BLASTS))], 70),
        "stall": still(stall()),
    }
