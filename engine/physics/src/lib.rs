//! Platformer physics in whole numbers: terrain, a character controller, platforms and crates.
//!
//! Lengths are in 1/256 tile, speeds are per tick, and y points down. Nothing here keeps hidden
//! state, so a game's state remains the whole truth.

mod cast;
mod character;
mod controller;
#[cfg(feature = "crates")]
mod crates;
mod edge;
mod geometry;
pub mod navigation;
mod surroundings;
mod terrain;
mod track;
mod tuning;

pub use cast::Hit;
pub use character::{Character, Controls, Footing, Moves};
pub use controller::Controller;
#[cfg(feature = "crates")]
pub use crates::{Crate, step_crates};
pub use geometry::{Rect, TILE, Vec2};
pub use surroundings::{Mover, MoverKind};
pub use terrain::{MAX_CHANGING_CELLS, Surface, Terrain, TileId, TileKind, Tileset, TooLarge};
pub use track::Track;
pub use tuning::Tuning;
