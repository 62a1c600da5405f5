"""Turns symbols into the map's objects."""

from dataclasses import replace

from sketch import GROUND, Sketch, Thing

KINDS = {
    "S": "spawn",
    "o": "coin",
    "J": "spring",
    "C": "crate",
    "E": "enemy",
    "F": "checkpoint",
    "G": "goal",
}
DECK_HEIGHT = 0.5
PLATE_HEIGHT = 0.25


def things(sketch: Sketch) -> list[Thing]:
    plain = [Thing(kind, *cell) for mark, kind in KINDS.items() for cell in sketch.find(mark)]
    # The first four spawns are the ones that four players get, so those for more players come last.
    spare = [Thing("spawn", *cell) for cell in sketch.find("Z")]
    return [_shaped(sketch, thing) for thing in plain + sketch.things + spare]


def _shaped(sketch: Sketch, thing: Thing) -> Thing:
    if thing.kind in ("checkpoint", "goal"):
        # Up to the ceiling, so that nobody jumps over it.
        top = int(thing.y)
        while top > 0 and sketch.at(int(thing.x), top - 1) not in GROUND:
            top -= 1
        return replace(thing, y=top, height=thing.y + thing.height - top)
    if thing.kind == "moving_platform" and thing.height == 1:
        return replace(thing, height=DECK_HEIGHT)
    if thing.kind == "plate":
        return replace(thing, y=thing.y + 1 - PLATE_HEIGHT, height=PLATE_HEIGHT)
    return thing
