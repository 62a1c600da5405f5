//! The theme tune: twenty swung bars in F major.

use crate::sound::note::{BELL, PULSE, SINE, SQUARE, TRIANGLE};
use crate::sound::recipe::{Recipe, glide, hiss};
use crate::sound::score::{Instrument, Part, Score, Section, backing, drum, instrument, tune};

pub(in crate::sound) static SCORES: &[Score] = &[Score {
    name: "music",
    // 132 beats a minute.
    beat_samples: 10_000,
    swing: 0.57,
    gain: 0.44630,
    chords: &[
        "F F2 A3 C4 F4",
        "Am A2 A3 C4 E4",
        "Bb Bb2 Bb3 D4 F4",
        "C C3 G3 C4 E4",
        "Dm D3 A3 D4 F4",
        "Gm G2 Bb3 D4 G4",
    ],
    sections: &[
        Section { bars: VERSE, parts: &[BOUNCING, BASS, HI_HAT] },
        Section { bars: BRIDGE, parts: &[FLOWING, BASS, HI_HAT] },
        Section { bars: TURNAROUND, parts: &[BOUNCING, BASS, HI_HAT] },
    ],
}];

const VERSE: &str = "
    F   A4  C5  .   F5  -   C5  D5  C5
    Am  E5  -   C5  A4  -   -   .   C5
    Bb  D5  F5  .   Bb5 -   A5  G5  F5
    C   G5  -   E5  C5  -   -   .   .
    F   A4  C5  .   F5  -   C5  D5  C5
    Dm  A5  -   F5  D5  -   -   .   F5
    C   G5  A5  G5  E5  -   C5  D5  E5
    F   F5  -   -   .   C5  F5  .   .
";
const BRIDGE: &str = "
    Bb  D5  -   -   F5  Bb5 -   A5  -
    C   G5  -   -   -   -   E5  F5  G5
    Am  C6  -   -   A5  E5  -   G5  -
    Dm  F5  -   -   -   -   .   E5  F5
    Gm  G5  -   -   D5  Bb5 -   A5  G5
    Am  A5  -   -   E5  C6  -   Bb5 A5
    Bb  D6  -   -   C6  Bb5 -   F5  -
    C   G5  -   -   -   -   -   .   .
";
const TURNAROUND: &str = "
    Dm  A5  F5  .   D5  .   .   .   .
    Bb  Bb5 F5  .   D5  .   .   .   .
    Gm  G5  D5  .   Bb4 .   D5  F5  .
    C   E5  -   G5  E5  C5  .   Bb4 G4
";

const KICK: &Recipe = &glide([140.0, 48.0], 0.11, SINE, 2.5);
const SNARE: &Recipe = &hiss([3800.0, 1800.0], 0.11, 4.0);
const HAT: &Recipe = &hiss([9000.0; 2], 0.035, 4.0);
const BASS_GUITAR: Instrument = instrument(TRIANGLE, 1.0);
const ECHO: &[(f64, f32)] = &[(1.0, 1.0 / 6.0)];

const BOUNCING: &[Part] = &[
    tune(instrument(PULSE, 0.9).vibrato(0.005), 0.9, 0.3).echoes(ECHO),
    backing("..c..cc.", instrument(SQUARE, 2.0), 0.45, 0.085),
    drum("x...x...", KICK, 0.36),
    drum("..x...x. ..x...x. ..x...x. ..x..xxx", SNARE, 0.3),
];
const FLOWING: &[Part] = &[
    tune(instrument(SQUARE, 0.9).vibrato(0.005), 1.0, 0.3).echoes(ECHO),
    backing("c.......", instrument(TRIANGLE, 0.7), 4.0, 0.055),
    backing("12321323", instrument(BELL, 3.5).octave_up(), 0.6, 0.09),
    drum("x....x..", KICK, 0.36),
    drum("....x... ....x... ....x... ..x..xxx", SNARE, 0.3),
];
const BASS: &[Part] = &[
    backing("r.......", BASS_GUITAR, 0.9, 0.34),
    backing("...r...f", BASS_GUITAR, 0.35, 0.34),
    backing("....f...", BASS_GUITAR, 0.7, 0.34),
    backing("......o.", BASS_GUITAR, 0.45, 0.34),
];
const HI_HAT: &[Part] = &[drum("x.x.x.x.", HAT, 0.05), drum(".x.x.x.x", HAT, 0.09)];
