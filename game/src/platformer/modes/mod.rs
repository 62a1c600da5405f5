//! Matches: the rounds that every mode shares, and where the modes differ.

mod brawl;
mod building;
mod coop;
mod ghosts;
mod idleness;
mod party;
mod race;
mod rounds;
mod scoring;
pub(super) mod tag;
mod traps;

pub use brawl::SUDDEN_DEATH_TICKS;
pub use coop::LIVES;
pub use traps::TrapsVerdict;
