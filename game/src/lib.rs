//! The rules of Ledgehop's two games. They know nothing of windows or sockets.
//!
//! The modules [`asteroids`], [`platformer`] and [`sketch`] serve Ledgehop's own views and editor.
//! They are outside the compatibility promise, and may change in any release. To make a game, depend
//! on the engine's crates.

pub mod asteroids;
mod plain;
pub mod platformer;
pub mod sketch;

pub use asteroids::Asteroids;
pub use platformer::Platformer;
