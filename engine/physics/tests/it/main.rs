//! The physics, as a game uses it.

mod caves;
#[cfg(feature = "crates")]
mod joints;
#[cfg(feature = "crates")]
mod movement;
mod navigation;
mod overlaps;
mod parts;
#[cfg(feature = "crates")]
mod rigid;
#[cfg(feature = "crates")]
mod scene;
mod sliding;
#[cfg(feature = "crates")]
mod surfaces;
mod terrain;
