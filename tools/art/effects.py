"""The sound effects. The pitched ones are in F major, like the music."""

from collections.abc import Sequence
from math import tanh

from synth import BELL, PULSE, SINE, SQUARE, TRIANGLE, Samples, hiss, layer, pitch, tone

_LEVEL = 0.18
_GAINS = {
    "land": 0.6,
    "select": 0.6,
    "chat": 0.7,
    "jump": 0.8,
    "wall_jump": 0.8,
    "shot": 0.75,
    "dash": 0.75,
    "pickup": 0.8,
    "throw": 0.7,
    "gust": 0.8,
    "place": 0.8,
    "emote": 0.7,
    "freeze": 0.8,
    "shove": 1.3,
}


def level(name: str) -> float:
    """An effect's loudness. Those heard constantly sit a little below the rest, a shove above."""
    return _LEVEL * _GAINS.get(name, 1.0)


def _run(notes: str, step: float, ring: float, timbre: Sequence[float] = SQUARE) -> Samples:
    """Notes `step` seconds apart (`-` rests), the last one held for `ring` seconds."""
    *opening, last = notes.split()
    parts = [
        (i * step, 1.0, tone(pitch(note), step * 1.2, timbre, decay=0.8))
        for i, note in enumerate(opening)
        if note != "-"
    ]
    held = tone(pitch(last), ring, timbre, decay=3, vibrato=0.006)
    return layer(*parts, (len(opening) * step, 1.0, held))


def _echo(sound: Samples) -> Samples:
    return layer((0, 1, sound), (0.11, 0.22, sound))


def _whoosh(seconds: float, swell: float, start: float, end: float) -> Samples:
    """Sweeping noise that takes the fraction `swell` of its length to build up."""
    sound = hiss(seconds, start, end, 2.5)
    return [sample * min(1.0, i / (swell * len(sound))) for i, sample in enumerate(sound)]


def _driven(sound: Samples) -> Samples:
    """Soft clipping, whose overtones let small speakers carry a low thump."""
    return [tanh(2 * sample) for sample in sound]


