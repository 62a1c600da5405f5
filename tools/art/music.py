"""The theme tune: twenty swung bars in F major (eight of A, eight of B, then a turnaround)."""

import re

from synth import BELL, PULSE, RATE, SINE, SQUARE, TRIANGLE, Samples, add, hiss, pitch, tone

LEVEL = 0.16
_BEAT = 10_000 / RATE  # 132.3 beats a minute, and a whole number of samples
_SWING = 0.57

# A bar is a chord and eight quavers; `-` holds the note before it and `.` rests.
_PART_A = """
    F   A4  C5  .   F5  -   C5  D5  C5
    Am  E5  -   C5  A4  -   -   .   C5
    Bb  D5  F5  .   Bb5 -   A5  G5  F5
    C   G5  -   E5  C5  -   -   .   .
    F   A4  C5  .   F5  -   C5  D5  C5
    Dm  A5  -   F5  D5  -   -   .   F5
    C   G5  A5  G5  E5  -   C5  D5  E5
    F   F5  -   -   .   C5  F5  .   .
"""
_PART_B = """
    Bb  D5  -   -   F5  Bb5 -   A5  -
    C   G5  -   -   -   -   E5  F5  G5
    Am  C6  -   -   A5  E5  -   G5  -
    Dm  F5  -   -   -   -   .   E5  F5
    Gm  G5  -   -   D5  Bb5 -   A5  G5
    Am  A5  -   -   E5  C6  -   Bb5 A5
    Bb  D6  -   -   C6  Bb5 -   F5  -
    C   G5  -   -   -   -   -   .   .
"""
_TURNAROUND = """
    Dm  A5  F5  .   D5  .   .   .   .
    Bb  Bb5 F5  .   D5  .   .   .   .
    Gm  G5  D5  .   Bb4 .   D5  F5  .
    C   E5  -   G5  E5  C5  .   Bb4 G4
"""
# The bass note, then the voicing.
_CHORDS = {
    "F": "F2 A3 C4 F4",
    "Am": "A2 A3 C4 E4",
    "Bb": "Bb2 Bb3 D4 F4",
    "C": "C3 G3 C4 E4",
    "Dm": "D3 A3 D4 F4",
    "Gm": "G2 Bb3 D4 G4",
}


def _time(bar: int, quaver: int) -> float:
    return (bar * 4 + quaver // 2 + quaver % 2 * _SWING) * _BEAT


def _melody(track: Samples, bar: int, steps: list[str], flowing: bool) -> None:
    shape = "".join(step if step in "-." else "n" for step in steps)
    for note in re.finditer("n-*", shape):
        start = _time(bar, note.start())
        length = (_time(bar, note.end()) - start) * (1.0 if flowing else 0.9)
        timbre = SQUARE if flowing else PULSE
        sound = tone(pitch(steps[note.start()]), length, timbre, decay=0.9, vibrato=0.005)
        add(track, sound, start, 0.3)
        add(track, sound, start + _BEAT, 0.05)


def _backing(track: Samples, bar: int, chord: str, flowing: bool) -> None:
    root, *voices = map(pitch, _CHORDS[chord].split())
    bass = ((0, 1, 0.9), (3, 1, 0.35), (4, 1.5, 0.7), (6, 2, 0.45), (7, 1.5, 0.35))
    for quaver, ratio, beats in bass:
        add(track, tone(root * ratio, beats * _BEAT, TRIANGLE, decay=1), _time(bar, quaver), 0.34)
    if flowing:
        for voice in voices:
            add(track, tone(voice, 4 * _BEAT, TRIANGLE, decay=0.7), _time(bar, 0), 0.055)
        for quaver, voice_index in enumerate((0, 1, 2, 1, 0, 2, 1, 2)):
            ping = tone(voices[voice_index] * 2, _BEAT * 0.6, BELL, decay=3.5)
            add(track, ping, _time(bar, quaver), 0.09)
    else:
        for voice in voices:
            stab = tone(voice, _BEAT * 0.45, SQUARE, decay=2)
            for quaver in (2, 5, 6):
                add(track, stab, _time(bar, quaver), 0.085)


def _drums(track: Samples, bar: int, flowing: bool) -> None:
    kick, snare = tone(140, 0.11, SINE, 48, 2.5), hiss(0.11, 3800, 1800)
    hat = hiss(0.035, 9000, 9000)
    for quaver in (0, 5) if flowing else (0, 4):
        add(track, kick, _time(bar, quaver), 0.36)
    backbeat = (4,) if flowing else (2, 6)
    for quaver in (2, 5, 6, 7) if bar % 4 == 3 else backbeat:
        add(track, snare, _time(bar, quaver), 0.3)
    for quaver in range(8):
        add(track, hat, _time(bar, quaver), 0.09 if quaver % 2 else 0.05)


def build() -> Samples:
    """The loop. Tails wrap round to the start, so it has no seam."""
    parts = ((_PART_A, False), (_PART_B, True), (_TURNAROUND, False))
    bars = [
        (line.split(), flowing) for part, flowing in parts for line in part.strip().splitlines()
    ]
    track = [0.0] * round(_time(len(bars), 0) * RATE)
    for bar, ((chord, *steps), flowing) in enumerate(bars):
        _melody(track, bar, steps, flowing)
        _backing(track, bar, chord, flowing)
        _drums(track, bar, flowing)
    return track
