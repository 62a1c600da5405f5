"""The four players, built from parts that are posed together."""

from dataclasses import dataclass
from math import atan2, degrees, hypot

from aseprite import Animation
from canvas import Img, blank, get, outline, paint, stamp
from drawing import COLORS, Layer, Point, compose, flat, grounded, sprite, stroke, translucent
from palette import CLEAR, Color

SIZE = 24


@dataclass(frozen=True)
class Animal:
    """In a face, `Z` and `J` are the top and bottom of an eye."""

    outfit: str  # the player's colour: dark, plain and light
    fur: str  # dark and plain
    paw: str
    face: str
    ears: str  # its last row is level with the helmet's brim
    tail: str


ANIMALS = (
    Animal(
        "Rrp",
        "EH",
        "P",
        ".EEEEEEEEE... .EHHHZHHZH... .EHHHJHHJccKP .EHHPHHccccPI ..EEHHHccw...",
        ".",
        "P... PP.. .PPP",
    ),
    Animal(
        "Bba",
        "ds",
        "l",
        ".ddddwwwdw... .sdwZdwwZdw.. .sdwJdwwJdwss .swwwwwwwwwsd ..slwwwwwe...",
        ".ww. wdd. wd.. .... ....",
        ".ll. lsss .ss.",
    ),
    Animal(
        "OyY",
        "lw",
        "e",
        ".llllllll... .lwwwZwwZw.. .lwwwJwwJww. .lwKPwwIwwK. ..lewwwwwe..",
        ".ww..ww wPw.wPw wPw.wPw wPw.wPw .wPw.wP ..ww.ww ..ww.ww . .",
        ".ww. wwww .ee.",
    ),
    Animal(
        "Vvx",
        "Oo",
        "c",
        ".OOOOOOOOO... .OoooZooZo... OooooJooJooUu .wwwooowwwwwu ..ewwwwwwe...",
        ".U.....U. .oO...Oo. .ocO.Oco. .ocoOooo. .ooo..... .oo . .",
        "ww.... wwo... woooo. .Ooooo ..OOO.",
    ),
)
HELMET = "...23322.... ..233222nYw. .2232222nYY. .11111111111"
HELMET_BACK = "....2332.... ...233222... ..22322222.. .1111111111."
HEAD_BACK = ".FFFFFFFFFF. .FffffffffF. .FffffffffF. ..FFffffFF.. ...kkkkkk..."
OVERALLS = ".f2ff2f. 12222221 12222221"
GHOST_TAILS = ("ffffffff .fffffff fffffff. .ffff...", "ffffffff .fffffff ..fffff. fffff...")
# A pickaxe raised, passing overhead and striking, each with its top left corner.
PICKS: tuple[Layer, ...] = (
    (sprite("...eew. .eel... .lT.... el.T... l...T.. l....T."), 0, 3),
    (sprite(".weel.. ...lee. ....Tl. ...T.le ..T...l .T....l T......"), 14, 2),
    (sprite("....w.. .....e. .....le TTTTTle .....le .....l. ....l.."), 15, 14),
)


@dataclass(frozen=True)
class Pose:
    """Hands and feet are the far one and then the near one, as places in the frame."""

    hands: tuple[Point, Point] = ((15, 18), (8, 18))
    feet: tuple[Point, Point] = ((13, 22), (9, 22))
    head: Point = (0, 0)
    body: Point = (0, 0)
    wag: int = 0  # how far the tail is lifted
    eyes_shut: bool = False
    from_behind: bool = False
    pick: int | None = None


_BREATHING = Pose(((15, 19), (8, 19)), head=(0, 1), wag=1)
POSES: dict[str, tuple[int, list[Pose]]] = {
    "idle": (320, [Pose(), _BREATHING] * 3 + [Pose(eyes_shut=True), _BREATHING]),
    "run": (
        70,
        [
            Pose(((17, 17), (6, 17)), ((7, 21), (14, 22)), (1, 0)),
            Pose(((15, 18), (8, 19)), ((9, 21), (12, 22)), (1, 1), wag=-1),
            Pose(((13, 17), (11, 17)), ((14, 20), (9, 22)), (1, -1), (0, -1), 1),
            Pose(((6, 17), (15, 18)), ((14, 22), (7, 21)), (1, 0)),
            Pose(((8, 18), (13, 19)), ((12, 22), (9, 21)), (1, 1), wag=-1),
            Pose(((15, 17), (9, 17)), ((9, 22), (14, 20)), (1, -1), (0, -1), 1),
        ],
    ),
    "jump": (100, [Pose(((18, 15), (6, 18)), ((14, 20), (8, 22)), (0, -1), (0, -1), -1)]),
    "fall": (
        110,
        [
            Pose(((18, 16), (4, 14)), ((15, 21), (8, 22)), wag=2),
            Pose(((18, 17), (4, 15)), ((14, 22), (7, 21)), wag=1),
        ],
    ),
    "climb": (
        150,
        [
            Pose(((17, 15), (5, 11)), ((13, 20), (8, 22)), from_behind=True),
            Pose(((17, 11), (5, 15)), ((13, 22), (8, 20)), from_behind=True, wag=1),
        ],
    ),
    "hang": (
        360,
        [
            Pose(((17, 9), (7, 19)), ((13, 22), (9, 22)), (-3, 0)),
            Pose(((17, 9), (7, 18)), ((14, 21), (10, 22)), (-3, 0), wag=-1),
        ],
    ),
    "swim": (
        140,
        [
            Pose(((19, 18), (17, 19)), ((5, 19), (4, 21)), (2, 1), (-1, 0), 2),
            Pose(((18, 19), (14, 21)), ((5, 21), (4, 20)), (2, 1), (-1, 0), 3),
            Pose(((15, 20), (10, 20)), ((6, 22), (4, 19)), (2, 0), (-1, 0), 2),
            Pose(((17, 18), (13, 18)), ((5, 20), (5, 22)), (2, 0), (-1, 0), 1),
        ],
    ),
    "swipe": (
        70,
        [
            Pose(((15, 17), (5, 10)), ((14, 22), (8, 22)), pick=0),
            Pose(((13, 18), (16, 16)), ((13, 22), (7, 22)), (-2, 0), (-1, 0), 1, pick=1),
            Pose(((13, 19), (15, 18)), ((13, 22), (6, 22)), (-1, 1), (-1, 0), 2, pick=2),
        ],
    ),
    "hurt": (100, [Pose(((18, 16), (3, 14)), ((16, 20), (11, 22)), (-2, 0), eyes_shut=True)]),
}


