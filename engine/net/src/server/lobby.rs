//! The lobby's thread: it tells about the room, checks passwords and passes joins on.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use crossbeam::channel;
use ledgehop_core::internal::{Arrival, Budget, Fields, JoinRequest, decode, plain};
use ledgehop_core::{Digest, Refusal};

use super::ServerSettings;
use super::metrics::Metrics;
use super::simulation::{Inbound, Join};
use crate::gate::{ConnectionId, Gate, GateEvent, Sender};
use crate::handshake::{self, Knock};
use crate::limits;
use crate::secure::{Cipher, Exchange, SharedKey, random_token};
use crate::wait::{Inbox, now, wait};

pub(super) struct Lobby {
    gate: Gate,
    password: String,
    allow_plain: bool,
    owner_key: Digest,
    /// Handshakes that are half done.
    keys: BTreeMap<ConnectionId, SharedKey>,
    /// For each network, what it may still spend on joining and on wrong passwords.
    budgets: BTreeMap<IpAddr, [Budget; 2]>,
    queue: channel::Sender<Inbound>,
    /// Requests in the queue, or whose answers are on their way back.
    unanswered: usize,
    metrics: Arc<Metrics>,
}

/// What a connection may do with a message, before looking into it.
pub(super) fn readable(body: Result<Vec<u8>, String>, in_budget: bool) -> Result<Vec<u8>, Refusal> {
    let body = body.map_err(Refusal::bad_request)?;
    if in_budget { Ok(body) } else { Err(too_fast()) }
}

pub(super) fn too_fast() -> Refusal {
    Refusal::new("rate_limited", format!("at most {} requests a second", limits::REQUESTS.0))
}

pub(super) fn busy() -> Refusal {
    Refusal::new("rate_limited", "the server is busy; try again")
}

pub(super) fn check_plain_allowed(address: IpAddr, allowed: bool) -> Result<(), Refusal> {
    let why =
        "the plain protocol is not encrypted, so other machines need the server's --allow-plain";
    if allowed || address.is_loopback() { Ok(()) } else { Err(Refusal::new("not_allowed", why)) }
}

/// How long to wait before looking at `gate` again, if nothing signals.
pub(super) fn patience(gate: &Gate) -> Option<Duration> {
    match gate.has_more() {
        true => Some(Duration::ZERO),
        false => gate.is_closing().then_some(Duration::from_millis(100)),
    }
}

