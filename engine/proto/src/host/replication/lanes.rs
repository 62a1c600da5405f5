//! What one connection has shown of a client, and which lane its packets take.

use ledgehop_sim::clock::Timeline;
use ledgehop_sim::{ClientId, Seconds, Tick, limits};

use super::acknowledgements::Acknowledgements;
use crate::Lane;
use crate::host::output::{Output, Outputs};
use crate::lane::datagram_patience_s;
use crate::wire::fragments;
use crate::wire::packet::{Extra, InputPacket, Ping, WantedUpdate};

/// More fragments than this would seldom all arrive, so the reliable lane carries the update.
const MOST_DATAGRAMS: usize = 8;
/// A large whole snapshot, or anything to a client that has stopped reading, waits this long.
const PATIENT_S: Seconds = 0.25;
const RELIABLE_PACKET_BYTES: usize = 48 * 1024;
/// A client that acknowledges updates this old has lost touch.
const KEEPING_UP_S: Seconds = 1.0;
const MOST_PONGS: usize = 4;

#[derive(Default)]
pub(super) struct Lanes {
    /// The time between two updates.
    interval_s: Seconds,
    last_input: Option<u64>,
    pub(super) want: WantedUpdate,
    pub(super) can_step: bool,
    timeline_revision: u32,
    datagram_heard_at: Option<Seconds>,
    hears_datagrams: bool,
    /// Pings to answer, with when they came.
    pongs: Vec<(u8, Seconds)>,
    pub(super) last_ping: Option<Ping>,
    acknowledgements: Acknowledgements,
    sent_at: Seconds,
    fragment_id: u32,
    /// The largest update that the client wants as datagrams, if it has said.
    datagram_update_bytes: Option<u16>,
}

impl Lanes {
    pub(super) fn new(interval_s: Seconds, datagram_update_bytes: Option<u16>) -> Self {
        Self { interval_s, datagram_update_bytes, ..Self::default() }
    }

    /// Until the client has spoken, there may be no connection to answer on.
    pub(super) fn is_open(&self) -> bool {
        self.last_input.is_some()
    }

    pub(super) fn is_keeping_up(&self, current: Tick) -> bool {
        // The count of updates wraps, which the ticks give away.
        let has_wrapped = matches!(self.want, WantedUpdate::After { tick, .. } if current.saturating_sub(tick) > u8::MAX.into());
        self.acknowledgements.behind_s() < KEEPING_UP_S && !has_wrapped
    }

    /// Whether something that can wait has waited long enough.
    pub(super) fn has_waited(&self, now: Seconds) -> bool {
        now >= self.sent_at + PATIENT_S
    }

    /// Whether the client's clock needs nothing, and it has had an update within `patience_s`.
    pub(super) fn can_wait(&self, now: Seconds, patience_s: Seconds, timeline: &Timeline) -> bool {
        let is_owed = !self.pongs.is_empty() || self.timeline_revision != timeline.revision;
        !is_owed && now < self.sent_at + patience_s
    }

    /// Notes all but the input in a packet. False if a later one has come already.
    pub(super) fn note(&mut self, at: Seconds, lane: Lane, packet: &InputPacket) -> bool {
        if lane == Lane::Udp {
            self.datagram_heard_at = Some(at);
        }
        if self.last_input >= Some(packet.sequence) {
            return false;
        }
        self.last_input = Some(packet.sequence);
        self.want = packet.want;
        self.can_step = packet.can_step;
        self.timeline_revision = packet.timeline;
        self.hears_datagrams = packet.hears_udp;
        self.acknowledgements.acknowledge(packet.seen);
        if let Some(ping) = packet.ping
            && self.pongs.len() < MOST_PONGS
        {
            self.pongs.push((ping.id, at));
            self.last_ping = Some(ping);
        }
        true
    }

    /// Adds what this client's clock needs to an update, and gives the update's sequence number.
    pub(super) fn stamp(
        &mut self,
        now: Seconds,
        timeline: &Timeline,
        extras: &mut Vec<Extra>,
    ) -> u8 {
        if self.timeline_revision != timeline.revision {
            extras.push(Extra::Timeline(timeline.clone()));
        }
        for (id, at) in self.pongs.drain(..) {
            let received_us = (at * 1e6) as u64;
            let held_us = ((now - at) * 1e6) as u32;
            extras.push(Extra::Pong { id, received_us, held_us });
        }
        self.acknowledgements.next_sequence(now)
    }

    fn datagrams_arrive(&self, now: Seconds) -> bool {
        self.datagram_heard_at.is_some_and(|at| now - at < datagram_patience_s(self.interval_s))
    }

    /// The lane for a small packet that may be lost, if it should go at all.
    pub(super) fn lossy_lane(&self, now: Seconds) -> Option<Lane> {
        if self.datagrams_arrive(now) && self.hears_datagrams {
            return Some(Lane::Udp);
        }
        self.acknowledgements.is_reading().then_some(Lane::ZeroMq)
    }

    /// Sends datagrams while the client's arrive, and reliably too until it says that ours do.
    pub(super) fn send_update(
        &mut self,
        client: ClientId,
        update: &[u8],
        now: Seconds,
        outputs: &mut Outputs,
    ) {
        let wanted_bytes = self.datagram_update_bytes.map_or(usize::MAX, usize::from);
        let fits = update.len() <= wanted_bytes.min(MOST_DATAGRAMS * limits::DATAGRAM_BYTES);
        let as_datagrams = fits && self.datagrams_arrive(now);
        let is_delivered = as_datagrams && self.hears_datagrams;
        let reliably =
            !is_delivered && (self.acknowledgements.is_reading() || self.has_waited(now));
        let mut send = |lane, most_bytes| {
            for bytes in fragments::split(update, most_bytes, &mut self.fragment_id) {
                outputs.push_back(Output::Packet { client, lane, bytes });
            }
            self.sent_at = now;
        };
        if as_datagrams {
            send(Lane::Udp, limits::DATAGRAM_BYTES);
        }
        if reliably {
            send(Lane::ZeroMq, RELIABLE_PACKET_BYTES);
            self.acknowledgements.note_reliable_update(update.len());
        }
    }
}
