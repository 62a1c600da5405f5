//! Platformer physics in whole numbers: a tile map, characters, platforms, rigid bodies and navigation.
//!
//! Lengths are in 1/256 tile, speeds are per tick, and y points down. Nothing here keeps hidden
//! state, so a game's state remains the whole truth.

mod cast;
mod character;
mod controller;
#[cfg(feature = "crates")]
mod crates;
mod debug_shapes;
mod edge;
mod geometry;
mod kinematic;
mod mover;
pub mod navigation;
#[cfg(feature = "crates")]
mod rigid;
mod spatial;
mod surroundings;
mod terrain;
mod track;
mod trigger;
mod tuning;

pub use cast::Hit;
pub use character::{Character, Controls, Footing, Moves};
pub use controller::Controller;
#[cfg(feature = "crates")]
pub use crates::{Crate, step_crates};
pub use geometry::{Rect, TILE, Vec2, units_per_tick};
pub use kinematic::{Collisions, KinematicBox};
pub use mover::{Mover, MoverKind};
#[cfg(feature = "crates")]
pub use rigid::{
    Anchor, Chain, Joint, JointId, MAX_JOINTS, MAX_RIGID_BODIES, RigidBody, RigidError, RigidId,
    RigidShape, RigidStep, RigidWorld,
};
pub use spatial::SpatialIndex;
pub use terrain::{MAX_CHANGING_CELLS, Surface, Terrain, TileId, TileKind, Tileset, TooLarge};
pub use track::Track;
pub use trigger::{TriggerEvent, Triggers};
pub use tuning::Tuning;
