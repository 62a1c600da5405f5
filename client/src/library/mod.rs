//! The levels that a player has made, as Tiled maps.

mod autosave;
mod index;
mod store;
mod transfer;

pub(crate) use autosave::Autosave;
pub(crate) use store::{Library, SavedLevel};
pub(crate) use transfer::{download, import};

/// The page of the menus that lists the levels.
pub(crate) const MY_LEVELS: ledgehop_gfx::Screen = ledgehop_gfx::Screen::Own("My levels");
