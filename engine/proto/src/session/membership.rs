//! A session's place with one host: its stream, its clock, its lane, and when to send.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::{Rules, Seconds, pack};

use super::losses::LossCounter;
use super::notice::Stats;
use super::play::Play;
use super::timing::{DrawingTimes, Timing};
use crate::Lane;
use crate::lane::datagram_patience_s;
use crate::wire::control::ClientMessage;
use crate::wire::fragments::Assembler;
use crate::wire::join::Welcome;
use crate::wire::packet::{Extra, UpdateHeader};
use crate::wire::stream::{CONTROL, Stream};

/// The longest and the shortest time between two inputs.
pub(super) const HEARTBEAT_S: Seconds = 0.1;
const SPACING_S: Seconds = 0.006;
/// On a lossy link a change is sent again on every tick for this long.
const RESEND_S: Seconds = 4.5 * STEP_S;
/// On a clean link, an update this soon after an input goes unacknowledged. Each packet wakes a
/// thread on the server, which costs more than a delta from a slightly older baseline.
const ACKNOWLEDGEMENT_GAP_S: Seconds = 0.045;
/// After this long, sequence numbers may have wrapped and say nothing.
const SEQUENCE_MEMORY_S: Seconds = 1.0;

pub(super) const NOT_CONNECTED: &str = "this client is not in a room";

pub(super) struct Membership {
    pub(super) welcome: Welcome,
    pub(super) rules: Rules,
    pub(super) stream: Stream,
    pub(super) timing: Timing,
    pub(super) link: LinkState,
}

/// What holds only until the next welcome.
#[derive(Default)]
pub(super) struct LinkState {
    /// When the host was last heard, or if it has not been yet, when the welcome came.
    pub(super) heard_at: Seconds,
    pub(super) has_heard: bool,
    pub(super) datagram_heard_at: Option<Seconds>,
    pub(super) assembler: Assembler,
    /// The newest update's sequence number, and when it came.
    pub(super) seen: Option<(u8, Seconds)>,
    pub(super) losses: LossCounter,
    /// Whether the last update was steps, which cost so little to repeat that they can wait for a heartbeat.
    pub(super) is_stepping: bool,
    pub(super) sequence: u64,
    pub(super) sent_at: Option<Seconds>,
    pub(super) changed_at: Option<Seconds>,
    /// What the round that is waiting has last been told.
    pub(super) told_ready: Option<bool>,
}

impl Membership {
    pub(super) fn interval_s(&self) -> Seconds {
        1.0 / f64::from(self.welcome.send_rate)
    }

    pub(super) fn lane(&self, now: Seconds) -> Lane {
        let patience_s = datagram_patience_s(self.interval_s());
        if self.link.datagram_heard_at.is_some_and(|at| now - at < patience_s) {
            Lane::Udp
        } else {
            Lane::ZeroMq
        }
    }

    pub(super) fn drawing_times(&self, play: Option<&Play>) -> DrawingTimes {
        match play.and_then(|play| play.confirmed.newest) {
            Some(newest) if self.welcome.step_on_input => {
                let tick = newest as f64;
                DrawingTimes { predicted: tick, shown: tick, confirmed: tick }
            }
            _ => self.timing.drawing,
        }
    }

    /// How far behind its own players it draws others, if the game rewinds.
    pub(super) fn lag_ticks(&self) -> Option<f64> {
        let most = self.rules.rewind_ticks;
        let DrawingTimes { shown, confirmed, .. } = self.timing.drawing;
        let has_lag = most > 0 && self.timing.ready && !self.welcome.step_on_input;
        has_lag.then(|| (shown - confirmed).min(most as f64))
    }

    /// Takes what an update says of the link and the clock.
    pub(super) fn take_header(
        &mut self,
        now: Seconds,
        header: &UpdateHeader,
        is_steps: bool,
        stats: &mut Stats,
    ) {
        let Self { link, timing, .. } = self;
        let recent = link.seen.filter(|(_, at)| now - at < SEQUENCE_MEMORY_S);
        let advance = recent.map_or(1, |(seen, _)| header.sequence.wrapping_sub(seen) as i8);
        if advance > 0 {
            link.seen = Some((header.sequence, now));
            link.is_stepping = is_steps;
        }
        let (is_new, lost) = link.losses.note(advance);
        stats.updates += u64::from(is_new);
        stats.updates_lost += lost;
        if advance > 1 {
            timing.note_loss(now);
        }
        for extra in &header.extras {
            match extra {
                &Extra::Pong { id, received_us, held_us } => {
                    timing.pong(now, id, received_us as f64 / 1e6, f64::from(held_us) / 1e6)
                }
                Extra::Timeline(timeline)
                    if timeline.revision > timing.timeline.revision && timeline.is_sane() =>
                {
                    timing.timeline = timeline.clone();
                }
                _ => {}
            }
        }
    }

    pub(super) fn push(&mut self, message: &ClientMessage) {
        self.stream.push(CONTROL, pack::encode(message).into());
    }

    pub(super) fn input_is_due(&self, now: Seconds) -> bool {
        let Some(sent_at) = self.link.sent_at else { return true };
        let since = now - sent_at;
        let lossy = self.timing.is_lossy(now);
        let unsent = self.link.changed_at > Some(sent_at);
        let at_risk = lossy && self.link.changed_at.is_some_and(|at| now - at < RESEND_S);
        let (gap_s, heartbeat_s) = match (self.timing.ready, lossy) {
            (false, _) => (0.0, STEP_S),
            (true, true) => (0.0, HEARTBEAT_S.min(1.5 * self.interval_s())),
            (true, false) if self.link.is_stepping => (HEARTBEAT_S, HEARTBEAT_S),
            (true, false) => (ACKNOWLEDGEMENT_GAP_S, HEARTBEAT_S),
        };
        let unacknowledged = self.link.seen.is_some_and(|(_, at)| at > sent_at + gap_s);
        (unsent && (since >= SPACING_S || self.welcome.step_on_input))
            || (at_risk && since >= 0.8 * STEP_S)
            || (unacknowledged && since >= SPACING_S)
            || since >= heartbeat_s
    }
}
