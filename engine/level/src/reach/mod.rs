//! What a player can get to, and so whether something is a level.

mod field;
mod verdict;
mod walk;

pub(crate) use field::Work;
pub(crate) use verdict::{GROWTHS, LEAST_GROUND, Tour, Verdict};
pub(crate) use walk::RISE;
