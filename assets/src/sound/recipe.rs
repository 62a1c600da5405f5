//! Describing a short sound as notes. Times are in seconds, and a decay is as in [`Note::decay`].

use super::note::{Note, Timbre, Vibrato, Waveform, samples_in};
use super::pitch::hz;
use super::track::Track;

const ECHO_DELAY_S: f64 = 0.11;
const ECHO_GAIN: f32 = 0.22;

#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Single(Note),
    /// Made by [`arpeggio`].
    Arpeggio {
        names: &'static str,
        step_s: f64,
        ring_s: f64,
        timbre: Timbre,
    },
    /// Sounds that are mixed, each as its start, its gain and its recipe.
    Layers(&'static [(f64, f32, Recipe)]),
    /// A sound, and a fainter copy just after it.
    Echo(&'static Recipe),
}

/// A tone at one pitch, such as `C5`.
pub(super) const fn tone(name: &str, seconds: f64, timbre: Timbre, decay: f64) -> Recipe {
    glide([hz(name); 2], seconds, timbre, decay)
}

/// A tone that slides from one frequency to another.
pub(super) const fn glide(hz: [f64; 2], seconds: f64, timbre: Timbre, decay: f64) -> Recipe {
    warble(hz, seconds, timbre, decay, Vibrato { depth: 0.0, hz: 0.0 })
}

/// A [`glide`] with vibrato.
pub(super) const fn warble(
    hz: [f64; 2],
    seconds: f64,
    timbre: Timbre,
    decay: f64,
    vibrato: Vibrato,
) -> Recipe {
    let waveform = Waveform::Tone(timbre, vibrato);
    Recipe::Single(Note { length: samples_in(seconds), hz, decay, swell: 0.0, waveform })
}

/// Noise whose cutoff sweeps from one frequency to another.
pub(super) const fn hiss(hz: [f64; 2], seconds: f64, decay: f64) -> Recipe {
    let length = samples_in(seconds);
    Recipe::Single(Note { length, hz, decay, swell: 0.0, waveform: Waveform::Noise })
}

/// A [`hiss`] that takes the share `swell` of its length to build up.
pub(super) const fn whoosh(hz: [f64; 2], seconds: f64, swell: f64) -> Recipe {
    let length = samples_in(seconds);
    Recipe::Single(Note { length, hz, decay: 2.5, swell, waveform: Waveform::Noise })
}

/// Notes such as `C5 - G5`, `step_s` apart, where `-` is a rest. The last rings for `ring_s`.
pub(super) const fn arpeggio(
    names: &'static str,
    step_s: f64,
    ring_s: f64,
    timbre: Timbre,
) -> Recipe {
    Recipe::Arpeggio { names, step_s, ring_s, timbre }
}

impl Recipe {
    /// `start` is in samples.
    pub(super) fn add_to(&self, track: &mut Track, start: usize, gain: f32) {
        match *self {
            Self::Single(note) => track.add(note, start, gain),
            Self::Arpeggio { names, step_s, ring_s, timbre } => {
                let last = names.split(' ').count() - 1;
                let vibrato = Vibrato { depth: 0.006, hz: 6.0 };
                for (at, name) in names.split(' ').enumerate().filter(|&(_, name)| name != "-") {
                    let note = match at == last {
                        true => warble([hz(name); 2], ring_s, timbre, 3.0, vibrato),
                        false => tone(name, step_s * 1.2, timbre, 0.8),
                    };
                    note.add_to(track, start + samples_in(at as f64 * step_s), gain);
                }
            }
            Self::Layers(layers) => {
                for (delay_s, layer_gain, recipe) in layers {
                    recipe.add_to(track, start + samples_in(*delay_s), gain * layer_gain);
                }
            }
            Self::Echo(recipe) => {
                recipe.add_to(track, start, gain);
                recipe.add_to(track, start + samples_in(ECHO_DELAY_S), gain * ECHO_GAIN);
            }
        }
    }
}
