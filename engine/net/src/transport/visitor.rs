//! A connection that serves for both the handshake and the game.

use std::io;
use std::sync::{Arc, Mutex};

use ledgehop_core::limits::MESSAGE_BYTES;
use ledgehop_core::{Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::budget::Budget;
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::lobby::{Berth, Checked, Greeting, REQUEST_BURST, REQUESTS_PER_S, too_fast};

use super::ends::Outlet;
use super::entrance::Entrance;
use super::ingress::Attendant;
use crate::queue::{
    Applicant, Caller, ClientLanes, FromClient, IdleLanes, Opened, Pass, Queue, Turn,
};
use crate::system::{lock, now};

/// What the transport's thread and the simulation's both hold of a connection.
struct Visit {
    entrance: Entrance,
    outlet: Box<dyn Outlet>,
    transport: &'static str,
    /// Set once the client is in.
    attendant: Mutex<Option<Attendant>>,
}

/// Someone who has connected to a server. Give it all that they send, from any thread: it decrypts
/// and checks on that thread, and never waits for the simulation. Drop it when the connection
/// closes.
pub struct Visitor {
    visit: Arc<Visit>,
    identity: Identity,
    greeting: Greeting,
    lobby_budget: Budget,
}

impl Visitor {
    /// A new connection at `entrance` from `identity`, which is answered through `outlet`.
    pub fn new(entrance: &Entrance, identity: Identity, outlet: impl Outlet + 'static) -> Self {
        Self::on("other", entrance, identity, Box::new(outlet))
    }

    pub(super) fn on(
        transport: &'static str,
        entrance: &Entrance,
        identity: Identity,
        outlet: Box<dyn Outlet>,
    ) -> Self {
        let visit =
            Visit { entrance: entrance.clone(), outlet, transport, attendant: Mutex::new(None) };
        Self {
            visit: Arc::new(visit),
            identity,
            greeting: Greeting::default(),
            lobby_budget: Budget::new(REQUESTS_PER_S, REQUEST_BURST),
        }
    }

    /// Whether the room has let them in.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn is_admitted(&self) -> bool {
        lock(&self.visit.attendant).is_some()
    }

    /// Takes one whole message.
    pub fn receive(&mut self, lane: Lane, message: &[u8]) {
        let reply = match self.serve(lane, message) {
            Ok(reply) => reply,
            // A datagram's sender is not proved, so it is never answered.
            Err(_) if lane == Lane::Udp => None,
            Err(refusal) => Some(self.visit.entrance.refuse(&refusal)),
        };
        if let Some(reply) = reply {
            self.visit.outlet.send(Lane::ZeroMq, &reply);
        }
    }

    fn serve(&mut self, lane: Lane, message: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
        if message.len() > MESSAGE_BYTES {
            let why = format!("a message has at most {MESSAGE_BYTES} bytes");
            return Err(RefusalCode::BadRequest.because(why));
        }
        if let Some(attendant) = &mut *lock(&self.visit.attendant) {
            match attendant.check(lane, &self.identity, message)? {
                Checked::Sealed(packet) => attendant.forward_packet(lane, packet),
                Checked::Plain(request) => attendant.forward(FromClient::Plain(0, request))?,
            }
            return Ok(None);
        }
        if lane == Lane::Udp {
            return Ok(None);
        }
        if !self.lobby_budget.spend(now()) {
            return Err(too_fast());
        }
        let visit = &self.visit;
        visit.entrance.ask(&mut self.greeting, &self.identity, message, || visit.clone())
    }
}

impl Caller for Visit {
    fn answer(&self, reply: Vec<u8>, _turn: Turn) {
        self.outlet.send(Lane::ZeroMq, &reply);
    }

    fn open_lanes(self: Arc<Self>, applicant: Box<Applicant>, _: &Queue) -> Option<Opened> {
        if lock(&self.attendant).is_some() {
            let refusal = RefusalCode::BadRequest.because("this connection has joined already");
            return Some(Opened { applicant, lanes: Err(refusal) });
        }
        let lanes = SameConnection { visit: self, cipher: applicant.application.cipher() };
        Some(Opened { applicant, lanes: Ok(Box::new(lanes)) })
    }
}

struct SameConnection {
    visit: Arc<Visit>,
    cipher: Option<Arc<Cipher>>,
}

impl IdleLanes for SameConnection {
    fn berth(&self) -> Berth {
        Berth::SameConnection
    }

    fn transport(&self) -> &'static str {
        self.visit.transport
    }

    fn start(self: Box<Self>, pass: Pass) -> io::Result<Box<dyn ClientLanes>> {
        let attendant = Attendant::new(pass, self.visit.entrance.clone());
        *lock(&self.visit.attendant) = Some(attendant);
        Ok(Box::new(Admitted(*self)))
    }
}

struct Admitted(SameConnection);

impl Admitted {
    fn send_bytes(&self, lane: Lane, bytes: &[u8]) {
        self.0.visit.entrance.metrics().count_sent(bytes.len());
        self.0.visit.outlet.send(lane, bytes);
    }
}

impl ClientLanes for Admitted {
    fn send(&self, lane: Lane, packet: Vec<u8>) {
        if let Some(sealed) = self.0.cipher.as_ref().and_then(|cipher| cipher.seal(lane, &packet)) {
            self.send_bytes(lane, &sealed);
        }
    }

    fn reply(&self, _ticket: u64, reply: Vec<u8>) {
        self.send_bytes(Lane::ZeroMq, &reply);
    }
}

impl Drop for Admitted {
    fn drop(&mut self) {
        self.0.visit.outlet.close();
    }
}
