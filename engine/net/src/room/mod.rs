//! Running one room: a [`RoomDriver`], the queue that feeds it, and its levels and recordings.

mod clients;
mod driver;
mod level_cache;
mod level_loader;
mod orders;
mod queue;
mod recorder;
mod replay_folder;
mod reporter;
mod watcher;

pub use driver::RoomDriver;
pub(crate) use driver::host_start;
pub(crate) use level_cache::LevelCache;
pub(crate) use level_loader::LevelLoader;
pub(crate) use orders::RoomOrder;
pub(crate) use queue::{Inbound, Queue, QueueReceiver};
pub(crate) use recorder::Recorder;
pub(crate) use reporter::RoomReporter;
pub(crate) use watcher::Watcher;