impl Lobby {
    pub(super) fn new(
        gate: Gate,
        settings: &ServerSettings,
        owner_key: String,
        queue: channel::Sender<Inbound>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            gate,
            password: settings.password.clone().unwrap_or_default(),
            allow_plain: settings.allow_plain,
            owner_key: Digest::of(owner_key.as_bytes()),
            keys: BTreeMap::new(),
            budgets: BTreeMap::new(),
            queue,
            unanswered: 0,
            metrics,
        }
    }

    pub(super) fn run(mut self, inbox: &Inbox<(Sender, Vec<u8>)>) {
        let (Ok(gate), Ok(bell)) = (self.gate.watch(), inbox.watch()) else { return };
        let mut items = [gate, bell];
        while inbox.drain(|(to, bytes)| self.answer(&to, &bytes)) {
            for event in self.gate.read() {
                match event {
                    GateEvent::Message { from, body, in_budget } => {
                        if let Err(refusal) =
                            readable(body, in_budget).and_then(|body| self.serve(&from, &body))
                        {
                            self.metrics.count_refusal(&refusal);
                            self.gate.reply(&from, &plain::error(&refusal));
                        }
                    }
                    GateEvent::Closed(connection) => drop(self.keys.remove(&connection)),
                    GateEvent::Opened(_) => {}
                }
            }
            wait(&mut items, patience(&self.gate));
        }
    }

    fn answer(&mut self, to: &Sender, bytes: &[u8]) {
        self.unanswered -= 1;
        self.gate.reply(to, bytes);
    }

    fn serve(&mut self, from: &Sender, body: &[u8]) -> Result<(), Refusal> {
        let fields = Fields::decode(body)?;
        match fields.kind.as_str() {
            "info" => self.enqueue(Inbound::Info(Box::new(from.clone())), limits::INFO_QUEUE),
            "join" => {
                check_plain_allowed(from.address, self.allow_plain)?;
                let request = fields.join()?;
                self.spend_join(from.address)?;
                let given = fields.text("password")?.unwrap_or_default();
                let right = self.password.is_empty()
                    || Digest::of(given.as_bytes()) == Digest::of(self.password.as_bytes());
                self.guess(from.address, || right.then_some(()))?;
                self.forward(from, request, false, None)
            }
            "hello" => {
                fields.check_protocol()?;
                self.spend_join(from.address)?;
                let (exchange, ours) = Exchange::start(&self.password, false);
                let key = exchange
                    .finish(&fields.bytes("message")?)
                    .ok_or_else(|| Refusal::bad_request("that is no SPAKE2 message"))?;
                self.keys.insert(from.connection.clone(), key);
                self.gate.reply(from, &handshake::step("hello", &ours, &[]));
                Ok(())
            }
            "knock" => {
                let key = self
                    .keys
                    .remove(&from.connection)
                    .ok_or_else(|| Refusal::bad_request("say hello first"))?;
                let message = fields.bytes("message")?;
                let (knock, answer, cipher) = self.guess(from.address, || key.answer(&message))?;
                let knock: Knock = decode(&knock).map_err(Refusal::bad_request)?;
                let owner =
                    knock.owner_key.is_some_and(|key| Digest::of(key.as_bytes()) == self.owner_key);
                self.forward(from, knock.request, owner, Some((answer, Arc::new(cipher))))
            }
            _ => Err(fields.out_of_place("the lobby port", "info and join")),
        }
    }

    fn forward(
        &mut self,
        from: &Sender,
        request: JoinRequest,
        owner: bool,
        secure: Option<(Vec<u8>, Arc<Cipher>)>,
    ) -> Result<(), Refusal> {
        let arrival = Arrival {
            request,
            address: from.address,
            plain: secure.is_none(),
            owner,
            fresh_token: random_token(),
        };
        let join = Join { from: from.clone(), arrival, secure };
        self.enqueue(Inbound::Join(Box::new(join)), limits::JOIN_QUEUE)
    }

    fn enqueue(&mut self, inbound: Inbound, most_unanswered: usize) -> Result<(), Refusal> {
        if self.unanswered >= most_unanswered || self.queue.try_send(inbound).is_err() {
            return Err(busy());
        }
        self.unanswered += 1;
        Ok(())
    }

    fn budgets(&mut self, address: IpAddr) -> Result<&mut [Budget; 2], Refusal> {
        // Whoever has one IPv6 address has the whole /64 around it.
        let network = match address {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        };
        let limits = [limits::JOINS, limits::GUESSES];
        if self.budgets.len() >= limits::ADDRESSES && !self.budgets.contains_key(&network) {
            self.budgets.retain(|_, budgets| {
                budgets
                    .iter_mut()
                    .zip(limits)
                    .any(|(budget, (_, burst))| budget.left(now()) < burst)
            });
            if self.budgets.len() >= limits::ADDRESSES {
                return Err(busy());
            }
        }
        Ok(self
            .budgets
            .entry(network)
            .or_insert_with(|| limits.map(|(per_s, burst)| Budget::new(per_s, burst))))
    }

    fn spend_join(&mut self, address: IpAddr) -> Result<(), Refusal> {
        if address.is_loopback() || self.budgets(address)?[0].spend(now()) {
            return Ok(());
        }
        Err(Refusal::new(
            "rate_limited",
            format!("at most {} attempts to join a second", limits::JOINS.0),
        ))
    }

    /// Tries a password, unless too many from this address have been wrong.
    fn guess<T>(
        &mut self,
        address: IpAddr,
        attempt: impl FnOnce() -> Option<T>,
    ) -> Result<T, Refusal> {
        let open = self.password.is_empty();
        let [_, guesses] = self.budgets(address)?;
        if guesses.left(now()) < 1.0 {
            return Err(Refusal::new(
                "rate_limited",
                "too many wrong passwords; wait a few seconds",
            ));
        }
        attempt().ok_or_else(|| {
            if open {
                return Refusal::new(
                    "wrong_password",
                    "this room has no password; join without one",
                );
            }
            guesses.spend(now());
            Refusal::new("wrong_password", "the password is wrong or missing")
        })
    }
}
