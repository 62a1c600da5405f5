//! The upper caves: a curious tune in D Dorian, on tiptoe over a walking bass.

use crate::sound::note::{BELL, SINE, SQUARE, TRIANGLE};
use crate::sound::recipe::{Recipe, glide, hiss, whoosh};
use crate::sound::score::{Instrument, Part, Score, Section, backing, drum, instrument, tune};

pub(super) const SCORE: Score = Score {
    name: "burrow-caves",
    // 108 beats a minute.
    beat_samples: 12_250,
    swing: 0.5,
    gain: 0.49,
    chords: &[
        "Dm D3 F3 A3 D4",
        "G G2 B3 G3 D4",
        "F F2 A3 F3 C4",
        "C C3 E3 G3 C4",
        "Am A2 C4 A3 E4",
        "Em E2 G3 B3 E4",
        "Bb Bb2 D4 Bb3 F4",
        "A A2 C#4 A3 E4",
    ],
    sections: &[
        Section { bars: VERSE, parts: &[TIPTOEING, WALKING, PERCUSSION] },
        Section { bars: BRIDGE, parts: &[SINGING, WALKING, PERCUSSION] },
        Section { bars: TURNAROUND, parts: &[PEEKING] },
    ],
};

const VERSE: &str = "
    Dm  D4  .   F4  A4  .   A4  B4  A4
    G   B4  -   G4  .   D4  .   .   .
    Dm  D4  .   F4  A4  .   A4  B4  C5
    G   D5  -   B4  .   G4  .   A4  B4
    F   C5  .   A4  C5  F5  -   E5  D5
    C   E5  .   C5  .   G4  -   A4  B4
    Am  C5  B4  A4  .   E4  .   G4  E4
    Dm  D4  -   -   .   .   A4  D5  .
";
const BRIDGE: &str = "
    F   A5  -   -   G5  F5  -   C5  -
    G   D5  -   -   E5  D5  -   B4  -
    Em  G5  -   -   F5  E5  -   B4  -
    Am  C5  -   -   D5  E5  -   -   .
    F   A5  -   -   G5  F5  -   A5  -
    G   B5  -   -   A5  G5  -   D5  -
    Bb  F5  -   D5  F5  Bb5 -   A5  G5
    A   A5  -   -   -   E5  -   C#5 -
";
const TURNAROUND: &str = "
    Dm  D5  .   A4  .   F4  .   G#4 A4
    G   .   .   B4  .   D5  .   B4  .
    Dm  F5  .   D5  .   A4  .   G#4 A4
    A   .   .   E4  G4  A4  G4  F4  E4
";

const MARIMBA: Instrument = instrument(BELL, 4.0).octave_up();
const PLUCKED_BASS: Instrument = instrument(TRIANGLE, 2.2);
const HAND_DRUM: &Recipe = &glide([165.0, 95.0], 0.12, SINE, 3.5);
const HIGH_BLOCK: &Recipe = &glide([1180.0, 1080.0], 0.04, SINE, 5.0);
const LOW_BLOCK: &Recipe = &glide([830.0, 760.0], 0.05, SINE, 5.0);
const SHAKER: &Recipe = &whoosh([7000.0, 9000.0], 0.06, 0.3);
const SCRAPE: &Recipe = &hiss([2500.0, 5000.0], 0.09, 2.0);

const TIPTOEING: &[Part] = &[
    tune(instrument(SQUARE, 1.2), 0.7, 0.27),
    tune(MARIMBA, 1.2, 0.14).echoes(&[(1.5, 0.2)]),
    backing("...c...c ...c.c..", instrument(BELL, 4.0), 0.4, 0.06),
];
const SINGING: &[Part] = &[
    tune(instrument(TRIANGLE, 0.6).vibrato(0.007).swell(0.08), 1.0, 0.25).echoes(&[(1.5, 0.15)]),
    backing("2.31.32.", MARIMBA, 0.7, 0.1),
];
const PEEKING: &[Part] = &[
    tune(MARIMBA, 1.3, 0.33).echoes(&[(1.5, 0.2)]),
    backing("r...f... r...f... r...f... r.r.f.o.", PLUCKED_BASS, 0.6, 0.4),
    drum("...x.x.. .x.....x", HIGH_BLOCK, 0.13),
    drum("........ x.......", LOW_BLOCK, 0.16),
    drum("......x.", SCRAPE, 0.1),
];
const WALKING: &[Part] = &[backing("r.f.o.f. r.f.o.fr", PLUCKED_BASS, 0.8, 0.38)];
const PERCUSSION: &[Part] = &[
    drum("x....x..", HAND_DRUM, 0.2),
    drum("..x..... ..x....x", HIGH_BLOCK, 0.11),
    drum("......x.", LOW_BLOCK, 0.14),
    drum(".x.x.x.x", SHAKER, 0.12),
];
