//! A request to join that has passed the lobby, and waits for a room's decision.

use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::lobby::PendingJoin;
use ledgehop_proto::wire::handshake::Exposure;
use ledgehop_proto::wire::join::Welcome;

use super::egress::ClientEgress;
use super::ingress::{ClientIngress, Enqueue};
use super::placement::{Place, Placement, Placer};
use super::reply::Responder;
use crate::system::Clock;

/// What a room needs of the transport that a request came by, in order to let its sender in.
pub(crate) struct JoinRoute {
    /// The transport's name in the metrics.
    pub(crate) transport: &'static str,
    pub(super) placer: Placer,
    pub(super) clock: Clock,
}

pub(crate) struct Applicant {
    pub(crate) join: Box<PendingJoin>,
    pub(crate) responder: Responder,
    pub(crate) route: JoinRoute,
}

impl Applicant {
    /// Asks the transport where this client will play. `done` may be called at once, or later on
    /// another thread.
    pub(crate) fn find_place(&self, done: impl FnOnce(Result<Place, Refusal>) + Send + 'static) {
        let uses_datagrams = self.join.cipher().is_some();
        (self.route.placer)(Placement::new(uses_datagrams, Box::new(done)));
    }

    /// Connects a client that has been given a seat, and sends its welcome. If the transport cannot
    /// start, the client is refused, and its seat lapses like that of any client that never connects.
    pub(crate) fn admit(
        self,
        welcome: Welcome,
        Place { client_port, start }: Place,
        exposure: Exposure,
        enqueue: Enqueue,
    ) -> Option<ClientEgress> {
        let join = &self.join;
        let (clock, metrics) = (self.route.clock.clone(), self.responder.metrics.clone());
        match start(ClientIngress::new(welcome.client, join, enqueue, clock, metrics.clone())) {
            Ok(outlet) => {
                self.responder.answer(join.welcome(welcome, client_port, exposure));
                Some(ClientEgress::new(outlet, join.cipher(), metrics))
            }
            Err(error) => {
                self.refuse(&RefusalCode::Full.because(error.to_string()));
                None
            }
        }
    }

    pub(crate) fn refuse(self, refusal: &Refusal) {
        self.responder.metrics.count_refusal(refusal);
        self.responder.answer(self.join.refuse(refusal));
    }
}
