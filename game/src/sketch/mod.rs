//! A level as the editor holds it, the edits to it, and its form as a Tiled map.

mod block;
mod desk;
mod edit;
mod fixture;
mod layout;
mod order;
mod reading;
mod tiling;
mod tmx;

pub use block::{Block, Theme};
pub use desk::Desk;
pub use edit::Edit;
pub use fixture::{Cell, Fixture, FixtureKind};
pub use layout::Sketch;
pub use order::{Order, Workshop};
