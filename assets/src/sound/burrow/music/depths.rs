//! The frozen depths: slow glass bells in G minor, with long echoes and dripping water.

use crate::sound::note::{GLASS, SINE, TRIANGLE};
use crate::sound::recipe::{Recipe, glide, whoosh};
use crate::sound::score::{Part, Score, Section, backing, drum, instrument, tune};

pub(super) const SCORE: Score = Score {
    name: "burrow-depths",
    // 72 beats a minute.
    beat_samples: 18_376,
    swing: 0.5,
    gain: 0.615,
    chords: &[
        "Gm G2 Bb3 D4 A4",
        "Eb Eb2 Bb3 D4 G4",
        "Dm D3 A3 C4 F4",
        "Cm C3 G3 Eb4 Bb4",
        "Bb Bb2 A3 D4 F4",
        "D D3 A3 D4 F#4",
    ],
    sections: &[
        Section { bars: VERSE, parts: &[BELLS, CAVERN] },
        Section { bars: BRIDGE, parts: &[FLUTE, CAVERN] },
    ],
};

const VERSE: &str = "
    Gm  D6  -   -   -   A5  -   Bb5 -
    Eb  G5  -   -   -   -   -   .   .
    Gm  D6  -   -   -   A5  -   Bb5 D6
    Dm  F6  -   -   -   C6  -   -   .
    Eb  G6  -   -   F6  D6  -   Bb5 -
    Cm  C6  -   -   D6  Eb6 -   G5  -
    Gm  Bb5 -   -   -   D6  -   G5  -
    Dm  A5  -   -   -   -   -   .   .
";
const BRIDGE: &str = "
    Eb  Bb4 -   D5  -   G5  -   -   F5
    Bb  F5  -   -   -   D5  -   -   .
    Cm  Eb5 -   G5  -   C6  -   Bb5 G5
    D   A5  -   -   -   F#5 -   -   .
";

const ECHOES: &[(f64, f32)] = &[(0.75, 0.38), (1.5, 0.17), (2.25, 0.07)];
const DRIP: &Recipe = &glide([1150.0, 2300.0], 0.045, SINE, 3.0);
const HEARTBEAT: &Recipe = &glide([95.0, 55.0], 0.2, SINE, 3.0);
const DRAUGHT: &Recipe = &whoosh([2500.0, 7000.0], 0.9, 0.8);

const BELLS: &[Part] = &[
    tune(instrument(GLASS, 3.5), 1.25, 0.3).echoes(ECHOES),
    backing(".1.2.3.2", instrument(SINE, 4.0).octave_up(), 1.0, 0.06).echoes(ECHOES),
];
const FLUTE: &[Part] = &[
    tune(instrument(TRIANGLE, 1.0).vibrato(0.006).swell(0.2), 1.0, 0.24).echoes(ECHOES),
    backing("321.321.", instrument(GLASS, 4.5).octave_up().octave_up(), 0.8, 0.05).echoes(ECHOES),
];
const CAVERN: &[Part] = &[
    backing("r.......", instrument(TRIANGLE, 1.4).swell(0.03), 3.0, 0.24),
    backing("......f.", instrument(TRIANGLE, 2.0).swell(0.08), 1.0, 0.17),
    backing("c.......", instrument(SINE, 1.5).swell(0.45), 4.2, 0.09),
    drum("xx......", HEARTBEAT, 0.13),
    drum("........ .....x.. ...x.... .......x", DRIP, 0.08).echoes(ECHOES),
    drum("........ ........ ........ ......x.", DRAUGHT, 0.22),
];
