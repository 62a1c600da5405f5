//! The sound effects. The pitched ones are in F major, like the music.

use crate::sound::effect::{Effect, effect};
use crate::sound::note::{BELL, PULSE, SINE, SQUARE, TRIANGLE, Vibrato};
use crate::sound::pitch::hz;
use crate::sound::recipe::Recipe::{self, Echo, Layers};
use crate::sound::recipe::{arpeggio, glide, hiss, tone, warble, whoosh};

const THUD: Recipe = glide([190.0, 70.0], 0.1, TRIANGLE, 3.0);
const TWO_TONES: Recipe =
    Layers(&[(0.0, 1.0, tone("Bb5", 0.14, PULSE, 0.4)), (0.14, 1.0, tone("E5", 0.14, PULSE, 0.4))]);

// A line for each layer reads better than rustfmt's line for each bracket.
#[rustfmt::skip]
pub(in crate::sound) static EFFECTS: &[Effect] = &[
    effect("jump", glide([290.0, 700.0], 0.14, SQUARE, 1.8)).volume(0.8),
    effect("wall_jump", Layers(&[
        (0.0, 0.7, hiss([3000.0, 900.0], 0.05, 4.0)),
        (0.01, 1.0, glide([380.0, 900.0], 0.13, PULSE, 2.0)),
    ])).volume(0.8),
    effect("land", Layers(&[
        (0.0, 1.0, THUD),
        (0.0, 0.9, hiss([1400.0, 300.0], 0.08, 4.0)),
    ])).volume(0.6),
    effect("spring", warble([170.0, 820.0], 0.38, PULSE, 2.2, Vibrato { depth: 0.16, hz: 24.0 })),
    effect("coin", arpeggio("C6 F6 A6", 0.04, 0.22, BELL)),
    effect("checkpoint", Echo(&arpeggio("F5 C6 A5 F6", 0.07, 0.3, BELL))),
    effect("hurt", Layers(&[
        (0.0, 1.0, warble([560.0, 110.0], 0.3, PULSE, 2.0, Vibrato { depth: 0.12, hz: 32.0 })),
        (0.0, 1.0, hiss([3000.0, 500.0], 0.14, 4.0)),
    ])),
    effect("stomp", Layers(&[
        (0.0, 1.0, glide([420.0, 110.0], 0.08, SQUARE, 2.0)),
        (0.06, 0.7, glide([300.0, 760.0], 0.1, SINE, 2.0)),
    ])),
    effect("tag", Layers(&[
        (0.0, 0.8, hiss([4000.0, 1500.0], 0.05, 4.0)),
        (0.0, 1.0, arpeggio("D6 A5 D6", 0.05, 0.14, PULSE)),
    ])),
    effect("plate", Layers(&[
        (0.0, 0.8, hiss([3000.0, 1200.0], 0.03, 4.0)),
        (0.0, 1.0, arpeggio("C4 G4", 0.05, 0.09, SQUARE)),
    ])),
    effect("door", Layers(&[
        (0.0, 0.6, warble([95.0, 150.0], 0.36, PULSE, 0.5, Vibrato { depth: 0.1, hz: 28.0 })),
        (0.0, 0.7, hiss([500.0, 1100.0], 0.36, 0.7)),
        (0.33, 1.2, THUD),
    ])),
    effect("count", tone("C5", 0.16, SQUARE, 1.5)),
    effect("go", Layers(&[
        (0.0, 1.0, arpeggio("F5", 0.0, 0.5, SQUARE)),
        (0.0, 0.6, arpeggio("C6", 0.0, 0.5, SQUARE)),
    ])),
    effect("finish", Echo(&arpeggio("C5 F5 A5 G5 C6 F6", 0.075, 0.45, PULSE))),
    effect("win", Layers(&[
        (0.0, 1.0, Echo(&arpeggio("F5 A5 C6 - Bb5 D6 - E6 F6", 0.11, 0.8, PULSE))),
        (0.0, 0.5, arpeggio("C5 F5 A5 - F5 Bb5 - G5 A5", 0.11, 0.8, SQUARE)),
        (0.0, 0.8, arpeggio("F3 - F3 - Bb2 - C3 - F3", 0.11, 0.8, TRIANGLE)),
    ])),
    effect("lose", Layers(&[
        (0.0, 1.0, arpeggio("A4 F4 G4 E4 D4", 0.17, 0.6, PULSE)),
        (0.0, 0.7, arpeggio("D3 - A2 - D3", 0.17, 0.6, TRIANGLE)),
    ])),
    effect("shot", glide([1300.0, 280.0], 0.13, PULSE, 2.8)).volume(0.75),
    effect("explode", Layers(&[
        (0.0, 1.0, hiss([2600.0, 120.0], 0.6, 4.0)),
        (0.0, 0.5, glide([130.0, 40.0], 0.35, SINE, 3.0)),
    ])),
    effect("select", arpeggio("F5 C6", 0.03, 0.06, TRIANGLE)).volume(0.6),
    effect("chat", arpeggio("A5 D6", 0.07, 0.16, SINE)).volume(0.7),
    effect("dash", Layers(&[
        (0.0, 1.0, whoosh([4200.0, 700.0], 0.18, 0.1)),
        (0.0, 0.3, glide([240.0, 620.0], 0.13, TRIANGLE, 2.0)),
    ])).volume(0.75),
    effect("shove", Layers(&[
        (0.0, 1.0, glide([240.0, 50.0], 0.16, TRIANGLE, 4.0)),
        (0.0, 0.6, glide([620.0, 180.0], 0.04, SQUARE, 3.0)),
        (0.0, 1.3, hiss([4500.0, 600.0], 0.07, 4.0)),
    ])).overdriven().volume(1.3),
    effect("bonk", Layers(&[
        (0.0, 1.0, glide([620.0, 330.0], 0.16, BELL, 4.5)),
        (0.0, 0.5, glide([1480.0, 1100.0], 0.04, SINE, 4.0)),
        (0.0, 0.5, THUD),
    ])),
    effect("pickup", Layers(&[
        (0.0, 0.8, glide([hz("F4"), hz("C5")], 0.05, TRIANGLE, 0.8)),
        (0.045, 1.0, arpeggio("C5 G5", 0.035, 0.09, TRIANGLE)),
    ])).volume(0.8),
    effect("throw", Layers(&[
        (0.0, 1.0, whoosh([900.0, 3600.0], 0.15, 0.35)),
        (0.02, 0.2, glide([880.0, 440.0], 0.13, SINE, 1.5)),
    ])).volume(0.7),
    effect("freeze", Layers(&[
        (0.0, 0.6, hiss([6000.0, 3500.0], 0.25, 4.0)),
        (0.0, 1.0, arpeggio("F7 C7 D7 A6 F6", 0.04, 0.22, BELL)),
    ])).volume(0.8),
    effect("slip", Layers(&[
        (0.0, 1.0, glide([480.0, 1500.0], 0.13, TRIANGLE, 0.4)),
        (0.11, 0.9, warble([1500.0, 380.0], 0.2, TRIANGLE, 2.0, Vibrato { depth: 0.08, hz: 26.0 })),
    ])),
    effect("gust", Layers(&[
        (0.0, 1.0, whoosh([500.0, 2200.0], 0.42, 0.3)),
        (0.06, 0.07, warble([520.0, 880.0], 0.34, SINE, 1.0, Vibrato { depth: 0.03, hz: 11.0 })),
    ])).volume(0.8),
    effect("place", Layers(&[
        (0.0, 0.8, hiss([2600.0, 900.0], 0.03, 4.0)),
        (0.0, 1.0, glide([hz("C4"), 170.0], 0.05, TRIANGLE, 3.0)),
        (0.05, 0.9, tone("F4", 0.08, BELL, 4.0)),
    ])).volume(0.8),
    effect("alarm", Layers(&[(0.0, 1.0, TWO_TONES), (0.28, 1.0, TWO_TONES), (0.56, 1.0, TWO_TONES)])),
    effect("crown", Layers(&[
        (0.0, 1.0, arpeggio("C5 C5 F5 A5 C6", 0.08, 0.4, PULSE)),
        (0.16, 0.5, arpeggio("C5 F5 A5", 0.08, 0.4, SQUARE)),
        (0.32, 0.7, arpeggio("F3", 0.0, 0.4, TRIANGLE)),
    ])),
    effect("emote", Layers(&[
        (0.0, 1.0, glide([hz("C5"), hz("C6")], 0.06, SINE, 1.0)),
        (0.055, 0.8, tone("A5", 0.09, BELL, 3.0)),
    ])).volume(0.7),
];
