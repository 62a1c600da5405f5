//! The events of a line that is served elsewhere, on their way to the client.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use ledgehop_platform::IS_BROWSER;
use ledgehop_proto::LineEvent;

use crate::system::{now, sleep, until};

/// Events that may wait for the program. The server sends again what matters.
const WAITING_EVENTS: usize = 1024;

pub(super) struct EventQueue {
    events: Receiver<LineEvent>,
    /// An event that a wait has taken.
    next: Option<LineEvent>,
}

impl EventQueue {
    pub(super) fn new() -> (Sender<LineEvent>, Self) {
        let (sender, events) = crossbeam_channel::bounded(WAITING_EVENTS);
        (sender, Self { events, next: None })
    }

    pub(super) fn poll(&mut self) -> Option<LineEvent> {
        self.next.take().or_else(|| self.events.try_recv().ok())
    }

    pub(super) fn wait(&mut self, timeout: Duration) {
        if IS_BROWSER || self.next.is_some() {
            return;
        }
        let deadline = now() + timeout.as_secs_f64();
        self.next = self.events.recv_timeout(timeout).ok();
        // A line whose sender has gone would otherwise not wait at all.
        if self.next.is_none() {
            sleep(until(deadline));
        }
    }

    /// Waits until the sender has gone, for `timeout` at most.
    pub(super) fn wait_for_end(&self, timeout: Duration) {
        let deadline = now() + timeout.as_secs_f64();
        while self.events.recv_timeout(until(deadline)).is_ok() && now() < deadline {}
    }
}
