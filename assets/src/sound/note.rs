//! Synthesising one note: a band-limited tone, or filtered noise.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::random::WhiteNoise;

/// Samples a second, in every one of the [`sounds`](crate::sounds).
pub const SAMPLE_RATE: u32 = 22_050;
pub(super) const RATE: f64 = SAMPLE_RATE as f64;

/// Harmonics from this frequency up are left out, so that none folds back as a wrong pitch.
const HIGHEST_HZ: f64 = 9000.0;
/// Every note rises and falls over these times, because a sudden edge would click.
const ATTACK_S: f64 = 0.003;
const RELEASE_S: f64 = 0.03;

/// The strengths of a tone's harmonics. A short list makes a soft tone.
pub(super) type Timbre = &'static [f32];

pub(super) const SINE: Timbre = &[1.0];
pub(super) const TRIANGLE: Timbre = &[1.0, 0.12, -0.16, 0.0, 0.05];
pub(super) const SQUARE: Timbre = &[1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.06];
pub(super) const PULSE: Timbre = &[0.85, 0.52, 0.22, 0.0, -0.1, -0.08, -0.03];
pub(super) const BELL: Timbre = &[1.0, 0.25, 0.0, 0.14];
pub(super) const SAW: Timbre = &[0.8, -0.4, 0.27, -0.2, 0.15, -0.11, 0.08, -0.05, 0.03];
pub(super) const GLASS: Timbre = &[1.0, 0.0, 0.1, 0.0, 0.0, 0.05];

/// A wobble in pitch, which grows over the first half of a note.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vibrato {
    /// A share of the note's frequency.
    pub(super) depth: f64,
    pub(super) hz: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Waveform {
    Tone(Timbre, Vibrato),
    /// Noise through a low-pass filter, whose cutoff is the note's frequency.
    Noise,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Note {
    /// In samples.
    pub(super) length: usize,
    /// The frequency glides from the first of these to the second.
    pub(super) hz: [f64; 2],
    /// How far the note fades over its length, in nepers: 1 leaves 37%, and 3 leaves 5%.
    pub(super) decay: f64,
    /// The share of its length that the note takes to build up.
    pub(super) swell: f64,
    pub(super) waveform: Waveform,
}

/// The number of samples in a time.
pub(super) const fn samples_in(seconds: f64) -> usize {
    (seconds * RATE).round_ties_even() as usize
}

impl Note {
    pub(super) fn render(&self) -> Vec<f32> {
        let mut samples = vec![0.0; self.length];
        match self.waveform {
            Waveform::Tone(timbre, vibrato) => self.write_tone(&mut samples, timbre, vibrato),
            Waveform::Noise => self.write_noise(&mut samples),
        }
        self.apply_envelope(&mut samples);
        samples
    }

    /// What the frequency is multiplied by after each sample.
    fn glide(&self) -> f64 {
        ((self.hz[1] / self.hz[0]).ln() / self.length as f64).exp()
    }

    fn write_tone(&self, samples: &mut [f32], timbre: Timbre, vibrato: Vibrato) {
        let harmonics = (HIGHEST_HZ / self.hz[0].max(self.hz[1])) as usize;
        let table = Wavetable::new(&timbre[..harmonics.min(timbre.len())]);
        let sine = &*SINE_TABLE;
        let (mut phase, mut step, glide) = (0u32, self.hz[0] * PHASE_STEP_PER_HZ, self.glide());
        let (mut vibrato_phase, vibrato_step) = (0u32, (vibrato.hz * PHASE_STEP_PER_HZ) as u32);
        let (mut depth, deepening) = (0.0, 2.0 * vibrato.depth / self.length as f64);
        for sample in samples {
            let wobble = if depth > 0.0 { depth * f64::from(sine.at(vibrato_phase)) } else { 0.0 };
            phase = phase.wrapping_add((step * (1.0 + wobble)) as u32);
            *sample = table.at(phase);
            step *= glide;
            vibrato_phase = vibrato_phase.wrapping_add(vibrato_step);
            depth =
                if depth + deepening < vibrato.depth { depth + deepening } else { vibrato.depth };
        }
    }

    fn write_noise(&self, samples: &mut [f32]) {
        let mut noise = WhiteNoise::new();
        let (mut cutoff, glide) = (self.hz[0] / RATE, self.glide());
        let (mut first_pole, mut second_pole) = (0.0, 0.0);
        for sample in samples {
            let blend = 1.0 - (-TAU * cutoff as f32).exp();
            first_pole += blend * (noise.next_sample() - first_pole);
            second_pole += blend * (first_pole - second_pole);
            // A lower cutoff passes less of the noise, and this makes up for it.
            *sample = second_pole / blend.sqrt();
            cutoff *= glide;
        }
    }

    fn apply_envelope(&self, samples: &mut [f32]) {
        let length = self.length as f64;
        let (mut level, fading) = (1.0, (-self.decay / length).exp());
        for sample in samples.iter_mut() {
            *sample *= level as f32;
            level *= fading;
        }
        ramp_up(samples.iter_mut(), ATTACK_S * RATE);
        ramp_up(samples.iter_mut(), self.swell * length);
        ramp_up(samples.iter_mut().rev(), (RELEASE_S * RATE).min(length / 3.0));
    }
}

/// Scales the first `length` samples by a line from 0 to 1.
fn ramp_up<'a>(samples: impl Iterator<Item = &'a mut f32>, length: f64) {
    for (at, sample) in samples.take(length.ceil() as usize).enumerate() {
        *sample *= at as f32 / length as f32;
    }
}

/// A phase is a `u32` that wraps round once in each cycle.
const PHASE_STEP_PER_HZ: f64 = (1u64 << 32) as f64 / RATE;
const TABLE_LENGTH: usize = 1024;
const PHASE_PER_ENTRY: u32 = 1 << (32 - TABLE_LENGTH.ilog2());

/// One cycle of a waveform. Looking a sample up costs much less than a sine for each harmonic.
struct Wavetable([f32; TABLE_LENGTH]);

static SINE_TABLE: LazyLock<Wavetable> = LazyLock::new(|| {
    Wavetable(std::array::from_fn(|at| (TAU * at as f32 / TABLE_LENGTH as f32).sin()))
});

impl Wavetable {
    fn new(harmonics: &[f32]) -> Self {
        let sine = &SINE_TABLE.0;
        let mut table = [0.0; TABLE_LENGTH];
        for (number, strength) in (1..).zip(harmonics) {
            for (at, entry) in table.iter_mut().enumerate() {
                *entry += strength * sine[number * at % TABLE_LENGTH];
            }
        }
        Self(table)
    }

    fn at(&self, phase: u32) -> f32 {
        let entry = (phase / PHASE_PER_ENTRY) as usize;
        let (before, after) = (self.0[entry], self.0[(entry + 1) % TABLE_LENGTH]);
        before + (after - before) * ((phase % PHASE_PER_ENTRY) as f32 / PHASE_PER_ENTRY as f32)
    }
}
