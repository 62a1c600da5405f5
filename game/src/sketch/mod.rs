//! A level as the editor holds it, the edits to it, and its form as a Tiled map.

mod block;
mod edit;
mod edit_session;
mod fixture;
mod generate;
mod model;
mod shared_level;
mod tmx;

pub use block::{Block, Theme};
pub use edit::Edit;
pub use edit_session::EditSession;
pub use fixture::{Cell, Fixture, FixtureKind};
pub(crate) use generate::generated;
pub use model::Sketch;
pub use shared_level::{EditorCall, SharedLevel};
