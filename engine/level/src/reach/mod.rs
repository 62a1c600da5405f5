//! What a player can reach, and so whether a level can be played.

mod analysis;
mod ground;
mod walk;

pub(crate) use analysis::{Explorer, MIN_GROUND, PLAYER_SCALES, Rating, rate};
pub(crate) use walk::Jump;
