//! The levels that a player has made, as Tiled maps.

mod platform;
mod saver;
mod store;

pub(crate) use platform::download;
pub(crate) use saver::Saver;
pub(crate) use store::{Library, Saved};
