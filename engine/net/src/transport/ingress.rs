//! Takes an admitted client's messages to its room, on whichever thread they arrive.

use std::sync::Arc;

use ledgehop_core::limits::MESSAGE_BYTES;
use ledgehop_core::{ClientId, Digest, Lane, Refusal, RefusalCode, Seconds};
use ledgehop_proto::Identity;
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::lobby::{Checked, Guard, PendingJoin, too_fast};
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::PlainRequest;

use super::reply::{Permits, ReplyPath, Responder};
use crate::limits;
use crate::metrics::Metrics;
use crate::system::Clock;

/// What a room is told of an admitted client.
pub(crate) enum FromClient {
    Packet(Lane, ClientPacket),
    Plain(PlainRequest, Responder),
    Reconnected,
}

/// Queues something for the client's room, with its time of arrival, unless the queue is full.
pub(crate) type Enqueue = Box<dyn Fn(Seconds, FromClient) -> Result<(), Refusal> + Send>;

/// Decrypts, checks and rate-limits what is sent in one admitted client's name, and queues it for
/// the room. It never waits for the room.
///
/// A [`Visitor`](super::Visitor) does all this by itself for a client that stays on its connection.
/// A transport is handed one of these only when it [moves](super::Placement::move_to) a client.
pub struct ClientIngress {
    id: ClientId,
    guard: Guard,
    cipher: Option<Arc<Cipher>>,
    unanswered: Permits,
    enqueue: Enqueue,
    clock: Clock,
    metrics: Arc<Metrics>,
}

/// A message that has been proved to come from an admitted client.
pub struct Verified(Lane, Checked);

impl Verified {
    /// Whether the client's keys sealed it. Otherwise it is a plain request with the client's token.
    pub fn is_sealed(&self) -> bool {
        matches!(self.1, Checked::Sealed(_))
    }
}

pub(super) fn check_size(message: &[u8]) -> Result<(), Refusal> {
    if message.len() <= MESSAGE_BYTES {
        return Ok(());
    }
    Err(RefusalCode::BadRequest.because(format!("a message has at most {MESSAGE_BYTES} bytes")))
}

impl ClientIngress {
    pub(super) fn new(
        id: ClientId,
        join: &PendingJoin,
        enqueue: Enqueue,
        clock: Clock,
        metrics: Arc<Metrics>,
    ) -> Self {
        let (guard, cipher) = (join.guard(), join.cipher());
        Self { id, guard, cipher, unanswered: Permits::default(), enqueue, clock, metrics }
    }

    /// The client's id in its room.
    pub fn id(&self) -> ClientId {
        self.id
    }

    /// The hash of the token that the client's plain requests carry.
    pub fn token(&self) -> Digest {
        self.guard.token()
    }

    /// Decrypts and decodes a message that `from` has sent in the client's name.
    ///
    /// # Errors
    /// If the message is malformed or not the client's. Answer only on the reliable lane, since the
    /// sender of a datagram is not proved.
    pub fn verify(&self, lane: Lane, from: &Identity, message: &[u8]) -> Result<Verified, Refusal> {
        check_size(message)?;
        self.metrics.count_received(message.len());
        Ok(Verified(lane, self.guard.check(lane, from, message)?))
    }

    /// Queues a message for the room. `reply_path` is called only for a plain request. A sealed
    /// packet that cannot be queued is dropped, and the client sends it again if it matters.
    ///
    /// # Errors
    /// What to answer, if a plain request cannot be queued.
    pub fn forward(
        &mut self,
        Verified(lane, checked): Verified,
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<(), Refusal> {
        match checked {
            Checked::Plain(request) => {
                let permit = self.unanswered.take(limits::PLAIN_REQUESTS).ok_or_else(too_fast)?;
                let responder =
                    Responder { path: reply_path(), permit, metrics: self.metrics.clone() };
                self.queue(FromClient::Plain(request, responder))?;
            }
            Checked::Sealed(Some(packet)) => {
                if let Err(refusal) = self.queue(FromClient::Packet(lane, packet)) {
                    self.metrics.count_refusal(&refusal);
                }
            }
            Checked::Sealed(None) => {}
        }
        Ok(())
    }

    /// Tells the room that the client has a new reliable connection, so that whatever was lost on
    /// the old one is sent again at once.
    pub fn note_new_connection(&mut self) {
        // If the queue is full, the room sends it all again a little later.
        self.queue(FromClient::Reconnected).ok();
    }

    /// Takes a datagram from an address that none of the client's connections has. If the client
    /// sealed it, this gives a datagram that asks the client to connect from that address. The
    /// answer is the smaller of the two, so forging the address gains nothing.
    pub fn challenge(&self, datagram: &[u8]) -> Option<Vec<u8>> {
        self.metrics.count_received(datagram.len());
        let cipher =
            self.cipher.as_ref().filter(|cipher| cipher.is_fresh_and_authentic(datagram))?;
        cipher.seal(Lane::Udp, &[]).inspect(|sealed| self.metrics.count_sent(sealed.len()))
    }

    fn queue(&mut self, message: FromClient) -> Result<(), Refusal> {
        let now = (self.clock)();
        self.guard.spend(now)?;
        (self.enqueue)(now, message)
    }
}
