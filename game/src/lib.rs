//! The rules of Ledgehop's three games. They know nothing of windows or sockets.
//!
//! The modules [`asteroids`], [`burrow`], [`platformer`] and [`sketch`] serve Ledgehop's own views and editor.
//! They are outside the compatibility promise, and may change in any release. To make a game, depend
//! on the engine's crates.

mod arrow_keys;
pub mod asteroids;
pub mod burrow;
mod plain;
pub mod platformer;
pub mod sketch;

pub use asteroids::Asteroids;
pub use burrow::Burrow;
pub use platformer::Platformer;
