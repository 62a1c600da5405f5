//! One client's own thread: it decodes, checks and rate-limits whatever comes to that client's port.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use crossbeam::channel;
use ledgehop_core::internal::{Budget, ClientPacket, Fields, Welcome, plain};
use ledgehop_core::{ClientId, Digest, Lane, Refusal};

use super::lobby::{busy, check_plain_allowed, patience, readable, too_fast};
use super::metrics::Metrics;
use super::simulation::{FromClient, Inbound};
use crate::gate::{Gate, GateEvent, Sender};
use crate::limits;
use crate::secure::{Cipher, SEALED};
use crate::wait::{Inbox, now, wait, watch_udp};

pub(super) enum ToPort {
    Packet(Vec<u8>),
    Reply(u64, Vec<u8>),
}

/// What all ports have in common.
#[derive(Clone)]
pub(super) struct Shared {
    pub(super) queue: channel::Sender<Inbound>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) allow_plain: bool,
    /// Lifts the rate limit, for `--step-on-input`.
    pub(super) unlimited: bool,
}

/// The keys and the UDP lane of one of Ledgehop's own clients.
pub(super) struct Secure {
    pub(super) cipher: Arc<Cipher>,
    pub(super) udp: UdpSocket,
    /// Where datagrams go, once an address has proved that it is the client's.
    pub(super) udp_peer: Mutex<Option<SocketAddr>>,
}

impl Secure {
    /// Returns how many bytes went.
    pub(super) fn send_datagram(&self, bytes: &[u8]) -> usize {
        let peer = self.udp_peer.lock().ok().and_then(|peer| *peer);
        let sent =
            peer.and_then(|peer| self.udp.send_to(&self.cipher.seal(Lane::Udp, bytes)?, peer).ok());
        sent.unwrap_or(0)
    }
}

pub(super) struct Port {
    client: ClientId,
    number: u64,
    token: Digest,
    gate: Gate,
    secure: Option<Arc<Secure>>,
    /// The connection that last showed the keys.
    owner: Option<Sender>,
    /// Plain requests that the simulation has yet to answer.
    waiting: BTreeMap<u64, Sender>,
    last_ticket: u64,
    /// The owner's, over all its connections. Strangers cannot spend it.
    budget: Budget,
    shared: Shared,
}

impl Port {
    pub(super) fn new(
        welcome: &Welcome,
        number: u64,
        gate: Gate,
        secure: Option<Arc<Secure>>,
        shared: Shared,
    ) -> Self {
        Self {
            client: welcome.client,
            number,
            token: Digest::of(welcome.token.as_bytes()),
            gate,
            secure,
            owner: None,
            waiting: BTreeMap::new(),
            last_ticket: 0,
            budget: Budget::new(limits::REQUESTS.0, limits::REQUESTS.1),
            shared,
        }
    }

    pub(super) fn run(mut self, inbox: &Inbox<ToPort>) {
        let (Ok(gate), Ok(bell)) = (self.gate.watch(), inbox.watch()) else { return };
        let mut items = Vec::from_iter(
            [gate, bell].into_iter().chain(self.secure.iter().map(|secure| watch_udp(&secure.udp))),
        );
        let (mut rung, mut timeout) = (true, None);
        loop {
            if rung && !inbox.drain(|message| self.deliver(message)) {
                break;
            }
            if rung || timeout.is_some() || items[0].is_readable() {
                self.gate.read().into_iter().for_each(|event| self.take(event));
                timeout = patience(&self.gate);
            }
            if items.get(2).is_some_and(|udp| !udp.get_revents().is_empty()) {
                self.read_datagram();
            }
            wait(&mut items, timeout);
            rung = items[1].is_readable();
        }
        let closed = plain::error(&Refusal::new("bad_token", "this port has closed; join again"));
        self.waiting.values().for_each(|sender| self.gate.reply(sender, &closed));
    }

