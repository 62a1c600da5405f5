"""Poses the creatures into the character sheet."""

from dataclasses import dataclass

from canvas import Img, blank, get, grid, mirror, outline, paint, put, stack, stamp, swap
from creatures import CREATURES, Creature
from palette import PALETTE

CELL = 24
_LEFT, _FLOOR = 6, 21  # the resting body's left column, and the row just below it
Point = tuple[int, int]


@dataclass(frozen=True)
class Pose:
    """Limbs are (near, far) positions in the cell; the rest deforms the body."""

    feet: tuple[Point, Point] = ((8, 22), (13, 22))
    hands: tuple[Point, Point] = ((8, 17), (15, 17))
    rise: int = 0
    squash: int = 0  # rows removed from the body; negative stretches it
    lean: int = 0
    trail: int = 0  # how far the crest's tips lag behind
    wag: int = 0
    eyes: str = "open"
    facing: str = "right"
    reach: int = 0  # columns added behind the face; negative narrows the body
    swing: bool = False  # whether a streak follows the far hand


POSES = (
    Pose(),
    Pose(hands=((8, 16), (15, 16)), wag=-1),
    Pose(squash=1, hands=((8, 18), (15, 18)), wag=-1),
    Pose(squash=1, hands=((8, 19), (15, 18)), trail=1),
    # Run: contact, push-off and flight, once for each leg.
    Pose(((14, 22), (6, 20)), ((6, 17), (17, 16)), 0, 0, 1, 1, -1),
    Pose(((10, 22), (10, 21)), ((8, 18), (15, 18)), 0, 1, 1, 1, 0),
    Pose(((6, 21), (14, 20)), ((12, 16), (7, 16)), 2, 0, 1, 2, 1),
    Pose(((6, 20), (14, 22)), ((14, 17), (5, 17)), 0, 0, 1, 1, -1),
    Pose(((11, 21), (9, 22)), ((11, 18), (8, 18)), 0, 1, 1, 1, 0),
    Pose(((14, 20), (6, 21)), ((7, 15), (17, 15)), 2, 0, 1, 2, 1),
    Pose(((7, 22), (13, 20)), ((4, 16), (16, 15)), rise=2, squash=-1, trail=1, wag=2),
    Pose(((7, 21), (14, 22)), ((2, 10), (20, 9)), rise=1, trail=-1, wag=-2),
    Pose(((12, 22), (15, 20)), ((17, 16), (18, 9)), rise=1, facing="left"),
    Pose(((8, 22), (13, 20)), ((3, 8), (18, 16)), rise=1, facing="away"),
    Pose(((8, 20), (13, 22)), ((4, 16), (19, 8)), rise=1, facing="away"),
    Pose(((5, 22), (11, 22)), ((18, 18), (19, 17)), squash=1, lean=1, eyes="strained"),
    Pose(((9, 22), (6, 21)), ((18, 18), (19, 17)), lean=1, trail=1, eyes="strained"),
    Pose(((10, 21), (16, 20)), ((2, 16), (18, 10)), rise=1, lean=-2, trail=-1, eyes="hurt"),
    Pose(((6, 22), (15, 22)), ((8, 20), (16, 20)), rise=-1, squash=3, trail=2, wag=1),
    Pose(((7, 22), (14, 22)), ((2, 7), (20, 7)), rise=1, squash=-1, wag=-1, eyes="happy"),
    # Dashing level, dashing upward, stunned and throwing.
    Pose(((3, 19), (6, 21)), ((8, 16), (21, 17)), 2, 1, 1, 4, -1, "strained", reach=2),
    Pose(((9, 22), (13, 21)), ((4, 17), (18, 2)), rise=2, squash=-2, trail=1, wag=3, reach=-1),
    Pose(((15, 22), (18, 21)), ((3, 21), (16, 21)), -1, 2, -1, 3, 2, "dazed"),
    Pose(((5, 21), (14, 22)), ((7, 18), (21, 9)), lean=1, trail=2, wag=-2, swing=True),
)

_SWING = "e.www .....ww ......ww .......ww .......ww .......ww"
_CLOSED_EYES = {
    "strained": ("... kk. .kk", "... .kk kk."),
    "hurt": ("kk. ..k kk.", ".kk k.. .kk"),
    "happy": ("... .k. k.k", "... .k. k.k"),
    "dazed": ("k.k .k. k.k", "k.k .k. k.k"),
}


