//! The shop: a lilting waltz in B flat major, for a squeezebox and then a music box.

use crate::sound::note::{BELL, PULSE, SAW, TRIANGLE};
use crate::sound::recipe::{Recipe, whoosh};
use crate::sound::score::{Instrument, Part, Score, Section, backing, drum, instrument, tune};

pub(super) const SCORE: Score = Score {
    name: "burrow-shop",
    // 94 beats a minute.
    beat_samples: 14_000,
    swing: 0.6,
    gain: 0.615,
    chords: &[
        "Bb Bb2 F3 Bb3 D4",
        "Dm D3 F3 A3 D4",
        "Eb Eb3 G3 Bb3 Eb4",
        "Cm C3 G3 C4 Eb4",
        "Gm G2 G3 Bb3 D4",
        "C7 C3 G3 Bb3 E4",
        "F7 F2 A3 C4 Eb4",
        "D7 D3 F#3 A3 C4",
        "Ebm Eb3 Gb3 Bb3 Eb4",
    ],
    sections: &[
        Section { bars: QUESTION, parts: &[&[tune(SQUEEZEBOX, 0.96, 0.27)], WALTZ] },
        Section { bars: ANSWER, parts: &[DUET, WALTZ] },
    ],
};

const QUESTION: &str = "
    Bb  F4  -   Bb4 -   D5  -
    Dm  F5  -   -   E5  F5  -
    Eb  G5  -   F5  -   Eb5 -
    Bb  D5  -   -   -   Bb4 .
    Cm  C5  -   Eb5 -   G5  -
    Gm  F5  -   D5  -   Bb4 -
    C7  C5  -   D5  -   E5  G5
    F7  F5  -   -   .   Eb5 C5
";
const ANSWER: &str = "
    Bb  F4  -   Bb4 -   D5  -
    D7  F#5 -   -   G5  A5  -
    Gm  Bb5 -   A5  -   G5  -
    Ebm Gb5 -   -   -   Eb5 .
    Bb  D5  -   F5  -   D5  Bb4
    F7  C5  -   Eb5 -   A4  C5
    Bb  Bb4 -   -   .   D5  F5
    F7  Eb5 -   C5  -   A4  .
";

const SQUEEZEBOX: Instrument = instrument(SAW, 0.7).vibrato(0.004).swell(0.12);
const BRUSH: &Recipe = &whoosh([3000.0, 6000.0], 0.13, 0.2);

const DUET: &[Part] =
    &[tune(instrument(BELL, 3.5).octave_up(), 1.3, 0.2), tune(SQUEEZEBOX, 0.96, 0.2)];
const WALTZ: &[Part] = &[
    backing("r.....", instrument(TRIANGLE, 1.8), 1.7, 0.33),
    backing("...... ....f.", instrument(TRIANGLE, 2.0), 0.8, 0.2),
    backing("..c.c.", instrument(PULSE, 3.0), 0.55, 0.075),
    drum("..x.x. ..x.xx", BRUSH, 0.08),
];
