//! The sound effects that the party game lacks. The pitched ones keep to its F major.

use crate::sound::effect::{Effect, effect};
use crate::sound::note::{BELL, GLASS, PULSE, SAW, SINE, SQUARE, TRIANGLE, Vibrato};
use crate::sound::pitch::hz;
use crate::sound::recipe::Recipe::{self, Echo, Layers};
use crate::sound::recipe::{arpeggio, glide, hiss, tone, warble, whoosh};

const SPARK: Recipe = hiss([9000.0, 5000.0], 0.018, 2.0);
const PEBBLE: Recipe = Layers(&[
    (0.0, 1.0, hiss([2400.0, 700.0], 0.05, 4.0)),
    (0.0, 0.3, glide([310.0, 190.0], 0.035, TRIANGLE, 3.0)),
]);
const CLOD: Recipe = Layers(&[
    (0.0, 1.0, hiss([1300.0, 350.0], 0.08, 4.0)),
    (0.0, 0.4, glide([180.0, 90.0], 0.06, TRIANGLE, 3.0)),
]);

// A line for each layer reads better than rustfmt's line for each bracket.
#[rustfmt::skip]
pub(in crate::sound) static EFFECTS: &[Effect] = &[
    // A plop, spray, and bubbles, whose pitch rises as a real bubble's does.
    effect("burrow-splash", Layers(&[
        (0.0, 0.5, glide([330.0, 120.0], 0.08, SINE, 2.5)),
        (0.01, 1.0, whoosh([5200.0, 900.0], 0.38, 0.08)),
        (0.1, 0.25, glide([480.0, 950.0], 0.05, SINE, 2.0)),
        (0.19, 0.2, glide([700.0, 1400.0], 0.045, SINE, 2.0)),
        (0.29, 0.13, glide([590.0, 1250.0], 0.05, SINE, 2.0)),
    ])).volume(0.8),
    // A clink of metal, and the twang of the rope going taut.
    effect("burrow-rope", Layers(&[
        (0.0, 0.9, hiss([7000.0, 2000.0], 0.025, 4.0)),
        (0.0, 0.5, glide([1870.0; 2], 0.09, SINE, 5.0)),
        (0.0, 0.35, glide([2790.0; 2], 0.07, SINE, 5.0)),
        (0.04, 0.7, warble([150.0, 220.0], 0.18, PULSE, 3.5, Vibrato { depth: 0.05, hz: 34.0 })),
    ])).volume(0.8),
    effect("burrow-throw", Layers(&[
        (0.0, 1.0, whoosh([600.0, 2800.0], 0.2, 0.4)),
        (0.0, 0.22, glide([260.0, 640.0], 0.15, TRIANGLE, 1.5)),
    ])).volume(0.65),
    // Half a second at an even level, so that a view can repeat it while a fuse burns.
    effect("burrow-fuse", Layers(&[
        (0.0, 0.18, hiss([8000.0, 9000.0], 0.53, 0.0)),
        (0.03, 1.0, SPARK),
        (0.14, 0.6, SPARK),
        (0.19, 0.9, SPARK),
        (0.32, 0.7, SPARK),
        (0.41, 1.0, SPARK),
    ])).volume(0.3),
    effect("burrow-crumble", Layers(&[
        (0.0, 0.7, hiss([900.0, 200.0], 0.42, 3.0)),
        (0.0, 1.0, CLOD),
        (0.055, 0.8, PEBBLE),
        (0.12, 0.7, CLOD),
        (0.2, 0.5, PEBBLE),
        (0.255, 0.35, PEBBLE),
        (0.35, 0.25, CLOD),
    ])).volume(0.8),
    effect("burrow-thud", Layers(&[
        (0.0, 1.0, glide([125.0, 42.0], 0.32, TRIANGLE, 4.5)),
        (0.0, 0.9, hiss([1100.0, 130.0], 0.26, 5.0)),
        (0.13, 0.12, PEBBLE),
    ])).overdriven().volume(1.2),
    // Two cracks, and the loose end going slack.
    effect("burrow-snap", Layers(&[
        (0.0, 0.7, hiss([8000.0, 3000.0], 0.018, 3.0)),
        (0.028, 1.2, hiss([9000.0, 1400.0], 0.07, 5.0)),
        (0.028, 0.5, glide([1500.0, 500.0], 0.03, SQUARE, 3.0)),
        (0.045, 0.45, warble([390.0, 130.0], 0.2, PULSE, 3.5, Vibrato { depth: 0.1, hz: 38.0 })),
    ])),
    effect("burrow-gem", Echo(&Layers(&[
        (0.0, 1.0, arpeggio("A5 D6 F6 A6 D7", 0.04, 0.32, GLASS)),
        (0.2, 0.3, tone("A7", 0.25, SINE, 4.0)),
    ]))).volume(0.85),
    // A till: its drawer, and then its bell.
    effect("burrow-buy", Layers(&[
        (0.0, 0.8, PEBBLE),
        (0.05, 0.7, hiss([6000.0, 3000.0], 0.05, 3.0)),
        (0.1, 0.8, arpeggio("Bb5 F6", 0.07, 0.42, BELL)),
        (0.17, 0.45, tone("Bb6", 0.42, BELL, 4.0)),
    ])),
    effect("burrow-refuse", Layers(&[
        (0.0, 1.0, tone("Bb3", 0.1, SAW, 0.6)),
        (0.13, 1.0, glide([hz("F3"), hz("E3")], 0.2, SAW, 1.2)),
    ])).volume(0.8),
    effect("burrow-squeak", Layers(&[
        (0.0, 1.0, glide([2100.0, 3300.0], 0.05, TRIANGLE, 0.8)),
        (0.075, 0.8, warble([3200.0, 2200.0], 0.09, TRIANGLE, 1.8, Vibrato { depth: 0.06, hz: 55.0 })),
    ])).volume(0.5),
    // A squelch, and a pop.
    effect("burrow-squash", Layers(&[
        (0.0, 1.0, warble([520.0, 85.0], 0.14, PULSE, 2.0, Vibrato { depth: 0.25, hz: 48.0 })),
        (0.0, 1.0, hiss([2600.0, 400.0], 0.11, 3.0)),
        (0.13, 0.7, glide([hz("F4"), hz("F6")], 0.07, SINE, 1.5)),
    ])),
    // Two low voices that clash, over a breath.
    effect("burrow-roar", Layers(&[
        (0.0, 0.6, warble([70.0, 135.0], 0.2, SAW, 0.0, Vibrato { depth: 0.12, hz: 31.0 })),
        (0.17, 0.7, warble([135.0, 62.0], 0.95, SAW, 2.2, Vibrato { depth: 0.2, hz: 27.0 })),
        (0.12, 0.45, warble([197.0, 88.0], 0.9, SAW, 2.2, Vibrato { depth: 0.15, hz: 37.0 })),
        (0.0, 1.3, whoosh([1900.0, 350.0], 1.15, 0.2)),
    ])).overdriven().volume(1.25),
    effect("burrow-revive", Layers(&[
        (0.0, 0.5, warble([hz("F3"), hz("F5")], 0.36, TRIANGLE, 0.3, Vibrato { depth: 0.03, hz: 16.0 })),
        (0.12, 1.0, Echo(&arpeggio("F5 G5 A5 C6 D6 F6", 0.06, 0.5, BELL))),
        (0.42, 0.4, arpeggio("A5", 0.0, 0.5, TRIANGLE)),
    ])),
    // Steps that go down into an echo.
    effect("burrow-descend", Layers(&[
        (0.0, 1.0, Echo(&arpeggio("D6 A5 F5 C5 A4 F4 D4", 0.09, 0.55, TRIANGLE))),
        (0.0, 0.6, whoosh([2200.0, 200.0], 1.0, 0.35)),
        (0.54, 0.6, arpeggio("D3", 0.0, 0.6, TRIANGLE)),
    ])),
];
