//! An encrypted connection between two programs, by whichever path works.

use ledgehop_sim::Seconds;

use super::channel::{Channel, Opened};
use super::credentials::Credentials;
use super::direct::DirectPath;
use super::io::{DirectEvent, Output, Outputs, TunnelId, TunnelLine};
use super::lines::Lines;
use super::messages::{Datagram, Message, PacketKind};
use super::relays::Relays;
use super::signal::Signal;
use crate::cipher::Cipher;
use crate::token_bucket::TokenBucket;
use crate::{Lane, LineEvent, PeerKey};

/// A tunnel ends after this long without a packet or without a line. Seats are kept for as long.
const LIFE_S: Seconds = 30.0;
/// After this much silence, the dialling end tries the room's other relay.
const NEXT_RELAY_S: Seconds = 1.0;
/// After this much silence, the accepting end sends nothing more until it hears from the other.
const GIVE_UP_S: Seconds = 5.0;
/// A retired tunnel lasts this long, for its goodbye.
const RETIRE_S: Seconds = 1.0;
const DIRECT_ATTEMPTS_PER_S: f64 = 0.5;
const DIRECT_ATTEMPT_BURST: f64 = 16.0;
const GAPS_PER_S: f64 = 0.1;
const GAP_BURST: f64 = 3.0;

/// What every tunnel of an endpoint works with.
pub(super) struct Context<'a> {
    pub(super) now: Seconds,
    pub(super) relays: &'a mut Relays,
    pub(super) outputs: &'a mut Outputs,
    pub(super) policy: &'a mut Policy,
}

/// What an endpoint lets its peers do.
pub(super) struct Policy {
    pub(super) is_listening: bool,
    pub(super) allows_direct: bool,
    /// The peer whose room this program plays in. No other is given its addresses.
    pub(super) host: Option<PeerKey>,
    /// Attempts at a direct path, for all peers together, since each probes addresses of a peer's choice.
    pub(super) direct_attempts: TokenBucket,
    /// Gaps that a relay may leave before the player is told.
    pub(super) gaps: TokenBucket,
    /// The relay that last left too many, and when.
    pub(super) dropping: Option<(usize, Seconds)>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            is_listening: false,
            allows_direct: true,
            host: None,
            direct_attempts: TokenBucket::new(DIRECT_ATTEMPTS_PER_S, DIRECT_ATTEMPT_BURST),
            gaps: TokenBucket::new(GAPS_PER_S, GAP_BURST),
            dropping: None,
        }
    }
}

/// How a packet has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Path {
    Relay(usize),
    Direct,
}

pub(super) struct Tunnel {
    pub(super) peer: PeerKey,
    /// Whether this end has dialled. Only that end opens lines.
    pub(super) is_dialler: bool,
    /// What the host last sent, or on the host's side what it has sent.
    pub(super) credentials: Option<Credentials>,
    pub(super) opened_at: Seconds,
    channel: Channel,
    lines: Lines,
    direct: DirectPath,
    /// What the guest last said in [`Message::WantsDirect`].
    wants_direct: bool,
    /// The relay that packets are sent by, and since when.
    relay: (usize, Seconds),
    was_direct: bool,
    /// When it last had a line.
    used_at: Seconds,
    ends_at: Option<Seconds>,
}

impl Tunnel {
    pub(super) fn accepted(
        id: TunnelId,
        peer: PeerKey,
        cipher: Cipher,
        relay: usize,
        now: Seconds,
    ) -> Self {
        Self {
            peer,
            is_dialler: false,
            credentials: None,
            opened_at: now,
            channel: Channel::new(id, cipher, now),
            lines: Lines::new(id),
            direct: DirectPath::new(id),
            wants_direct: false,
            relay: (relay, now),
            was_direct: false,
            used_at: now,
            ends_at: None,
        }
    }

    /// Makes this the dialling end, and opens the lines that have been waiting for it.
    pub(super) fn with_dialled(mut self, lines: Lines, outputs: &mut Outputs) -> Self {
        lines.numbers().for_each(|number| self.channel.push(&Message::Open(number)));
        lines.report_all(&LineEvent::Opened, outputs);
        Self { is_dialler: true, lines, ..self }
    }

    pub(super) fn has_admitted(&self) -> bool {
        self.lines.has_admitted() && self.ends_at.is_none()
    }

    pub(super) fn is_direct(&self) -> bool {
        self.was_direct
    }