def build() -> dict[str, Samples]:
    """Every effect by its name."""
    thud = tone(190, 0.1, TRIANGLE, 70, 3)
    return {
        "jump": tone(290, 0.14, SQUARE, 700, 1.8),
        "wall_jump": layer((0, 0.7, hiss(0.05, 3000, 900)), (0.01, 1, tone(380, 0.13, PULSE, 900))),
        "land": layer((0, 1, thud), (0, 0.9, hiss(0.08, 1400, 300))),
        "spring": tone(170, 0.38, PULSE, 820, 2.2, 0.16, 24),
        "coin": _run("C6 F6 A6", 0.04, 0.22, BELL),
        "checkpoint": _echo(_run("F5 C6 A5 F6", 0.07, 0.3, BELL)),
        "hurt": layer(
            (0, 1, tone(560, 0.3, PULSE, 110, 2, 0.12, 32)), (0, 1, hiss(0.14, 3000, 500))
        ),
        "stomp": layer(
            (0, 1, tone(420, 0.08, SQUARE, 110)), (0.06, 0.7, tone(300, 0.1, SINE, 760))
        ),
        "tag": layer((0, 0.8, hiss(0.05, 4000, 1500)), (0, 1, _run("D6 A5 D6", 0.05, 0.14, PULSE))),
        "plate": layer((0, 0.8, hiss(0.03, 3000, 1200)), (0, 1, _run("C4 G4", 0.05, 0.09))),
        "door": layer(
            (0, 0.6, tone(95, 0.36, PULSE, 150, 0.5, 0.1, 28)),
            (0, 0.7, hiss(0.36, 500, 1100, 0.7)),
            (0.33, 1.2, thud),
        ),
        "count": tone(pitch("C5"), 0.16, SQUARE, decay=1.5),
        "go": layer((0, 1, _run("F5", 0, 0.5)), (0, 0.6, _run("C6", 0, 0.5))),
        "finish": _echo(_run("C5 F5 A5 G5 C6 F6", 0.075, 0.45, PULSE)),
        "win": layer(
            (0, 1, _echo(_run("F5 A5 C6 - Bb5 D6 - E6 F6", 0.11, 0.8, PULSE))),
            (0, 0.5, _run("C5 F5 A5 - F5 Bb5 - G5 A5", 0.11, 0.8)),
            (0, 0.8, _run("F3 - F3 - Bb2 - C3 - F3", 0.11, 0.8, TRIANGLE)),
        ),
        "lose": layer(
            (0, 1, _run("A4 F4 G4 E4 D4", 0.17, 0.6, PULSE)),
            (0, 0.7, _run("D3 - A2 - D3", 0.17, 0.6, TRIANGLE)),
        ),
        "shot": tone(1300, 0.13, PULSE, 280, 2.8),
        "explode": layer((0, 1, hiss(0.6, 2600, 120, 4)), (0, 0.5, tone(130, 0.35, SINE, 40, 3))),
        "select": _run("F5 C6", 0.03, 0.06, TRIANGLE),
        "chat": _run("A5 D6", 0.07, 0.16, SINE),
        "dash": layer(
            (0, 1, _whoosh(0.18, 0.1, 4200, 700)), (0, 0.3, tone(240, 0.13, TRIANGLE, 620))
        ),
        "shove": _driven(
            layer(
                (0, 1, tone(240, 0.16, TRIANGLE, 50, 4)),
                (0, 0.6, tone(620, 0.04, SQUARE, 180, 3)),
                (0, 1.3, hiss(0.07, 4500, 600)),
            )
        ),
        "bonk": layer(
            (0, 1, tone(620, 0.16, BELL, 330, 4.5)),
            (0, 0.5, tone(1480, 0.04, SINE, 1100, 4)),
            (0, 0.5, thud),
        ),
        "pickup": layer(
            (0, 0.8, tone(pitch("F4"), 0.05, TRIANGLE, pitch("C5"), 0.8)),
            (0.045, 1, _run("C5 G5", 0.035, 0.09, TRIANGLE)),
        ),
        "throw": layer(
            (0, 1, _whoosh(0.15, 0.35, 900, 3600)), (0.02, 0.2, tone(880, 0.13, SINE, 440, 1.5))
        ),
        "freeze": layer(
            (0, 0.6, hiss(0.25, 6000, 3500)), (0, 1, _run("F7 C7 D7 A6 F6", 0.04, 0.22, BELL))
        ),
        "slip": layer(
            (0, 1, tone(480, 0.13, TRIANGLE, 1500, 0.4)),
            (0.11, 0.9, tone(1500, 0.2, TRIANGLE, 380, 2, 0.08, 26)),
        ),
        "gust": layer(
            (0, 1, _whoosh(0.42, 0.3, 500, 2200)),
            (0.06, 0.07, tone(520, 0.34, SINE, 880, 1, 0.03, 11)),
        ),
        "place": layer(
            (0, 0.8, hiss(0.03, 2600, 900)),
            (0, 1, tone(pitch("C4"), 0.05, TRIANGLE, 170, 3)),
            (0.05, 0.9, tone(pitch("F4"), 0.08, BELL, decay=4)),
        ),
        "alarm": layer(
            *(
                (i * 0.14, 1, tone(pitch(note), 0.14, PULSE, decay=0.4))
                for i, note in enumerate(("Bb5", "E5") * 3)
            )
        ),
        "crown": layer(
            (0, 1, _run("C5 C5 F5 A5 C6", 0.08, 0.4, PULSE)),
            (0.16, 0.5, _run("C5 F5 A5", 0.08, 0.4)),
            (0.32, 0.7, _run("F3", 0, 0.4, TRIANGLE)),
        ),
        "emote": layer(
            (0, 1, tone(pitch("C5"), 0.06, SINE, pitch("C6"), 1)),
            (0.055, 0.8, tone(pitch("A5"), 0.09, BELL, decay=3)),
        ),
    }
