//! What the host keeps for one client.

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::plain::PlainLink;
use crate::budget::Budget;
use crate::clock::Seconds;
use crate::input::Mask;
use crate::rules::AnyPilot;
use crate::wire::Lane;
use crate::wire::packet::{InputPacket, Ping, Want};
use crate::wire::stream::Stream;
use crate::{CallOutcome, Digest, Input, Layout, Member, Phase, Tick, limits};

const MOST_PONGS: usize = 4;

pub(super) struct Client {
    pub(super) member: Member,
    pub(super) record: Record,
    /// One for each of `member.players`.
    pub(super) seats: Vec<Seat>,
    pub(super) link: Link,
    pub(super) heard_at: Seconds,
    /// Whether it has ever used a port that it was given.
    pub(super) has_spoken: bool,
    pub(super) chat_budget: Budget,
}

/// What other clients are not told about a client, but a successor must know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    pub(super) token: Option<Digest>,
    pub(super) address: Option<IpAddr>,
    pub(super) always_ready: bool,
    pub(super) chat_only: bool,
    pub(super) can_host: bool,
    /// The latest calls that ran, oldest first.
    pub(super) completed: VecDeque<(u64, CallOutcome)>,
}

pub(super) enum Link {
    /// Inherited from an earlier host, and not back yet.
    Absent,
    Native(Box<NativeLink>),
    Plain(PlainLink),
    Computer(Option<AnyPilot>),
}

#[derive(Default)]
pub(super) struct NativeLink {
    pub(super) stream: Stream,
    /// Whether it has been sent the whole room.
    pub(super) introduced: bool,
    pub(super) path: Path,
}

/// What holds only for one connection.
#[derive(Default)]
pub(super) struct Path {
    pub(super) last_input: Option<u64>,
    pub(super) want: Want,
    pub(super) timeline: u32,
    pub(super) udp_heard_at: Option<Seconds>,
    pub(super) hears_udp: bool,
    /// Pings to answer, with when they came.
    pub(super) pongs: Vec<(u8, Seconds)>,
    pub(super) last_ping: Option<Ping>,
    pub(super) sequence: u8,
    pub(super) seen: u8,
    /// Updates and bytes sent over ZeroMQ since the client last saw a new one.
    pub(super) unseen: (usize, usize),
    pub(super) sent_at: Seconds,
    pub(super) fragment_id: u32,
}

#[derive(Default)]
pub(super) struct Seat {
    pub(super) mask: Mask,
    pub(super) held: Input,
    /// The tick that `held` was meant for.
    held_since: Tick,
    pub(super) queue: BTreeMap<Tick, Input>,
}

impl Seat {
    /// Queues the input that holds from `tick` on. Only one counts for each tick, and only within
    /// the horizon, so neither a flood nor a fast clock gains anything.
    pub(super) fn offer(&mut self, tick: Tick, input: Input, current: Tick) {
        if tick > self.held_since && tick <= current + limits::INPUT_HORIZON_TICKS {
            self.queue.insert(tick, self.mask.apply(input));
        }
        while self.queue.len() > 2 * limits::INPUT_HORIZON_TICKS as usize {
            self.queue.pop_first();
        }
    }

    /// The input for `tick`: the latest that is due, or else the last one again.
    pub(super) fn take(&mut self, tick: Tick) -> Input {
        while let Some(due) = self.queue.first_entry().filter(|entry| *entry.key() <= tick) {
            (self.held_since, self.held) = due.remove_entry();
        }
        self.held
    }

    pub(super) fn release(&mut self) {
        *self = Self { mask: self.mask, ..Self::default() };
    }
}

impl Client {
    pub(super) fn new(
        member: Member,
        record: Record,
        link: Link,
        controls: &Layout,
        now: Seconds,
    ) -> Self {
        let seat = |player: &crate::PlayerInfo| Seat {
            mask: Mask::new(controls, &player.layout),
            ..Seat::default()
        };
        let chat_budget = Budget::new(limits::CHAT_PER_S, limits::CHAT_BURST);
        Self {
            seats: member.players.iter().map(seat).collect(),
            has_spoken: false,
            member,
            record,
            link,
            heard_at: now,
            chat_budget,
        }
    }

    /// Whether it is Ledgehop's own client, and connected.
    pub(super) fn is_native(&self) -> bool {
        matches!(self.link, Link::Native(_)) && !self.member.away
    }

    /// Whether it is a connected program with a seat.
    pub(super) fn is_playing(&self) -> bool {
        let seated = self.member.players.iter().any(|player| player.slot.is_some());
        seated && !self.member.away && !self.member.computer
    }

    /// Whether a newcomer may take its place when the room is full.
    pub(super) fn yields(&self, phase: Phase) -> bool {
        self.member.away && (phase == Phase::Free || !self.has_spoken || self.seats.is_empty())
    }

    /// How long it may be silent in its present condition.
    pub(super) fn patience_s(&self) -> Seconds {
        match &self.link {
            _ if self.member.away => limits::SEAT_KEPT_S,
            Link::Plain(plain) if plain.is_waiting() => Seconds::INFINITY,
            _ => limits::SILENCE_S,
        }
    }

    /// Queues a reliable message. It waits for a client that is away.
    pub(super) fn push(&mut self, queue: u8, message: &Arc<[u8]>) {
        if let Link::Native(native) = &mut self.link {
            native.stream.push(queue, message.clone());
        }
    }

    pub(super) fn take_input(
        &mut self,
        at: Seconds,
        lane: Lane,
        current: Tick,
        packet: InputPacket,
    ) {
        let Link::Native(native) = &mut self.link else { return };
        let path = &mut native.path;
        if lane == Lane::Udp {
            path.udp_heard_at = Some(at);
        }
        if path.last_input >= Some(packet.sequence) {
            return;
        }
        path.last_input = Some(packet.sequence);
        (path.want, path.timeline, path.hears_udp) =
            (packet.want, packet.timeline, packet.hears_udp);
        if packet.seen != path.seen {
            (path.seen, path.unseen) = (packet.seen, (0, 0));
        }
        if let Some(ping) = packet.ping.filter(|_| path.pongs.len() < MOST_PONGS) {
            path.pongs.push((ping.id, at));
            path.last_ping = Some(ping);
        }
        for change in packet.changes {
            if let Some(seat) = self.seats.get_mut(usize::from(change.local)) {
                seat.offer(change.tick, change.input, current);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Button;

    #[test]
    fn an_input_counts_only_within_the_horizon() {
        let (arrows, up) = (Layout::arrows(), Input::default().with(Button::UP, true));
        let mut seat = Seat { mask: Mask::new(&arrows, &arrows), ..Seat::default() };
        (1..10_000).for_each(|tick| seat.offer(tick, up, 0));
        assert_eq!(seat.queue.len() as u64, limits::INPUT_HORIZON_TICKS);
        assert_eq!(seat.take(1), up);
    }

    #[test]
    fn inputs_that_no_tick_takes_lose_the_oldest() {
        let mut seat = Seat::default();
        (1..=1000).for_each(|tick| seat.offer(tick, Input::default(), tick));
        assert_eq!(Vec::from_iter(seat.queue.into_keys()), Vec::from_iter(521..=1000));
    }
}
