//! The physics, as a game uses it.

mod caves;
#[cfg(feature = "crates")]
mod movement;
mod navigation;
mod parts;
mod terrain;