    pub(super) fn is_flushed(&self, now: Seconds) -> bool {
        self.channel.is_flushed() || self.silence_s(now) > NEXT_RELAY_S
    }

    pub(super) fn silence_s(&self, now: Seconds) -> Seconds {
        self.channel.silence_s(now)
    }

    pub(super) fn dial(&mut self, outputs: &mut Outputs) -> TunnelLine {
        let line = self.lines.dial();
        self.channel.push(&Message::Open(line.number));
        outputs.push(Output::Line(line, LineEvent::Opened));
        line
    }

    pub(super) fn admit(&mut self, number: u32) {
        self.lines.admit(number);
    }

    pub(super) fn send(&mut self, number: u32, lane: Lane, bytes: Vec<u8>, cx: &mut Context) {
        match lane {
            _ if !self.lines.contains(number) => {}
            Lane::Udp => self.send_datagram(&Datagram::Data(number, bytes.into()), cx),
            Lane::ZeroMq => self.channel.push(&Message::Data(number, bytes.into())),
        }
    }

    pub(super) fn close_line(&mut self, number: u32) {
        if self.lines.remove(number) {
            self.channel.push(&Message::Close(number));
        }
    }

    /// Tells a guest the room's credentials, unless it has these already.
    pub(super) fn grant(&mut self, credentials: Credentials) {
        if self.credentials.replace(credentials) != Some(credentials) {
            self.channel.push(&Message::Credentials(credentials));
        }
    }

    /// Takes no more lines, and ends soon.
    pub(super) fn retire(&mut self, now: Seconds) {
        self.ends_at.get_or_insert(now + RETIRE_S);
    }

    pub(super) fn has_ended(&self, now: Seconds) -> bool {
        self.ends_at.is_some_and(|at| now >= at)
            || self.silence_s(now).max(now - self.used_at) > LIFE_S
            || self.channel.is_overflowing()
    }

    pub(super) fn end(&mut self, now: Seconds, outputs: &mut Outputs) {
        self.lines.report_all(&LineEvent::Closed, outputs);
        self.direct.close(now, outputs);
    }

    fn send_datagram(&mut self, datagram: &Datagram, cx: &mut Context) {
        if let Some(packet) = self.channel.seal(datagram) {
            self.channel.note_sent(cx.now);
            self.transmit(Lane::Udp, packet, cx);
        }
    }

    /// A direct path that is in doubt is used beside the relay, since the relay may have gone.
    fn transmit(&self, lane: Lane, packet: Vec<u8>, cx: &mut Context) {
        if !self.direct.works(cx.now) {
            cx.relays.send(self.relay.0, self.peer, &packet, cx.outputs);
        }
        if let Some(id) = self.direct.open_id() {
            cx.outputs.push(Output::SendDirect(id, lane, packet));
        }
    }

    /// Takes a sealed packet. False if it was not the peer's.
    pub(super) fn receive(
        &mut self,
        path: Path,
        kind: PacketKind,
        sealed: &[u8],
        cx: &mut Context,
    ) -> bool {
        let Some(opened) = self.channel.open(cx.now, kind, sealed) else { return false };
        match (path, &opened) {
            (Path::Direct, Opened::Datagram(Datagram::Heartbeat(hears))) => {
                self.direct.note_heard(cx.now, Some(*hears));
            }
            (Path::Direct, _) => self.direct.note_heard(cx.now, None),
            // The dialling end picks the relay, and the other follows it.
            (Path::Relay(relay), _) if !self.is_dialler => self.use_relay(relay, cx.now),
            (Path::Relay(_), _) => {}
        }
        match opened {
            Opened::Datagram(Datagram::Data(number, bytes)) => {
                self.lines.report(
                    number,
                    LineEvent::Received(Lane::Udp, bytes.into_vec()),
                    cx.outputs,
                );
            }
            Opened::Datagram(Datagram::Resend) => self.channel.rewind(),
            Opened::Datagram(Datagram::Heartbeat(_)) => {}
            Opened::Messages(messages) => messages.into_iter().for_each(|it| self.take(it, cx)),
            Opened::Gap => {
                self.send_datagram(&Datagram::Resend, cx);
                if self.direct.open_id().is_none() && !cx.policy.gaps.spend(cx.now) {
                    cx.policy.dropping = Some((self.relay.0, cx.now));
                }
            }
            Opened::Overflow => self.ends_at = Some(cx.now),
        }
        true
    }

