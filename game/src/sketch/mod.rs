//! A level as the editor holds it, the edits to it, and its form as a Tiled map.

mod block;
mod desk;
mod edit;
mod fixture;
mod model;
mod order;
mod tmx;

pub use block::{Block, Theme};
pub use desk::EditSession;
pub use edit::Edit;
pub use fixture::{Cell, Fixture, FixtureKind};
pub use model::Sketch;
pub use order::{EditorCall, SharedLevel};
