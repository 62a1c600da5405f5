//! One connection to a server, from its handshake on.

use std::sync::{Arc, Mutex};

use ledgehop_core::{Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{ClientPort, HandshakeState, REQUEST_BURST, REQUESTS_PER_S, too_fast};
use ledgehop_proto::token_bucket::TokenBucket;

use super::ends::Outlet;
use super::entrance::Entrance;
use super::ingress::{ClientIngress, check_size};
use super::placement::{Placement, Placer};
use super::reply::ReplyPath;
use crate::system::lock;

/// Set by the room when it lets a client in on the connection that the client came by.
type IngressSlot = Arc<Mutex<Option<ClientIngress>>>;

/// Someone who has connected to a server. Give it all that they send, from any thread: it decrypts
/// and checks on that thread, and never waits for the room. Drop it when the connection closes.
pub struct Visitor {
    entrance: Entrance,
    identity: Identity,
    handshake: HandshakeState,
    lobby_budget: TokenBucket,
    placer: Placer,
    ingress: IngressSlot,
    /// A visitor that is redirected has none: each of its requests brings a reply path.
    outlet: Option<Arc<dyn Outlet>>,
}

impl Visitor {
    /// A new connection at `entrance` from `identity`, which is answered through `outlet`. It serves
    /// for both the handshake and the game. Give its messages to [`Visitor::receive`].
    pub fn new(entrance: &Entrance, identity: Identity, outlet: impl Outlet + 'static) -> Self {
        let outlet: Arc<dyn Outlet> = Arc::new(outlet);
        let ingress = IngressSlot::default();
        let placer = keep_on_connection(ingress.clone(), outlet.clone());
        Self { ingress, outlet: Some(outlet), ..Self::redirected(entrance, identity, placer) }
    }

    /// A new connection that serves for the handshake alone. `placer` moves each client that joins
    /// by it to a port. Give its messages to [`Visitor::request`].
    pub fn redirected(entrance: &Entrance, identity: Identity, placer: Placer) -> Self {
        Self {
            entrance: entrance.clone(),
            identity,
            handshake: HandshakeState::default(),
            lobby_budget: TokenBucket::new(REQUESTS_PER_S, REQUEST_BURST),
            placer,
            ingress: IngressSlot::default(),
            outlet: None,
        }
    }

    /// Whether the room has let a client in on this connection.
    pub fn is_admitted(&self) -> bool {
        lock(&self.ingress).is_some()
    }

    /// Takes one whole message, and sends any answer through the outlet given to [`Visitor::new`].
    pub fn receive(&mut self, lane: Lane, message: &[u8]) {
        let Some(outlet) = self.outlet.clone() else { return };
        let reply_path = || -> ReplyPath {
            let outlet = outlet.clone();
            Box::new(move |reply| outlet.send(Lane::ZeroMq, reply.bytes()))
        };
        match self.take(lane, message, reply_path) {
            Ok(None) => {}
            Ok(Some(answer)) => outlet.send(Lane::ZeroMq, &answer),
            // The sender of a datagram is not proved, so it is never answered.
            Err(_) if lane == Lane::Udp => {}
            Err(refusal) => outlet.send(Lane::ZeroMq, &self.entrance.refuse(&refusal)),
        }
    }

    /// Takes one whole message from the reliable lane, on a transport where each answer has to go
    /// back the way that its request came. This gives the answer if there is one at once. If the
    /// answer has to wait for the room, this calls `reply_path`.
    ///
    /// # Errors
    /// If the message is refused. Answer it with [`Entrance::refuse`].
    pub fn request(
        &mut self,
        message: &[u8],
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        self.take(Lane::ZeroMq, message, reply_path)
    }

    /// Gives a message to the room if a client has been let in on this connection, or else to the lobby.
    fn take(
        &mut self,
        lane: Lane,
        message: &[u8],
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        if let Some(ingress) = &mut *lock(&self.ingress) {
            let verified = ingress.verify(lane, &self.identity, message)?;
            return ingress.forward(verified, reply_path).map(|()| None);
        }
        if lane == Lane::Udp {
            return Ok(None);
        }
        check_size(message)?;
        if !self.lobby_budget.spend(self.entrance.now()) {
            return Err(too_fast());
        }
        self.entrance.ask(&mut self.handshake, &self.identity, message, &self.placer, reply_path)
    }
}

fn keep_on_connection(slot: IngressSlot, outlet: Arc<dyn Outlet>) -> Placer {
    Arc::new(move |placement: Placement| {
        if lock(&slot).is_some() {
            let why = "this connection has joined already";
            return placement.refuse(RefusalCode::BadRequest.because(why));
        }
        let (slot, outlet) = (slot.clone(), outlet.clone());
        let start = move |ingress| {
            *lock(&slot) = Some(ingress);
            Ok(outlet)
        };
        placement.accept(ClientPort::SameConnection, Box::new(start));
    })
}
