//! The physics, as a game uses it.

#[cfg(feature = "crates")]
mod movement;
mod parts;
mod terrain;
