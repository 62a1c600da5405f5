//! The games' sounds and music, which a small synthesiser renders from recipes and scores.

mod burrow;
mod effect;
mod note;
mod party;
mod pitch;
mod random;
mod recipe;
mod score;
#[cfg(test)]
mod tests;
mod track;

use std::iter::once_with;

use effect::Effect;
pub use note::SAMPLE_RATE;
use score::Score;

/// A sound's samples, from -1 to 1 and in one channel, in blocks. Each block is rendered when it is
/// asked for.
pub type SampleBlocks = Box<dyn Iterator<Item = Vec<f32>>>;

/// Every sound and piece of music by name, none of them rendered yet. A program that never calls
/// this links neither the synthesiser nor its scores.
pub fn sounds() -> Vec<(&'static str, SampleBlocks)> {
    let mut sounds = Vec::<(_, SampleBlocks)>::new();
    for effect in effects() {
        sounds.push((effect.name, Box::new(once_with(|| effect.render()))));
    }
    for score in scores() {
        sounds.push((score.name, Box::new(once_with(|| score.blocks()).flatten())));
    }
    sounds
}

fn effects() -> impl Iterator<Item = &'static Effect> {
    party::EFFECTS.iter().chain(burrow::EFFECTS)
}

fn scores() -> impl Iterator<Item = &'static Score> {
    party::SCORES.iter().chain(burrow::SCORES)
}
