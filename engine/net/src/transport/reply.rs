//! Answering a request later and from another thread, with a limit on how many may wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ledgehop_core::Refusal;
use ledgehop_proto::wire::plain;

use crate::metrics::Metrics;

/// Counts unfinished work, such as unanswered requests. Clones share the count.
#[derive(Clone, Default)]
pub(super) struct Permits(Arc<AtomicUsize>);

/// One piece of unfinished work, which is counted until this is dropped.
pub(super) struct Permit(Permits);

impl Permits {
    /// `None` if `most` permits are held already.
    pub(super) fn take(&self, most: usize) -> Option<Permit> {
        let held = self.0.fetch_add(1, Ordering::Relaxed);
        // A permit that is refused gives its count back as it is dropped.
        let permit = Permit(self.clone());
        (held < most).then_some(permit)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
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
    path: ReplyPath,
    permit: Permit,
}

impl Responder {
    pub(super) fn new(path: ReplyPath, permit: Permit) -> Self {
        Self { path, permit }
    }

    pub(crate) fn answer(self, bytes: Vec<u8>) {
        (self.path)(Reply { bytes, _permit: self.permit });
    }

    pub(crate) fn refuse(self, refusal: &Refusal, metrics: &Metrics) {
        metrics.count_refusal(refusal);
        self.answer(plain::error(refusal));
    }
}
