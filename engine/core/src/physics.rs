//! Platformer physics in whole numbers: a tile map, characters, platforms, rigid bodies and navigation.
//!
//! Lengths are in 1/256 tile, speeds are per tick, and y points down. Nothing here keeps hidden
//! state, so a game's state remains the whole truth.

pub use ledgehop_physics::*;
