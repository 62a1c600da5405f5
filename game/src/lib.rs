//! The rules of Ledgehop's two games. They know nothing of windows or sockets.
//!
//! The items here serve Ledgehop's own executables. To make a game, depend on the engine's crates.

#[doc(hidden)]
#[allow(missing_docs, reason = "shared with the views, and not part of the public interface")]
pub mod asteroids;
#[doc(hidden)]
#[allow(missing_docs, reason = "shared with the views, and not part of the public interface")]
pub mod platformer;

pub use asteroids::Asteroids;
pub use platformer::Platformer;
