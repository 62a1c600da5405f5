//! In a browser, or without the feature `metrics`, nothing is counted and no endpoint can start.

use std::io;
use std::net::SocketAddr;

use ledgehop_core::{Refusal, Seconds};
use ledgehop_proto::host::RoomReport;

pub(crate) struct Metrics;

impl Metrics {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn count_ticks(&self, _: u64, _: Seconds) {}

    pub(crate) fn count_overload(&self) {}

    pub(crate) fn count_sent(&self, _: usize) {}

    pub(crate) fn count_received(&self, _: usize) {}

    pub(crate) fn count_refusal(&self, refusal: &Refusal) {
        tracing::debug!(code = refusal.code, "refused: {refusal}");
    }

    pub(crate) fn count_room_made(&self) {}

    pub(crate) fn count_room_ended(&self, _: &'static str) {}

    pub(crate) fn render(&self, _: &[(bool, RoomReport)], _: bool) -> String {
        String::new()
    }
}

pub(crate) struct Endpoint {
    pub(crate) address: SocketAddr,
}

impl Endpoint {
    pub(crate) fn start(_: SocketAddr, _: impl Fn(&str) -> (u16, String)) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
