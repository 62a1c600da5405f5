//! Turns any serde state into a small delta, so that a game maker writes no codec.
//!
//! A state becomes a [`Tree`] of integers. A tree is coded against one that the reader already
//! has, and against an older one that shows how each number was moving. Inputs and frames
//! have codes of their own, on the same range coder.

mod baselines;
mod de;
mod decisions;
mod delta;
mod inputs;
mod keys;
mod kinds;
mod probe;
mod range;
mod ser;
mod shared;
mod steps;
mod tree;
mod value;

pub use baselines::Baselines;
pub use de::{from_marked_tree, from_tree};
pub use delta::{decode, decode_marked, encode, encode_marked};
pub use inputs::{Timed, decode_timed, encode_timed};
pub(crate) use probe::asks_the_data;
pub use ser::{state_to_tree, to_marked_tree, to_tree};
pub use shared::Shared;
pub(crate) use shared::append_for_checksum;
pub use steps::{MOST_STEPS, Step, decode_steps, encode_steps};
pub use tree::{CodecError, Tree};
pub use value::Value;

#[cfg(test)]
mod tests;