def _widened(body: Img, reach: int) -> Img:
    """Repeat or drop columns at the back of the head, where there are no features."""
    return paint(
        body.width + reach,
        body.height,
        lambda x, y: get(body, x if x < 2 else max(2, x - reach), y),
    )


def _torso(creature: Creature, pose: Pose) -> Img:
    image = blank(CELL, CELL)
    body, crest = creature.draw(creature.body), creature.draw(creature.crest)
    top, left = _FLOOR - body.height, _LEFT + pose.reach
    tail, (tail_x, tail_y) = creature.draw(creature.tail), creature.tail_at
    tail_y = _FLOOR - tail_y + pose.wag
    if pose.facing == "right":
        stamp(image, tail, _LEFT + tail_x, tail_y)
    for y in range(crest.height):
        lag = round(pose.trail * (crest.height - 1 - y) / crest.height)
        stamp(image, crest.crop((0, y, crest.width, y + 1)), left - lag, top - crest.height + y)
    stamp(image, _widened(body, pose.reach), _LEFT, top)
    if pose.facing == "away":
        back = creature.draw(creature.back)
        return stamp(image, back, _LEFT + (body.width - back.width) // 2, _FLOOR - back.height)
    front = creature.draw(creature.front)
    stamp(image, front, left, _FLOOR - front.height)
    *columns, row = creature.eyes_at
    eye = grid(creature.eye)
    for index, column in enumerate(columns):
        if pose.eyes == "open":
            stamp(image, eye, left + column, _FLOOR - row)
        else:
            closed = grid(_CLOSED_EYES[pose.eyes][index], swap("k", creature.lids))
            stamp(image, closed, left + column + eye.width - 3, _FLOOR - row)
    return mirror(image) if pose.facing == "left" else image


def _deform(torso: Img, pose: Pose) -> Img:
    """Squash and lean below the face, so that the face is never distorted."""
    waist = _FLOOR - 4
    rows = list(range(CELL))
    if pose.squash >= 0:
        rows = [-1] * pose.squash + rows[:waist] + rows[waist + pose.squash :]
    else:
        rows = rows[-pose.squash : waist + 1] + [waist + 1] * -pose.squash + rows[waist + 1 :]
    rows = [-1, *rows, -1, -1][1 + pose.rise :] + [-1]
    return paint(CELL, CELL, lambda x, y: get(torso, x - pose.lean * (rows[y] <= waist), rows[y]))


def _leg(image: Img, hip: Point, foot: Point, letter: str) -> None:
    for step in range(5):
        x, y = (round(a + (b - a) * step / 4) for a, b in zip(hip, foot, strict=True))
        put(image, x, y, PALETTE[letter])
        put(image, x + 1, y, PALETTE[letter])
    put(image, foot[0] + 2, foot[1], PALETTE[letter])


def frame(creature: Creature, pose: Pose) -> Img:
    """One outlined cell."""
    image = blank(CELL, CELL)
    hips = _FLOOR - 1 - pose.rise
    _leg(image, (12, hips), pose.feet[1], creature.foot[1])
    _leg(image, (9, hips), pose.feet[0], creature.foot[0])
    arms = blank(CELL, CELL)
    for x, y in pose.hands:
        for step in range(7, -1, -1):
            along = step / 8
            at = (round(x + (11 - x) * along), round(y + (hips - 1 - y) * along))
            stamp(arms, creature.draw_arm("11 11" if step else "33 32"), *at)
    # Arms go behind the body, with a crease where they pass it.
    torso = _deform(_torso(creature, pose), pose)
    crease = outline(torso, PALETTE[creature.tones[0]])
    stamp(image, arms)
    stamp(image, paint(CELL, CELL, lambda x, y: get(crease if get(arms, x, y)[3] else torso, x, y)))
    x, y = pose.hands[0]
    if 5 < x < 16:
        stamp(image, creature.draw_arm("122 .11"), x - 1, y)
    image = outline(image)
    return stamp(image, grid(_SWING), CELL - 10, 1) if pose.swing else image


def sheet() -> Img:
    """Every pose of every creature."""
    rows = ([frame(creature, pose) for pose in POSES] for creature in CREATURES)
    return stack(rows, CELL * len(POSES))
