//! What can be checked of a sound without listening to it.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::effect::{HIGHEST_PEAK, loudness, peak};
use super::note::{RATE, SAW};
use super::pitch::hz;
use super::recipe::{Recipe, tone};
use super::track::Track;
use super::{effects, scores, sounds};

static RENDERED: LazyLock<BTreeMap<&str, Vec<f32>>> = LazyLock::new(|| {
    sounds().into_iter().map(|(name, blocks)| (name, blocks.flatten().collect())).collect()
});

fn track_of(recipe: Recipe, start: usize) -> Track {
    let mut track = Track::default();
    recipe.add_to(&mut track, start, 1.0);
    track
}

/// The amplitude of one frequency in `samples`.
fn strength(samples: &[f32], hz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, &sample) in samples.iter().enumerate() {
        let (sin, cos) = (TAU * hz * at as f64 / RATE).sin_cos();
        real += f64::from(sample) * cos;
        imaginary += f64::from(sample) * sin;
    }
    2.0 * real.hypot(imaginary) / samples.len() as f64
}

#[test]
fn no_two_sounds_share_a_name() {
    assert_eq!(RENDERED.len(), sounds().len());
}

/// The numbers come from another implementation of the synthesiser, which worked out every sine.
#[test]
fn tones_noise_vibrato_echo_and_overdrive_give_the_reference_samples() {
    let references = [
        ("music", 800_000, [1724, 97, -5187, 1970]),
        ("win", 39_470, [8924, -442, -523, -4206]),
        ("shove", 3_528, [-9409, -7957, -388, 16]),
        ("explode", 13_230, [-6366, -884, -183, -138]),
        ("spring", 8_379, [1745, 720, 2069, -1718]),
        ("dash", 3_969, [-6379, 1537, -6003, -2021]),
    ];
    for (name, length, at_sevenths) in references {
        assert_eq!(RENDERED[name].len(), length, "{name}");
        for (seventh, expected) in (1..).zip(at_sevenths) {
            let sample = (RENDERED[name][length * seventh / 7] * 32767.0).round() as i32;
            assert!(sample.abs_diff(expected) <= 1, "{name} has {sample} for {expected}");
        }
    }
}

#[test]
fn a_note_has_its_pitch_and_no_harmonic_that_folds_back() {
    let hundredths = ["A4", "C4", "F#5", "Bb2"].map(|name| (hz(name) * 100.0).round());
    assert_eq!(hundredths, [44_000.0, 26_163.0, 73_999.0, 11_654.0]);
    let samples = track_of(tone("A7", 1.0, SAW, 0.0), 0).render();
    let tenths =
        [3520.0, 3521.0, 7040.0, RATE - 4.0 * 3520.0].map(|hz| strength(&samples, hz) * 10.0);
    assert_eq!(tenths.map(f64::round), [8.0, 0.0, 4.0, 0.0]);
}

#[test]
fn a_note_that_passes_the_end_of_a_loop_goes_on_at_its_start() {
    let note = tone("A4", 1.0, SAW, 1.0);
    let mut looped = Vec::from_iter(track_of(note, 25_000).into_loop(30_000).flatten());
    looped.rotate_left(25_000);
    let mut plain = track_of(note, 0).render();
    plain.resize(30_000, 0.0);
    assert!(looped == plain);
}

#[test]
fn every_effect_is_audible_does_not_clip_and_starts_and_ends_in_silence() {
    for name in effects().map(|effect| effect.name) {
        let samples = &RENDERED[name];
        assert!((0.05..0.24).contains(&loudness(samples)), "{name}");
        assert!(peak(samples) < HIGHEST_PEAK + 1e-6, "{name}");
        assert_eq!([samples[0], samples[samples.len() - 1]], [0.0; 2], "{name}");
    }
}

#[test]
fn every_piece_is_as_loud_as_the_others_and_does_not_clip() {
    for score in scores() {
        let samples = &RENDERED[score.name];
        let correction = 0.16 / loudness(samples);
        let gain = score.gain * correction;
        assert!((0.99..1.01).contains(&correction), "{} needs a gain of {gain}", score.name);
        assert!(peak(samples) < HIGHEST_PEAK, "{}", score.name);
    }
}

#[test]
fn every_piece_lasts_30_to_50_seconds_and_repeats_without_a_click() {
    for name in scores().map(|score| score.name) {
        let samples = &RENDERED[name];
        assert!((30.0..=50.0).contains(&(samples.len() as f64 / RATE)), "{name}");
        let ending = &samples[samples.len() - 50..];
        let steps = Vec::from_iter(ending.windows(2).map(|pair| pair[1] - pair[0]));
        assert!((samples[0] - ending[49]).abs() <= peak(&steps), "{name}");
    }
}

#[test]
fn every_bar_of_a_piece_is_as_long_as_the_others() {
    for score in scores() {
        let bars = score.sections.iter().flat_map(|section| section.bars.trim().lines());
        let lengths = BTreeSet::from_iter(bars.map(|bar| bar.split_whitespace().count()));
        assert_eq!(lengths.len(), 1, "{}", score.name);
    }
}

#[test]
fn the_tune_stands_out_from_the_notes_around_it() {
    for score in scores() {
        for (number, bar) in score.sections[0].bars.trim().lines().enumerate() {
            let words = Vec::from_iter(bar.split_whitespace());
            let start = number * score.beat_samples * (words.len() - 1) / 2;
            let samples = &RENDERED[score.name][start..][..score.beat_samples / 3];
            let at = |semitones: i32| {
                strength(samples, hz(words[1]) * (f64::from(semitones) / 12.0).exp2())
            };
            let strongest = (-4..=4).max_by(|&a, &b| at(a).total_cmp(&at(b)));
            assert_eq!(strongest, Some(0), "{}: {bar}", score.name);
        }
    }
}