    fn deliver(&mut self, message: ToPort) {
        let (to, bytes) = match message {
            ToPort::Reply(ticket, bytes) => (self.waiting.remove(&ticket), Some(bytes)),
            ToPort::Packet(bytes) => (
                self.owner.clone(),
                self.secure.as_ref().and_then(|secure| secure.cipher.seal(Lane::ZeroMq, &bytes)),
            ),
        };
        if let Some((to, bytes)) = to.zip(bytes) {
            self.shared.metrics.count_sent(bytes.len());
            self.gate.reply(&to, &bytes);
        }
    }

    fn take(&mut self, event: GateEvent) {
        let GateEvent::Message { from, body, in_budget } = event else { return };
        let result = readable(body, in_budget || self.shared.unlimited).and_then(|body| {
            self.shared.metrics.count_received(body.len());
            match self.secure.as_ref().filter(|_| body.first() == Some(&SEALED)) {
                Some(secure) => {
                    let packet = secure.cipher.open(Lane::ZeroMq, &body);
                    self.take_sealed(
                        &from,
                        &packet.ok_or_else(|| {
                            Refusal::new("bad_token", "this packet is forged or replayed")
                        })?,
                    );
                    Ok(())
                }
                None => self.take_plain(&from, &body),
            }
        });
        if let Err(refusal) = result {
            self.shared.metrics.count_refusal(&refusal);
            self.gate.reply(&from, &plain::error(&refusal));
        }
    }

    fn take_plain(&mut self, from: &Sender, body: &[u8]) -> Result<(), Refusal> {
        check_plain_allowed(from.address, self.shared.allow_plain)?;
        let fields = Fields::decode(body)?;
        let request = fields.request()?;
        let token = fields.text("token")?.map(|token| Digest::of(token.as_bytes()));
        if token != Some(self.token) || self.secure.is_some() {
            return Err(Refusal::new(
                "bad_token",
                "this port needs the token that came with it in the welcome",
            ));
        }
        self.gate.trust(&from.connection);
        self.last_ticket += 1;
        if self.waiting.len() >= limits::PORT_QUEUE / 2 {
            return Err(too_fast());
        }
        self.forward(FromClient::Plain(self.last_ticket, request))?;
        self.waiting.insert(self.last_ticket, from.clone());
        Ok(())
    }

    /// What cannot be passed on is dropped, and the client sends it again.
    fn take_sealed(&mut self, from: &Sender, packet: &[u8]) {
        if self.owner.as_ref().is_none_or(|owner| owner.connection != from.connection) {
            self.gate.trust(&from.connection);
            self.owner = Some(from.clone());
            self.forward(FromClient::Reconnected).ok();
        }
        self.forward_packet(Lane::ZeroMq, packet);
    }

    fn read_datagram(&mut self) {
        let (mut buffer, Some(secure)) = ([0; 1200], &self.secure) else { return };
        let Ok((length, source)) = secure.udp.recv_from(&mut buffer) else { return };
        self.shared.metrics.count_received(length);
        // The keys show who wrote it. Only TCP's handshake shows that the address is really theirs.
        let proved =
            self.owner.as_ref().is_some_and(|owner| owner.address == source.ip().to_canonical());
        let Some(packet) =
            proved.then(|| secure.cipher.open(Lane::Udp, &buffer[..length])).flatten()
        else {
            return;
        };
        if let Ok(mut peer) = secure.udp_peer.lock() {
            *peer = Some(source);
        }
        self.forward_packet(Lane::Udp, &packet);
    }

    fn forward_packet(&mut self, lane: Lane, packet: &[u8]) {
        if let Some(Err(refusal)) = ClientPacket::decode(packet)
            .map(|packet| self.forward(FromClient::Packet(lane, packet)))
        {
            self.shared.metrics.count_refusal(&refusal);
        }
    }

    fn forward(&mut self, news: FromClient) -> Result<(), Refusal> {
        let at = now();
        if !self.shared.unlimited && !self.budget.spend(at) {
            return Err(too_fast());
        }
        self.shared
            .queue
            .try_send(Inbound::Client { client: self.client, port: self.number, at, news })
            .map_err(|_| busy())
    }
}
