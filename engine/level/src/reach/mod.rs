//! What a player can reach, and so whether a level can be played.

mod analysis;
mod flood;
mod grid;

pub(crate) use analysis::{Explorer, MIN_GROUND, PLAYER_SCALES, Rating, rate};
pub(crate) use flood::JUMP_HEIGHT;
