//! Answering a request later and from another thread, with a limit on how many may wait.

use std::sync::Arc;

use ledgehop_core::Refusal;
use ledgehop_proto::wire::plain;

use crate::metrics::Metrics;

/// Counts unfinished work, such as unanswered requests, by the references that permits hold.
#[derive(Default)]
pub(super) struct Permits(Arc<()>);

/// One piece of unfinished work, which is counted until this is dropped.
pub(super) type Permit = Arc<()>;

impl Permits {
    /// `None` if `most` permits are held already.
    pub(super) fn take(&self, most: usize) -> Option<Permit> {
        let permit = self.0.clone();
        let held = Arc::strong_count(&permit) - 1;
        (held <= most).then_some(permit)
    }
}

/// The answer to a request. The request counts toward the server's limits until this is dropped, so
/// a transport that queues replies whole needs no limit of its own on them.
pub struct Reply {
    bytes: Vec<u8>,
    _permit: Permit,
}

impl Reply {
    /// The message to send on the reliable lane.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Sends a [`Reply`] to where its request came from. It may be called on any thread, and must not wait.
pub type ReplyPath = Box<dyn FnOnce(Reply) + Send>;

/// The means to answer one request.
pub(crate) struct Responder {
    pub(super) path: ReplyPath,
    pub(super) permit: Permit,
    pub(super) metrics: Arc<Metrics>,
}

impl Responder {
    pub(crate) fn answer(self, bytes: Vec<u8>) {
        (self.path)(Reply { bytes, _permit: self.permit });
    }

    pub(crate) fn refuse(self, refusal: &Refusal) {
        self.metrics.count_refusal(refusal);
        self.answer(plain::error(refusal));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permits_run_out_at_the_limit_and_come_back_when_dropped() {
        let permits = Permits::default();
        let mut held = Vec::from_iter((0..5).filter_map(|_| permits.take(3)));
        assert_eq!(held.len(), 3);
        held.pop();
        assert!(permits.take(3).is_some());
    }
}
