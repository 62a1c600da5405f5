//! The boss: a fast riff in C minor, over a bass in octaves and a drum on every beat.

use crate::sound::note::{PULSE, SAW, SINE, SQUARE, TRIANGLE};
use crate::sound::recipe::Recipe::{self, Layers};
use crate::sound::recipe::{glide, hiss};
use crate::sound::score::{Part, Score, Section, backing, drum, instrument, tune};

pub(super) const SCORE: Score = Score {
    name: "burrow-boss",
    // 168 beats a minute.
    beat_samples: 7876,
    swing: 0.5,
    gain: 0.474,
    chords: &[
        "Cm C2 G3 C4 Eb4",
        "Ab Ab2 Ab3 C4 Eb4",
        "G G2 G3 B3 D4",
        "Db Db2 Ab3 Db4 F4",
        "Fm F2 Ab3 C4 F4",
        "Bb Bb2 Bb3 D4 F4",
        "Eb Eb2 G3 Bb3 Eb4",
    ],
    sections: &[
        Section { bars: RIFF, parts: &[CHARGING, BASS, DRUM_KIT] },
        Section { bars: CHORUS, parts: &[SOARING, BASS, DRUM_KIT] },
        Section { bars: BUILD_UP, parts: &[STOMPING] },
    ],
};

const RIFF: &str = "
    Cm  C5  .   C5  Eb5 .   C5  G5  -
    Cm  F#5 G5  Eb5 C5  -   .   Bb4 B4
    Ab  C5  .   C5  Eb5 .   C5  Ab5 -
    G   G5  F5  Eb5 D5  -   .   B4  G4
    Cm  C5  .   C5  Eb5 .   C5  G5  -
    Cm  F#5 G5  Bb5 C6  -   .   Bb5 G5
    Db  Ab5 -   F5  Db5 -   F5  Ab5 F5
    G   G5  .   G5  .   B4  D5  F5  D5
";
const CHORUS: &str = "
    Fm  Ab5 -   -   F5  -   -   C6  -
    Bb  Bb5 -   -   F5  -   -   D5  F5
    Eb  G5  -   -   Eb5 -   -   Bb5 -
    Ab  Ab5 -   -   -   G5  -   Eb5 -
    Fm  F5  -   -   Ab5 -   -   C6  -
    Db  Db6 -   -   C6  -   -   Ab5 -
    G   B5  -   -   -   D6  -   -   -
    G   G5  .   G5  .   G5  F5  Eb5 D5
";
const BUILD_UP: &str = "
    Cm  C4  C4  .   C4  Eb4 .   C4  .
    Db  Db4 Db4 .   Db4 F4  .   Db4 .
    Cm  C4  C4  .   C4  G4  .   Eb4 .
    Db  Db4 Db4 .   F4  Ab4 .   F4  .
    Ab  Ab4 .   C5  .   Eb5 -   C5  Eb5
    Bb  Bb4 .   D5  .   F5  -   D5  F5
    G   G5  -   D5  G5  B5  -   G5  B5
    G   D6  -   -   -   .   G4  A4  B4
";

const KICK: &Recipe = &glide([170.0, 45.0], 0.1, SINE, 2.0);
const SNARE: &Recipe = &Layers(&[
    (0.0, 1.0, hiss([5500.0, 2200.0], 0.13, 4.0)),
    (0.0, 0.4, glide([240.0, 170.0], 0.06, TRIANGLE, 3.0)),
]);
const TOM: &Recipe = &glide([210.0, 105.0], 0.15, TRIANGLE, 3.0);
const HAT: &Recipe = &hiss([9500.0; 2], 0.04, 4.0);
const CYMBAL: &Recipe = &hiss([9500.0, 6000.0], 0.7, 4.0);

const CHARGING: &[Part] = &[
    tune(instrument(SAW, 0.7).vibrato(0.004), 0.88, 0.36),
    backing("c..c..c.", instrument(SQUARE, 1.8), 0.7, 0.07),
];
const SOARING: &[Part] = &[
    tune(instrument(SAW, 0.5).vibrato(0.009), 0.98, 0.32).echoes(&[(0.75, 0.15)]),
    backing("12312312", instrument(PULSE, 2.5).octave_up(), 0.45, 0.09),
    backing("c.......", instrument(SQUARE, 0.8), 3.9, 0.04),
];
const STOMPING: &[Part] = &[
    tune(instrument(SAW, 1.0), 0.85, 0.36),
    backing("rr.rr.r.", instrument(SAW, 1.2), 0.45, 0.3),
    backing("oo.oo.o.", instrument(TRIANGLE, 1.2), 0.45, 0.14),
    drum("x..x..x.", KICK, 0.36),
    drum("..x..x.x", TOM, 0.22),
    drum("....x... ....x... ....x... ....x.x. ..x...x. ..x...x. x.x.x.x. xxxxxxxx", SNARE, 0.27),
];
const BASS: &[Part] = &[backing("rorororo rorororf", instrument(SAW, 1.2), 0.45, 0.33)];
const DRUM_KIT: &[Part] = &[
    drum("x.x.x.x.", KICK, 0.36),
    drum("..x...x. ..x...x. ..x...x. ..x..xxx", SNARE, 0.3),
    drum(".x.x.x.x", HAT, 0.11),
    drum("x....... ........ ........ ........", CYMBAL, 0.16),
];
