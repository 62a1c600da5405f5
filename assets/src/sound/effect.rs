//! A sound effect: a recipe that is rendered at a set loudness.

use super::note::SAMPLE_RATE;
use super::recipe::Recipe;
use super::track::Track;

/// The [`loudness`] of most effects.
const USUAL_LOUDNESS: f32 = 0.18;
/// No sample passes this, which is 2 dB below full scale.
pub(super) const HIGHEST_PEAK: f32 = 0.79;

pub(super) struct Effect {
    pub(super) name: &'static str,
    recipe: Recipe,
    loudness: f32,
    is_overdriven: bool,
}

pub(super) const fn effect(name: &'static str, recipe: Recipe) -> Effect {
    Effect { name, recipe, loudness: USUAL_LOUDNESS, is_overdriven: false }
}

impl Effect {
    /// Makes it `share` times as loud as most. Effects that are heard constantly are quieter.
    pub(super) const fn volume(self, share: f32) -> Self {
        Self { loudness: USUAL_LOUDNESS * share, ..self }
    }

    /// Clips it softly. The overtones that this adds let small speakers carry a low thump.
    pub(super) const fn overdriven(self) -> Self {
        Self { is_overdriven: true, ..self }
    }

    pub(super) fn render(&self) -> Vec<f32> {
        let mut track = Track::default();
        self.recipe.add_to(&mut track, 0, 1.0);
        let mut samples = track.render();
        if self.is_overdriven {
            samples.iter_mut().for_each(|sample| *sample = (2.0 * *sample).tanh());
        }
        let gain = (self.loudness / loudness(&samples)).min(HIGHEST_PEAK / peak(&samples));
        samples.iter_mut().for_each(|sample| *sample *= gain);
        samples
    }
}

/// The root mean square of the loudest tenth of a second.
pub(super) fn loudness(samples: &[f32]) -> f32 {
    const WINDOW: usize = SAMPLE_RATE as usize / 10;
    let power = |at: usize| f64::from(samples[at] * samples[at]);
    let (mut energy, mut most) = (0.0, 0.0);
    for at in 0..samples.len() {
        energy += power(at) - at.checked_sub(WINDOW).map_or(0.0, power);
        most = energy.max(most);
    }
    (most / WINDOW as f64).sqrt() as f32
}

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}
