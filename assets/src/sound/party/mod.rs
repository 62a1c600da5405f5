//! The sounds and music of the party game and Asteroids.

mod effects;
mod music;

pub(super) use effects::EFFECTS;
pub(super) use music::SCORES;
