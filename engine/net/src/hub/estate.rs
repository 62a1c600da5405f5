//! What a server's rooms share.

use std::sync::{Arc, Mutex};

use ledgehop_proto::rooms::Directory;

use super::pool::JobId;
use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::queue::Queue;
use crate::server::archive::Archive;
use crate::server::shelf::Shelf;

/// The way to a room.
pub(super) struct Handle {
    pub(super) queue: Queue,
    pub(super) job: JobId,
}

pub(super) struct Estate {
    /// Whoever is sent to a room is queued while this is locked, so a room that has taken itself
    /// off the list has everyone whom it must turn away.
    pub(super) directory: Mutex<Directory<Handle>>,
    pub(super) settings: ServerSettings,
    pub(super) shelf: Arc<Shelf>,
    pub(super) archive: Mutex<Option<Archive>>,
    pub(super) metrics: Arc<Metrics>,
}