    fn take(&mut self, message: Message, cx: &mut Context) {
        match (message, self.is_dialler) {
            (Message::Open(number), false) => {
                if cx.policy.is_listening && self.ends_at.is_none() && self.lines.accept(number) {
                    cx.outputs.push(Output::Accepted(self.lines.name(number), self.peer));
                } else {
                    self.channel.push(&Message::Close(number));
                }
            }
            (Message::Data(number, bytes), _) => {
                let event = LineEvent::Received(Lane::ZeroMq, bytes.into_vec());
                self.lines.report(number, event, cx.outputs);
            }
            (Message::Close(number), _) => {
                self.lines.report(number, LineEvent::Closed, cx.outputs);
                self.lines.remove(number);
            }
            (Message::Credentials(credentials), true) => self.credentials = Some(credentials),
            (Message::WantsDirect(wants), false) => self.wants_direct = wants,
            (Message::Signal(attempt, signal), _) => self.take_signal(attempt, signal, cx),
            _ => {}
        }
    }

    fn take_signal(&mut self, attempt: u32, signal: Signal, cx: &mut Context) {
        let is_offer = self.is_dialler && attempt > self.direct.attempt();
        if is_offer && self.wants_direct && cx.policy.direct_attempts.spend(cx.now) {
            self.direct.start(cx.now, attempt, false, cx.outputs);
        }
        if self.direct.is_current(attempt) {
            self.direct.take_signal(signal, cx.relays.are_on_loopback(), cx.outputs);
        }
    }

    /// Takes what has happened on its WebRTC connection, other than a message.
    pub(super) fn handle_direct(&mut self, attempt: u32, event: DirectEvent, cx: &mut Context) {
        match event {
            _ if !self.direct.is_current(attempt) => {}
            DirectEvent::Signal(signal) => self.channel.push(&Message::Signal(attempt, signal)),
            DirectEvent::Opened => self.direct.note_opened(cx.now),
            DirectEvent::Closed => self.direct.close(cx.now, cx.outputs),
            DirectEvent::Received(_) => {}
        }
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        if !self.lines.is_empty() {
            self.used_at = cx.now;
        }
        self.update_direct(cx);
        self.pick_relay(cx);
        if self.is_dialler || self.silence_s(cx.now) < GIVE_UP_S {
            while let Some(packet) = self.channel.poll(cx.now) {
                self.transmit(Lane::ZeroMq, packet, cx);
            }
        }
    }

    fn update_direct(&mut self, cx: &mut Context) {
        let Context { now, policy, .. } = cx;
        if self.is_dialler {
            let wants =
                policy.allows_direct && (self.wants_direct || policy.host == Some(self.peer));
            if std::mem::replace(&mut self.wants_direct, wants) != wants {
                self.channel.push(&Message::WantsDirect(wants));
            }
        }
        if !self.wants_direct || !policy.allows_direct {
            self.direct.close(*now, cx.outputs);
        } else if self.has_admitted()
            && self.direct.is_due(*now)
            && self.channel.silence_s(*now) < NEXT_RELAY_S
            && policy.direct_attempts.spend(*now)
        {
            self.direct.start(*now, self.direct.attempt() + 1, true, cx.outputs);
        }
        self.direct.expire(*now, self.channel.silence_s(*now), cx.outputs);
        if let Some((id, hears)) = self.direct.open_id().zip(self.direct.poll_heartbeat(*now))
            && let Some(packet) = self.channel.seal(&Datagram::Heartbeat(hears))
        {
            cx.outputs.push(Output::SendDirect(id, Lane::Udp, packet));
        }
        // What was on its way by a direct path that has failed is sent again by the relay.
        let is_direct = self.direct.works(*now);
        if std::mem::replace(&mut self.was_direct, is_direct) && !is_direct {
            self.channel.rewind();
        }
    }

    fn pick_relay(&mut self, cx: &mut Context) {
        let (present, since) = self.relay;
        let is_stuck = self.is_dialler && self.silence_s(cx.now).min(cx.now - since) > NEXT_RELAY_S;
        if is_stuck {
            cx.relays.use_all();
        }
        let mut up = cx.relays.up();
        if (is_stuck || !up.clone().any(|relay| relay == present))
            && let Some(other) = up.find(|&relay| relay != present)
        {
            self.use_relay(other, cx.now);
        }
    }

    fn use_relay(&mut self, relay: usize, now: Seconds) {
        if relay != self.relay.0 {
            self.relay = (relay, now);
            self.channel.rewind();
        }
    }
}
