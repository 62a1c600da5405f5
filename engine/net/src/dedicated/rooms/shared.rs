//! What a server's rooms share.

use std::sync::{Arc, Mutex};

use crossbeam::channel::Receiver;
use ledgehop_core::Refusal;
use ledgehop_proto::rooms::Directory;
use ledgehop_proto::wire::plain;

use super::pool::JobId;
use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::queue::{Inbound, Queue};
use crate::room::level_cache::Shelf;
use crate::room::recorder::Archive;

/// The way to a room.
pub(super) struct Handle {
    pub(super) queue: Queue,
    /// For whoever must answer for a room that hangs.
    pub(super) inbox: Receiver<Inbound>,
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

impl Estate {
    /// Answers those who wait at a room that has ended.
    pub(super) fn turn_away(&self, inbox: &Receiver<Inbound>, reason: &Refusal) {
        for inbound in inbox.try_iter() {
            match inbound {
                Inbound::Join(applicant) => applicant.refuse(reason, &self.metrics),
                Inbound::Maker(caller, turn) => caller.answer(plain::error(reason), turn),
                _ => {}
            }
        }
    }
}
