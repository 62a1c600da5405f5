//! Takes what a room sends to one admitted client.

use std::collections::BTreeMap;
use std::sync::Arc;

use ledgehop_core::{Lane, RefusalCode};
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::wire::plain;

use super::ends::Outlet;
use super::reply::Responder;
use crate::metrics::Metrics;

/// Seals a client's packets, and matches replies to its plain requests. Dropping it closes the
/// client's outlet.
pub(crate) struct ClientEgress {
    outlet: Arc<dyn Outlet>,
    /// A plain client has no cipher.
    cipher: Option<Arc<Cipher>>,
    /// The plain requests that the room has yet to answer, by ticket.
    unanswered: BTreeMap<u64, Responder>,
    last_ticket: u64,
    metrics: Arc<Metrics>,
}

impl ClientEgress {
    pub(super) fn new(
        outlet: Arc<dyn Outlet>,
        cipher: Option<Arc<Cipher>>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self { outlet, cipher, unanswered: BTreeMap::new(), last_ticket: 0, metrics }
    }

    pub(crate) fn send(&self, lane: Lane, packet: &[u8]) {
        if let Some(sealed) = self.cipher.as_ref().and_then(|cipher| cipher.seal(lane, packet)) {
            self.metrics.count_sent(sealed.len());
            self.outlet.send(lane, &sealed);
        }
    }

    /// Keeps a plain request's responder, and gives the ticket for [`ClientEgress::reply`].
    pub(crate) fn await_reply(&mut self, responder: Responder) -> u64 {
        self.last_ticket += 1;
        self.unanswered.insert(self.last_ticket, responder);
        self.last_ticket
    }

    pub(crate) fn reply(&mut self, ticket: u64, bytes: Vec<u8>) {
        if let Some(responder) = self.unanswered.remove(&ticket) {
            self.metrics.count_sent(bytes.len());
            responder.answer(bytes);
        }
    }
}

impl Drop for ClientEgress {
    fn drop(&mut self) {
        std::mem::take(&mut self.unanswered).into_values().for_each(answer_closed);
        self.outlet.close();
    }
}

/// Answers a plain request from a client whose outlet has closed.
pub(crate) fn answer_closed(responder: Responder) {
    responder
        .answer(plain::error(&RefusalCode::BadToken.because("this port has closed; join again")));
}
