//! Where saves are kept: their files, their folder, and the thread that reads and writes them.

mod file;
mod folder;
mod ids;
mod store;

pub(crate) use ids::{open_host_id, open_player_secret};
pub(crate) use store::{SaveQueue, SaveStore};
