//! What a server's rooms share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use ledgehop_core::Refusal;
use ledgehop_proto::SavedMatch;
use ledgehop_proto::rooms::{Code, Directory};

use super::pool::JobId;
use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::room::{LevelCache, Queue, QueueReceiver, Recorder};
use crate::saves::SaveStore;
use crate::server::RestartFile;

/// Why a room ends.
#[derive(Clone)]
pub(super) struct Ending {
    /// One word, for the log and the metrics.
    pub(super) label: &'static str,
    /// What the room's clients are told.
    pub(super) reason: Refusal,
}

/// The way to a room, from any thread.
#[derive(Clone)]
pub(super) struct RoomHandle {
    pub(super) queue: Queue,
    /// With this, another thread can answer those who wait at a room that hangs.
    pub(super) inbox: QueueReceiver,
    /// Once this is set, the room's next turn is its last.
    pub(super) ending: Arc<OnceLock<Ending>>,
    pub(super) job: JobId,
}

pub(super) struct SharedRoomState {
    /// An applicant is queued for a room while this is locked. So once a room has taken itself off
    /// the list, or the directory has stopped, its queue holds everyone whom it must turn away.
    pub(super) directory: Mutex<Directory<RoomHandle>>,
    pub(super) settings: ServerSettings,
    pub(super) levels: Arc<LevelCache>,
    pub(super) recorder: Mutex<Option<Recorder>>,
    pub(super) saves: Mutex<Option<SaveStore>>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) restart_file: Option<RestartFile>,
    /// The matches of the rooms that have stopped with the server.
    pub(super) stopped_matches: Mutex<BTreeMap<Code, SavedMatch>>,
}
