//! All of an endpoint's tunnels, and the handshakes that lead to them.

use std::collections::BTreeMap;

use ledgehop_sim::Seconds;

use super::credentials::Secret;
use super::handshake::{Initiator, Terms};
use super::io::{Outputs, TunnelId, TunnelLine};
use super::lines::Lines;
use super::messages::{Packet, PacketKind, packet};
use super::relays::Arrival;
use super::tunnel::{Context, Path, Tunnel};
use crate::LineEvent;
use crate::peer_key::{PeerKey, SecretKey};
use crate::token_bucket::TokenBucket;

const HELLO_EVERY_S: Seconds = 0.5;
const HANDSHAKE_S: Seconds = 5.0;
/// A hello that has had no answer for this long is also sent by the room's other relay.
const NEXT_RELAY_S: Seconds = 1.5;
/// Keys cost nothing to make, so this budget for handshakes is for all peers together.
const HANDSHAKES_PER_S: f64 = 10.0;
const HANDSHAKE_BURST: f64 = 40.0;
/// Accepted tunnels on which no client has been let in. Beyond this the oldest is closed.
const MOST_STRANGERS: usize = 64;
/// The peer's word that it has lost a tunnel is taken only after this much silence.
const DOUBT_S: Seconds = 1.0;

/// A tunnel that this end has asked for.
struct Attempt {
    dialled: PeerKey,
    initiator: Initiator,
    hello: Vec<u8>,
    lines: Lines,
    started_at: Seconds,
    sent_at: Seconds,
}

/// A tunnel that this end has accepted. Its hello may be a replay, until a sealed packet follows.
struct Unconfirmed {
    tunnel: Tunnel,
    answer: Vec<u8>,
}

pub(super) struct Tunnels {
    pub(super) open: BTreeMap<TunnelId, Tunnel>,
    attempts: BTreeMap<TunnelId, Attempt>,
    unconfirmed: BTreeMap<TunnelId, Unconfirmed>,
    handshakes: TokenBucket,
    /// For the answers that cost no key exchange.
    replies: TokenBucket,
}

impl Default for Tunnels {
    fn default() -> Self {
        let budget = TokenBucket::new(HANDSHAKES_PER_S, HANDSHAKE_BURST);
        Self {
            open: BTreeMap::new(),
            attempts: BTreeMap::new(),
            unconfirmed: BTreeMap::new(),
            handshakes: budget.clone(),
            replies: budget,
        }
    }
}

impl Tunnels {
    pub(super) fn dialled(&self, peer: PeerKey) -> Option<&Tunnel> {
        self.open.values().find(|tunnel| tunnel.is_dialler && tunnel.peer == peer)
    }

    pub(super) fn is_dialling(&self, peer: PeerKey) -> bool {
        self.attempts.values().any(|attempt| attempt.dialled == peer)
    }

    fn is_taken(&self, id: &TunnelId) -> bool {
        self.open.contains_key(id)
            || self.attempts.contains_key(id)
            || self.unconfirmed.contains_key(id)
    }

    /// Starts a handshake, unless the dialled key is unusable.
    pub(super) fn greet(&mut self, now: Seconds, terms: &Terms, own: &SecretKey) {
        if let Some((initiator, hello)) = terms.greet(own).filter(|_| !self.is_taken(&terms.tunnel))
        {
            let attempt = Attempt {
                dialled: terms.dialled,
                initiator,
                hello: packet(terms.tunnel, PacketKind::Hello, &hello),
                lines: Lines::new(terms.tunnel),
                started_at: now,
                sent_at: Seconds::MIN,
            };
            self.attempts.insert(terms.tunnel, attempt);
        }
    }

    /// A new line to `peer`, if a tunnel leads there or is about to.
    pub(super) fn dial(&mut self, peer: PeerKey, outputs: &mut Outputs) -> Option<TunnelLine> {
        match self.open.values_mut().find(|tunnel| tunnel.is_dialler && tunnel.peer == peer) {
            Some(tunnel) => Some(tunnel.dial(outputs)),
            None => Some(self.attempts.values_mut().find(|it| it.dialled == peer)?.lines.dial()),
        }
    }

    pub(super) fn close_line(&mut self, TunnelLine { tunnel, number }: TunnelLine) {
        if let Some(tunnel) = self.open.get_mut(&tunnel) {
            tunnel.close_line(number);
        } else if let Some(attempt) = self.attempts.get_mut(&tunnel) {
            attempt.lines.remove(number);
        }
    }

    pub(super) fn take_hello(
        &mut self,
        arrival: &Arrival,
        hello: &Packet,
        (own, secret): (PeerKey, &Secret),
        cx: &mut Context,
    ) -> Option<()> {
        let id = hello.tunnel;
        let terms =
            Terms { tunnel: id, secret, dialler: arrival.from, dialled: arrival.to.public() };
        let message = terms.check(hello.body)?;
        if !self.is_taken(&id) && self.handshakes.spend(cx.now) {
            let (cipher, answer) = terms.answer(&arrival.to, message, own)?;
            let tunnel = Tunnel::accepted(id, arrival.from, cipher, arrival.relay, cx.now);
            let answer = packet(id, PacketKind::Accept, &answer);
            self.unconfirmed.insert(id, Unconfirmed { tunnel, answer });
        } else if !self.replies.spend(cx.now) {
            return None;
        }
        cx.relays.send(arrival.relay, arrival.from, &self.unconfirmed.get(&id)?.answer, cx.outputs);
        Some(())
    }

