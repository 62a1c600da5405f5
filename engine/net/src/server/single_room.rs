//! The room of a server that has only one, as operators and scrapers see it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ledgehop_proto::host::Census;
use ledgehop_proto::wire::join::Info;

use super::listeners::Observed;
use crate::metrics::Metrics;
use crate::queue::{Order, Queue};
use crate::server::control::{Lodging, Venue};

/// A scraper waits for a second in all.
const PATIENCE: Duration = Duration::from_millis(800);

pub(crate) struct LoneRoom {
    pub(super) queue: Queue,
    metrics: Arc<Metrics>,
    is_draining: AtomicBool,
}

impl LoneRoom {
    pub(super) fn new(queue: Queue, metrics: Arc<Metrics>) -> Self {
        Self { queue, metrics, is_draining: AtomicBool::new(false) }
    }

    fn census(&self) -> Option<Census> {
        self.queue.ask_within(PATIENCE, Order::Census)
    }
}

impl Venue for LoneRoom {
    fn rooms(&self) -> Vec<Lodging> {
        let census = self.census().unwrap_or_default();
        vec![Lodging { code: None, is_public: true, census, queue: self.queue.clone() }]
    }

    fn drain(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
        self.queue.order(Order::Drain);
    }

    fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    fn is_drained(&self) -> bool {
        self.queue.ask_within(PATIENCE, Order::IsDrained) == Some(true)
    }

    fn check_health(&self) -> Result<(), String> {
        self.census().map(drop).ok_or_else(|| "the simulation does not answer".into())
    }
}

impl Observed for LoneRoom {
    fn info(&self) -> Option<Info> {
        self.queue.ask(Order::Info)
    }

    fn metrics(&self) -> String {
        let census = self.census().unwrap_or_default();
        self.metrics.render(&[(true, census)], self.is_draining())
    }
}
