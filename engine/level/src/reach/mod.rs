//! What a player can get to, and so whether something is a level.

mod analysis;
mod flood;
mod grid;

pub(crate) use analysis::{MIN_GROUND, PLAYER_SCALES, Playability, Reachability};
pub(crate) use flood::JUMP_HEIGHT;
pub(crate) use grid::WorkBudget;
