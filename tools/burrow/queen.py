"""The Beetle Queen, built from parts that are posed together."""

from dataclasses import dataclass
from math import cos, sin, tau

from aseprite import Animation
from canvas import Img, blank, flip, inked, outline, stamp
from drawing import COLORS, Point, ball, compose, flat, marked, sprite, stroke

SIZE = 48
CROWN = "Y...Y...Y yy.yYy.yy yyyyyyyyo yryybyyro OOOOOOOOO"
HORN = """
    ......wY. ......Yy. .Y....Yyo .Yy..Yyyo ..yyYyyo.
    ...yyyyo. ..Yyyyo.. .Yyyyoo.. yyyyoO... oooOO....
"""
EYES = {
    "stern": "kk......... .kkk....kkk wwwkkk.kkww wwwrrw.wrrw wwwrkw.wrkw .wwww...ww.",
    "spinning": ".wwww...... wkkkkw.wkkw wkwwkw.kwwk wkwkkw.kwkk wkwwww.kwww .wkkk...kk.",
    "shut": ". kk.kk.kk.kk .kkk...kkk. .kkk...kkk. kk.kk.kk.kk",
}
JAWS = {
    False: "kkkkkkkkk. kwkkwkkwk. .w..w..w..",
    True: ".kkkkkkkk. kwwmwwmwwk kwmmwmmwmk kmmmmmmmmk kmmRrrRmmk kmwRrrrwmk .kwwkkwwk.",
}
STAR = "..Y.. .YwY. YywyY .yyy. .y.y."


@dataclass(frozen=True)
class Pose:
    """Places are offsets from standing still."""

    stride: float = 0  # how far through a step the legs are, from 0 to 1
    reach: int = 3  # how far the feet swing
    shell: Point = (0, 0)
    head: Point = (0, 0)
    eyes: str = "stern"
    jaws_open: bool = False
    wing_lift: int | None = None
    crown: Point | None = (0, 0)


def _shell() -> Img:
    """A dome with gold spots and a gold hem."""
    dome = ball(29, 36, "Qqz").crop((0, 0, 29, 25))
    spot, seam = ball(5, 5, "oyY"), blank(29, 25)
    stroke(seam, [(17, 0), (21, 5), (23, 12), (23, 24)], COLORS["Q"])
    for y, letter in ((21, "f"), (22, "Y"), (23, "y"), (24, "O")):
        stroke(seam, [(0, y), (28, y)], COLORS[letter])
    spots = ((spot, 3, 13), (spot, 14, 7), (spot, 11, 15), (ball(3, 3, "oyy"), 19, 15))
    return inked(marked(dome, (seam, 0, 0), *spots))


def _legs(pose: Pose, near: bool) -> Img:
    image = blank(SIZE, SIZE)
    for index, hip in enumerate((12, 21, 30)):
        phase = tau * (pose.stride + (index + near) % 2 / 2)
        x = hip + (0 if near else 3)
        foot = (x + (index - 1) * 2 + round(pose.reach * cos(phase)), 47)
        foot = (foot[0], foot[1] - round(max(0, -2.4 * sin(phase))))
        knee = ((x + foot[0]) // 2 - 2, foot[1] - 5)
        color = COLORS["v" if near else "X"]
        stroke(image, [(x, 38 + pose.shell[1]), knee, foot], color, 2)
        stroke(image, [foot, (foot[0] + 2, foot[1])], COLORS["x" if near else "V"])
    return outline(image)


def _body(pose: Pose) -> Img:
    (shell_x, shell_y), (head_x, head_y) = pose.shell, pose.head
    image = compose(
        SIZE,
        (_legs(pose, near=False), 0, 0),
        (inked(ball(27, 11, "XVV")), 7 + shell_x, 30 + shell_y),
        (_legs(pose, near=True), 0, 0),
    )
    if pose.wing_lift is not None:
        stamp(image, inked(ball(9, 18, "law")), 14, 1 + pose.wing_lift)
        stamp(image, inked(ball(19, 9, "law")), 0, 6 + pose.wing_lift * 2)
    stamp(image, _shell(), 4 + shell_x, 11 + shell_y)
    stamp(image, sprite(HORN), 36 + head_x, 14 + head_y)
    stamp(image, inked(ball(18, 18, "Vvx")), 24 + head_x, 20 + head_y)
    stamp(image, flat(EYES[pose.eyes]), 31 + head_x, 25 + head_y)
    stamp(image, flat(JAWS[pose.jaws_open]), 32 + head_x, 33 + head_y - pose.jaws_open)
    if pose.crown:
        stamp(image, sprite(CROWN), 27 + head_x + pose.crown[0], 15 + head_y + pose.crown[1])
    return image


def _charging(frame: int) -> Img:
    pose = Pose(frame / 4, 4, (0, frame % 2 - 1), (1, 4), crown=(-2, -(frame % 2)))
    image = _body(pose)
    for y in (18, 26, 34):
        stroke(image, [(0, y + frame % 2 * 3), (2, y + frame % 2 * 3)], COLORS["w"])
    return image


def _dazed(frame: int) -> Img:
    image = _body(Pose(0, 4, (0, 4), ((0, 1, 0, -1)[frame], 7), "spinning", crown=(-3, 1)))
    for star in range(3):
        angle = tau * (star + frame / 4) / 3
        stamp(image, sprite(STAR), round(30 + 9 * cos(angle)), round(11 + 3 * sin(angle)))
    return image


def _beaten(frame: int) -> Img:
    """On her back with her legs twitching, beside her crown."""
    pose = Pose(frame / 4, 1, (0, 0), (0, -1), "shut", crown=None)
    return stamp(compose(SIZE, (flip(_body(pose)), 0, 12)), sprite(CROWN), 0, 42)


def animations() -> dict[str, Animation]:
    """Everything that she does."""
    walk = [Pose(step / 4, shell=(0, step % 2), head=(0, step // 2)) for step in range(4)]
    leap = [Pose(0.25, 0, (0, -1), (0, -3), wing_lift=lift, crown=(0, -2)) for lift in (0, 2)]
    roar = [
        Pose(0, 2, (-1, 1), (shake, -6), jaws_open=True, wing_lift=1 + shake, crown=(0, -2 - shake))
        for shake in (0, 1)
    ]
    return {
        "walk": Animation(list(map(_body, walk)), 140),
        "charge": Animation([_charging(frame) for frame in range(4)], 60),
        "leap": Animation(list(map(_body, leap)), 60),
        "dazed": Animation([_dazed(frame) for frame in range(4)], 130),
        "roar": Animation(list(map(_body, roar)), 80),
        "beaten": Animation([_beaten(0), _beaten(1)], 260),
    }