    /// Finishes a handshake, and gives the key that was dialled and the peer that has answered.
    pub(super) fn take_answer(
        &mut self,
        relay: usize,
        answer: &Packet,
        room: PeerKey,
        cx: &mut Context,
    ) -> Option<(PeerKey, PeerKey)> {
        let id = answer.tunnel;
        let attempt = self.attempts.get_mut(&id).filter(|_| self.handshakes.spend(cx.now))?;
        let peer = attempt.initiator.read(answer.body)?;
        let Attempt { dialled, initiator, lines, .. } = self.attempts.remove(&id)?;
        let is_new = self.dialled(peer).is_none() && !self.is_dialling(peer);
        match initiator.finish().filter(|_| is_new && (dialled == peer || dialled == room)) {
            Some(cipher) => {
                let tunnel = Tunnel::accepted(id, peer, cipher, relay, cx.now);
                self.open.insert(id, tunnel.with_dialled(lines, cx.outputs));
            }
            None => lines.report_all(&LineEvent::Closed, cx.outputs),
        }
        Some((dialled, peer))
    }

    pub(super) fn take_sealed(&mut self, arrival: &Arrival, sealed: &Packet, cx: &mut Context) {
        let (id, path) = (sealed.tunnel, Path::Relay(arrival.relay));
        if let Some(tunnel) = self.open.get_mut(&id) {
            tunnel.receive(path, sealed.kind, sealed.body, cx);
        } else if let Some(waiting) = self.unconfirmed.get_mut(&id) {
            if waiting.tunnel.receive(path, sealed.kind, sealed.body, cx) {
                self.make_room(cx);
                self.open.extend(self.unconfirmed.remove(&id).map(|it| (id, it.tunnel)));
            }
        } else if self.replies.spend(cx.now) && arrival.from.for_noise().is_some() {
            let unknown = packet(id, PacketKind::Unknown, &[]);
            cx.relays.send(arrival.relay, arrival.from, &unknown, cx.outputs);
        }
    }

    fn make_room(&mut self, cx: &mut Context) {
        let strangers = self.open.iter().filter(|(_, it)| !it.is_dialler && !it.has_admitted());
        if strangers.clone().count() >= MOST_STRANGERS
            && let Some((&id, _)) = strangers.min_by(|a, b| a.1.opened_at.total_cmp(&b.1.opened_at))
        {
            self.end(id, cx);
        }
    }

    pub(super) fn take_unknown(&mut self, id: TunnelId, cx: &mut Context) {
        if self.open.get(&id).is_some_and(|tunnel| tunnel.silence_s(cx.now) > DOUBT_S) {
            self.end(id, cx);
        }
    }

    fn end(&mut self, id: TunnelId, cx: &mut Context) {
        if let Some(mut tunnel) = self.open.remove(&id) {
            tunnel.end(cx.now, cx.outputs);
        }
    }

    /// Shuts out `banned`, and everyone else who has shown the old secret and is not in the room.
    pub(super) fn keep_only_guests(&mut self, now: Seconds, banned: PeerKey) {
        self.unconfirmed.clear();
        let accepted = self.open.values_mut().filter(|tunnel| !tunnel.is_dialler);
        accepted.filter(|it| it.peer == banned || !it.has_admitted()).for_each(|it| it.retire(now));
    }

    pub(super) fn end_all(self, now: Seconds, outputs: &mut Outputs) {
        self.open.into_values().for_each(|mut tunnel| tunnel.end(now, outputs));
        self.attempts.values().for_each(|it| it.lines.report_all(&LineEvent::Closed, outputs));
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        let now = cx.now;
        self.unconfirmed.retain(|_, waiting| waiting.tunnel.silence_s(now) < HANDSHAKE_S);
        for (_, mut tunnel) in self.open.extract_if(.., |_, tunnel| tunnel.has_ended(now)) {
            tunnel.end(now, cx.outputs);
        }
        self.open.values_mut().for_each(|tunnel| tunnel.update(cx));
        for (_, attempt) in self.attempts.extract_if(.., |_, it| now - it.started_at > HANDSHAKE_S)
        {
            attempt.lines.report_all(&LineEvent::Closed, cx.outputs);
        }
        for attempt in self.attempts.values_mut().filter(|it| now - it.sent_at > HELLO_EVERY_S) {
            if now - attempt.started_at > NEXT_RELAY_S {
                cx.relays.use_all();
            }
            for relay in cx.relays.up() {
                cx.relays.send(relay, attempt.dialled, &attempt.hello, cx.outputs);
                attempt.sent_at = now;
            }
        }
    }
}
