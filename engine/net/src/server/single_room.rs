//! The room of a server that has only one, as operators and scrapers see it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ledgehop_proto::host::RoomReport;
use ledgehop_proto::wire::join::Info;

use super::control::{RoomSummary, ServerControl};
use crate::room::{Queue, RoomOrder};

/// How long the room has to answer. The metrics endpoint allows a request one second in all.
const PATIENCE: Duration = Duration::from_millis(800);

pub(crate) struct SingleRoom {
    pub(super) queue: Queue,
    is_draining: AtomicBool,
}

impl SingleRoom {
    pub(super) fn new(queue: Queue) -> Self {
        Self { queue, is_draining: AtomicBool::new(false) }
    }

    fn report(&self) -> Option<RoomReport> {
        self.queue.ask_within(PATIENCE, RoomOrder::Report)
    }
}

impl ServerControl for SingleRoom {
    fn rooms(&self) -> Vec<RoomSummary> {
        let report = self.report().unwrap_or_default();
        vec![RoomSummary { code: None, is_public: true, report, queue: self.queue.clone() }]
    }

    fn drain(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
        self.queue.with_host(|host, _| host.drain());
    }

    fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    fn is_drained(&self) -> bool {
        self.queue.ask_within(PATIENCE, RoomOrder::query(|host| host.is_drained())) == Some(true)
    }

    fn check_health(&self) -> Result<(), String> {
        self.report().map(drop).ok_or_else(|| "the simulation does not answer".into())
    }

    fn info(&self) -> Option<Info> {
        self.queue.ask(RoomOrder::Info)
    }
}
