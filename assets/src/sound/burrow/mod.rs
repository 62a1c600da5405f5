//! Burrow's sounds and music.

mod effects;
mod music;

pub(super) use effects::EFFECTS;
pub(super) use music::SCORES;
