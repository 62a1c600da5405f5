//! Running one room.

mod clients;
pub(crate) mod driver;
pub(crate) mod level_cache;
pub(crate) mod recorder;
pub(crate) mod recording;
pub(crate) mod watcher;