def _colors(animal: Animal, eyes_shut: bool) -> dict[str, Color]:
    eye = animal.fur[1] + "k" if eyes_shut else "kk"
    letters = animal.outfit + animal.fur + eye
    return {key: COLORS[letter] for key, letter in zip("123FfZJ", letters, strict=True)}


def _head(animal: Animal, pose: Pose) -> Img:
    colors = _colors(animal, pose.eyes_shut)
    x, y = 6 + pose.head[0], 9 + pose.head[1]
    ears = flat(animal.ears)
    helmet, face = (HELMET_BACK, HEAD_BACK) if pose.from_behind else (HELMET, animal.face)
    return compose(
        SIZE,
        (ears, x + 1 + pose.from_behind, y + 4 - ears.height),
        (flat(face, colors), x, y + 4),
        (flat(helmet, colors), x, y),
    )


def _smear() -> Img:
    """The arc that the pickaxe has swept through."""

    def shader(x: int, y: int) -> Color:
        angle = degrees(atan2(16 - y, x - 11))
        inside = 12.6 - hypot(x - 11, (16 - y) * 0.9)
        return COLORS["w"] if 8 < angle < 80 and 0 < inside < (90 - angle) / 28 else CLEAR

    return paint(SIZE, SIZE, shader)


def _posed(animal: Animal, pose: Pose) -> Img:
    colors = _colors(animal, pose.eyes_shut)
    x, y = 8 + pose.body[0], 18 + pose.body[1]
    image = blank(SIZE, SIZE)

    def arm(shoulder: int, hand: Point) -> None:
        # A raised arm bends at the elbow, so that it passes beside the head and not behind it.
        elbow = [(hand[0], y - 2)] if hand[1] < y - 4 else []
        stroke(image, [(shoulder, y), *elbow, hand], colors["F"], 2)
        stamp(image, flat(f"{animal.paw * 2} " * 2), *hand)

    tail = flat(animal.tail)
    if not pose.from_behind:
        stamp(image, tail, x + 1 - tail.width, y + 3 - tail.height - pose.wag)
    arm(x + 6, pose.hands[0])
    for hip, (foot_x, foot_y), boot in zip((5, 1), pose.feet, ("ttt", "TTT"), strict=True):
        for across in (0, 1):
            stroke(image, [(x + hip + across, y + 2), (foot_x + across, foot_y)], colors["1"])
        stamp(image, flat(boot), foot_x, foot_y)
    stamp(image, flat(OVERALLS, colors), x, y)
    arm(x + 1, pose.hands[1])
    stamp(image, _head(animal, pose))
    if pose.from_behind:
        stamp(image, tail, x + 4 - tail.width + pose.wag, y + 5 - tail.height)
    image = outline(image)
    if pose.pick is None:
        return image
    behind = _smear() if pose.pick == 2 else blank(SIZE, SIZE)
    if pose.pick == 0:
        return compose(SIZE, PICKS[0], (image, 0, 0))
    return compose(SIZE, (behind, 0, 0), (image, 0, 0), PICKS[pose.pick])


def _ghost(animal: Animal, frame: int) -> Img:
    """The animal in pale, translucent blue, with a wisp for legs. Its helmet keeps its colour."""
    body = flat(GHOST_TAILS[frame], {"f": COLORS["w"]})
    solid = compose(SIZE, (body, 8, 18 + frame), (_head(animal, Pose(head=(0, frame))), 0, 0))

    def shader(x: int, y: int) -> Color:
        color = get(solid, x, y)
        if not color[3]:
            return CLEAR
        brightness = sum(color[:3])
        letter = "N" if brightness < 200 else "a" if brightness < 420 else "w"
        return translucent(COLORS[letter], 225)

    ghost = stamp(paint(SIZE, SIZE, shader), flat(HELMET, _colors(animal, False)), 6, 9 + frame)
    return outline(ghost, translucent(COLORS["b"], 200))


def animations() -> dict[str, Animation]:
    """Every pose of every player."""
    found: dict[str, Animation] = {}
    for slot, animal in enumerate(ANIMALS):
        for name, (frame_ms, poses) in POSES.items():
            frames = [grounded(_posed(animal, pose), SIZE) for pose in poses]
            found[f"{slot}-{name}"] = Animation(frames, frame_ms)
        found[f"{slot}-ghost"] = Animation([_ghost(animal, 0), _ghost(animal, 1)], 300)
    return found
