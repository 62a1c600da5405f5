//! One attempt to get through a lobby.

use std::net::SocketAddr;

use ledgehop_core::internal::{Fields, decode, encode};
use ledgehop_core::{Lane, Refusal, Seconds};

use crate::gate::{ConnectionId, Gate, GateEvent};
use crate::handshake::{self, Admission, Knock, Verdict};
use crate::secure::{Cipher, Exchange, Knocking};
use crate::wait::now;

/// A lobby that has gone quiet in mid-handshake is dialled afresh after this long.
const PATIENCE_S: Seconds = 4.0;
const SPENT_S: Seconds = 0.5;

enum Step {
    Connecting,
    Greeted(Exchange),
    Knocked(Knocking),
    /// The lobby hung up on a knock. Each knock lets a false one test a password, so the next waits.
    Spent,
}

pub(super) struct Dial {
    pub(super) address: SocketAddr,
    pub(super) gate: Gate,
    step: Step,
    since: Seconds,
}

impl Dial {
    pub(super) fn new(context: &zmq::Context, address: SocketAddr) -> Option<Self> {
        Some(Self {
            address,
            gate: Gate::connect(context, address).ok()?,
            step: Step::Connecting,
            since: now(),
        })
    }

    /// Whether the server may already have moved this client to a new port.
    pub(super) fn is_committed(&self) -> bool {
        matches!(self.step, Step::Knocked(_))
    }

    pub(super) fn is_stale(&self) -> bool {
        now() - self.since > PATIENCE_S
    }

    /// Goes on as far as it can without waiting, and gives the result once there is one.
    pub(super) fn advance(
        &mut self,
        password: &str,
        knock: impl Fn() -> Knock,
    ) -> Option<Result<(Admission, Cipher), Refusal>> {
        for event in self.gate.read() {
            match event {
                _ if matches!(self.step, Step::Spent) => {}
                GateEvent::Opened(connection) => {
                    let (exchange, message) = Exchange::start(password, true);
                    self.gate.send(&connection, &[], &handshake::step("hello", &message, &[]));
                    (self.step, self.since) = (Step::Greeted(exchange), now());
                }
                GateEvent::Message { from, body, .. } => {
                    let result =
                        self.take(&from.connection, &body.unwrap_or_default(), &knock).transpose();
                    if result.is_some() {
                        return result;
                    }
                }
                GateEvent::Closed(_) if self.is_committed() => {
                    (self.step, self.since) = (Step::Spent, now() + SPENT_S - PATIENCE_S);
                }
                GateEvent::Closed(_) => self.step = Step::Connecting,
            }
        }
        None
    }

    fn take(
        &mut self,
        connection: &ConnectionId,
        reply: &[u8],
        knock: impl Fn() -> Knock,
    ) -> Result<Option<(Admission, Cipher)>, Refusal> {
        let address = self.address;
        let nonsense = || {
            Refusal::new("bad_server", format!("what answers at {address} is not a Ledgehop lobby"))
        };
        let fields = Fields::decode(reply).map_err(|_| nonsense())?;
        if fields.kind == "error" {
            return Err(decode(reply).unwrap_or_else(|_| nonsense()));
        }
        let message = fields.bytes("message").map_err(|_| nonsense())?;
        match std::mem::replace(&mut self.step, Step::Connecting) {
            Step::Greeted(exchange) => {
                let (knocking, message) = exchange
                    .finish(&message)
                    .and_then(|key| key.knock(&encode(&knock())))
                    .ok_or_else(nonsense)?;
                self.gate.send(connection, &[], &handshake::step("knock", &message, &[]));
                (self.step, self.since) = (Step::Knocked(knocking), now());
                Ok(None)
            }
            Step::Knocked(knocking) => {
                let cipher = knocking.finish(&message).ok_or_else(nonsense)?;
                let opened = fields
                    .bytes("sealed")
                    .ok()
                    .and_then(|sealed| cipher.open(Lane::ZeroMq, &sealed));
                let verdict: Verdict =
                    opened.and_then(|bytes| decode(&bytes).ok()).ok_or_else(nonsense)?;
                Ok(Some((verdict?, cipher)))
            }
            Step::Connecting | Step::Spent => Err(nonsense()),
        }
    }
}
