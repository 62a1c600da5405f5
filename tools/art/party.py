"""Lays out the party sheet: items, building pieces, hazards, prizes, emotes and structures."""

from PIL import ImageChops

import badges
import bursts
import hazards
import items
import pieces
import structures
from canvas import Img, blank, centred, grid, inked, mirror, stack, stamp, standing


def _icon(text: str) -> Img:
    return centred(inked(grid(text)))


def _resting(text: str) -> Img:
    return standing(inked(grid(text)))


def _cell(text: str) -> Img:
    return stamp(blank(), grid(text))


def _dizzy() -> Img:
    image = stamp(blank(), inked(grid(items.DIZZY_SPECK)), 10, 5)
    stamp(image, inked(grid(items.DIZZY_SPECK)), 6, 2)
    return stamp(image, inked(grid(items.DIZZY_STAR)), 1, 6)


def _conveyor(frame: int) -> Img:
    half, belt = grid(pieces.CONVEYOR), grid(pieces.BELT)
    stamp(half, ImageChops.offset(belt, frame * 3, 0), 0, 1)
    stamp(half, ImageChops.offset(mirror(belt), -frame * 3, 0), 0, 13)
    stamp(half, grid(pieces.CHEVRON), 1 + frame * 3, 5)
    return stack([[half, half]], 16)


def _emote(face: str) -> Img:
    return stamp(_icon(badges.BUBBLE), grid(face), 3, 2)


def sheet() -> Img:
    """Every sprite, eight 16 px columns wide."""
    loose = (items.BOMB, items.BOMB_FLASHING, items.HEAVY_BALL, items.BANANA_PEEL, items.SNOWBALL)
    ice = grid(items.ICE_BLOCK, {"1": (110, 200, 255, 130), "2": (255, 252, 245, 190)})
    plank_end = _cell(pieces.PLANK_END)
    rows = [
        [*map(_resting, loose), ice, _dizzy(), mirror(_dizzy())],
        [
            *(_icon(items.GHOST + hem) for hem in items.GHOST_HEMS),
            *map(bursts.wind_ring, range(2)),
            *(centred(bursts.hit_flash(frame)) for frame in range(4)),
        ],
        [
            plank_end,
            _cell(pieces.PLANK_MIDDLE),
            mirror(plank_end),
            grid(pieces.BLOCK),
            *map(_conveyor, range(2)),
            grid(pieces.GLUE),
            grid(pieces.SPIKE_BLOCK),
        ],
        [
            *map(hazards.saw, range(2)),
            *(stamp(grid(pieces.FAN), grid(blades), 3, 1) for blades in pieces.FAN_BLADES),
            grid(pieces.CANNON),
            _icon(items.DART),
            grid(pieces.BURNER),
            _resting(items.DYNAMITE),
        ],
        [
            *map(hazards.flame, range(2)),
            *map(hazards.lava_surface, range(2)),
            hazards.lava_body(),
            _resting(badges.CROWN),
            _resting(badges.TROPHY),
            _icon(badges.HAND),
        ],
        [
            *map(_emote, badges.EMOTES),
            _icon(badges.MEDAL),
            _icon(badges.SKULL),
            bursts.updraught(),
            _cell(pieces.LIFT_DECK),
        ],
        [*map(bursts.explosion, range(4))],
        [
            *(grid(cracks, structures.CRACK_COLORS) for cracks in structures.CRACKS),
            _cell(structures.BRIDGE_PLANK),
            standing(grid(structures.POST)),
            centred(grid(structures.BOLT)),
        ],
    ]
    return stack(rows, 128)
