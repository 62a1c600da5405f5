//! How many packets a data channel takes in, and from how many addresses.

use std::net::SocketAddr;

use ledgehop_proto::lobby::{REQUEST_BURST, REQUESTS_PER_S};
use ledgehop_proto::token_bucket::TokenBucket;

use crate::system::now;

/// Each source is a candidate that the channel keeps.
const MOST_SOURCES: usize = 8;

pub(in crate::transport) struct SourceLimit {
    /// The addresses that have sent the channel something that it accepted.
    pub(super) sources: Vec<SocketAddr>,
    budget: TokenBucket,
}

impl Default for SourceLimit {
    fn default() -> Self {
        Self { sources: Vec::new(), budget: TokenBucket::new(2.0 * REQUESTS_PER_S, REQUEST_BURST) }
    }
}

impl SourceLimit {
    /// Calls `receive` unless packets are coming too fast, and gives whether the channel has accepted the
    /// packet. `None` if the channel has had too many sources, and must be closed.
    pub(in crate::transport) fn pass(
        &mut self,
        source: SocketAddr,
        receive: impl FnOnce() -> bool,
    ) -> Option<bool> {
        let is_accepted = self.budget.left(now()) >= 1.0 && receive() && self.budget.spend(now());
        if is_accepted && !self.sources.contains(&source) {
            self.sources.push(source);
        }
        (self.sources.len() <= MOST_SOURCES).then_some(is_accepted)
    }
}
