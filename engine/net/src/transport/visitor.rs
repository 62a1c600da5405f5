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
    greeting: HandshakeState,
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
            greeting: HandshakeState::default(),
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
        let outlet = self.outlet.clone();
        let reply_path =
            || -> ReplyPath { Box::new(move |reply| answer(outlet.as_deref(), reply.bytes())) };
        if lane == Lane::Udp {
            // The sender of a datagram is not proved, so it is never answered.
            self.forward(lane, message, reply_path).ok();
            return;
        }
        let answered = self.request(message, reply_path);
        if let Some(bytes) = answered.unwrap_or_else(|refusal| Some(self.entrance.refuse(&refusal)))
        {
            answer(self.outlet.as_deref(), &bytes);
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
        if self.is_admitted() {
            return self.forward(Lane::ZeroMq, message, reply_path).map(|()| None);
        }
        check_size(message)?;
        if !self.lobby_budget.spend(self.entrance.now()) {
            return Err(too_fast());
        }
        self.entrance.ask(&mut self.greeting, &self.identity, message, &self.placer, reply_path)
    }

    /// Passes a message on to the room, if a client has been let in on this connection.
    fn forward(
        &self,
        lane: Lane,
        message: &[u8],
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<(), Refusal> {
        let Some(ingress) = &mut *lock(&self.ingress) else { return Ok(()) };
        ingress.forward(ingress.verify(lane, &self.identity, message)?, reply_path)
    }
}

fn answer(outlet: Option<&dyn Outlet>, bytes: &[u8]) {
    if let Some(outlet) = outlet {
        outlet.send(Lane::ZeroMq, bytes);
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
