//! Following the server's clock, and choosing how far ahead of it to play and behind it to draw.

use std::collections::VecDeque;

use ledgehop_sim::clock::{Clock, STEP_S, Seconds, Timeline, whole};
use ledgehop_sim::{InputDelay, limits};

const KEPT_SAMPLES: usize = 48;
/// Play starts once this many round trips have been timed.
const FIRST_SAMPLES: usize = 4;
const PING_EVERY_S: Seconds = 0.25;
/// A ping that is unanswered when this many more have gone is lost.
const PING_PATIENCE: u8 = 12;
/// A delay this much above the usual is an outage, which no margin should try to cover.
const OUTAGE_S: Seconds = 0.35;
/// An error above this is jumped over, if that is forward.
const STALL_S: Seconds = 0.15;
/// The most that slewing changes the pace of the clock, and of the lead or delay on top of it.
/// Together they stay under the 5% that an eye notices.
const CLOCK_SLEW: f64 = 0.015;
const MARGIN_SLEW: f64 = 0.025;
const SAFETY_S: Seconds = 0.008;
/// The share that one frame has in the usual time of a frame.
const FRAME_SMOOTHING: f64 = 0.2;
/// On a lossy link an input needs time to be sent this many more times.
const RESENDS: f64 = 3.0;
const LOSS_MEMORY_S: Seconds = 30.0;
/// Until the lanes have connected, packets are dropped and overtaken on any link.
const CONNECTING_S: Seconds = 1.0;
const KEPT_ARRIVALS: usize = 240;
/// A longer delay is felt more than the corrections that it saves.
const LONGEST_AUTO_DELAY_TICKS: u8 = 6;
/// On a quicker link than this, corrections are too small to be worth any delay.
const QUICK_ROUND_TRIP_S: Seconds = 0.04;

/// How a client's input is made and shown, which decides how far ahead of the server it plays.
#[derive(Clone, Copy)]
pub(super) struct InputStyle {
    pub(super) delay: InputDelay,
    /// Whether anyone else plays, whose input has to be guessed.
    pub(super) has_company: bool,
    /// Whether there is input for every tick that a frame covers. The lead then grows, so that the
    /// first of those reaches the server in time too.
    pub(super) is_for_every_tick: bool,
    /// Whether the client shows no prediction. A late input then costs nothing, so it has no lead.
    pub(super) is_controller: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    round_trip: Seconds,
    /// From sending on our clock to receiving on the server's.
    outward: Seconds,
}

impl Sample {
    fn offset(&self) -> Seconds {
        self.outward - self.round_trip / 2.0
    }
}

pub(super) struct Timing {
    pub(super) timeline: Timeline,
    /// Reads the server's monotonic time, in seconds.
    server: Clock,
    /// The best estimate of the server's time minus ours, which `server` is slewed toward.
    offset: Seconds,
    samples: VecDeque<Sample>,
    pings: [Option<Seconds>; 256],
    next_ping: (u8, Seconds),
    lossy_until: Seconds,
    connected_at: Seconds,
    /// How stale the newest world was each time that another came.
    staleness: VecDeque<Seconds>,
    wanted_uplink: Seconds,
    wanted_delay: Seconds,
    updated_at: Seconds,
    /// The usual time between two updates.
    frame_s: Seconds,
    /// When updates will be back to their usual pace after this program was frozen.
    recovered_at: Seconds,
    pub(super) ready: bool,
    pub(super) lead: Seconds,
    /// The lead, less the input delay.
    pub(super) shown_lead: Seconds,
    pub(super) delay: Seconds,
    pub(super) round_trip: Seconds,
    /// The server's logical time. Like the drawing times, it never goes back.
    pub(super) server_tick: f64,
    pub(super) drawing: DrawingTimes,
}

/// The times that are drawn, in ticks.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawingTimes {
    /// Ahead of the server, for local players' input.
    pub(super) predicted: f64,
    /// Behind that by the input delay, for drawing them.
    pub(super) shown: f64,
    /// Behind it, for everything else.
    pub(super) confirmed: f64,
}

/// The largest of `values` but for the `skipped` share, leaving outages aside.
fn upper(values: impl Iterator<Item = Seconds>, skipped: f64) -> Seconds {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let Some(&median) = values.get(values.len() / 2) else { return 0.0 };
    values.retain(|&value| value <= median + OUTAGE_S);
    values[values.len() - 1 - (values.len() as f64 * skipped) as usize]
}

impl Timing {
    pub(super) fn new(
        now: Seconds,
        host_time: Seconds,
        timeline: Timeline,
        interval_s: Seconds,
    ) -> Self {
        Self {
            timeline,
            server: Clock::reading(host_time, now, 1.0, 1.0),
            offset: host_time - now,
            samples: VecDeque::new(),
            pings: [None; 256],
            next_ping: (0, now),
            // Until the link has shown otherwise, it may be a lossy one.
            lossy_until: now + LOSS_MEMORY_S / 4.0,
            connected_at: now + CONNECTING_S,
            staleness: VecDeque::new(),
            wanted_uplink: 0.0,
            wanted_delay: 2.0 * interval_s,
            updated_at: now,
            frame_s: STEP_S,
            recovered_at: now,
            ready: false,
            lead: 0.0,
            shown_lead: 0.0,
            delay: 0.0,
            round_trip: 0.0,
            server_tick: 0.0,
            drawing: DrawingTimes::default(),
        }
    }

    /// The id for a ping, if one is due.
    pub(super) fn ping(&mut self, now: Seconds) -> Option<u8> {
        let (id, due) = self.next_ping;
        if now < due {
            return None;
        }
        // The first pings follow each other too closely for a long round trip to count as a loss.
        if self.ready
            && let Some(sent) = self.pings[usize::from(id.wrapping_sub(PING_PATIENCE))].take()
        {
            self.note_loss(sent);
        }
        self.pings[usize::from(id)] = Some(now);
        self.next_ping =
            (id.wrapping_add(1), now + if self.ready { PING_EVERY_S } else { PING_EVERY_S / 8.0 });
        Some(id)
    }

    pub(super) fn pong(&mut self, now: Seconds, id: u8, received: Seconds, held: Seconds) {
        let Some(sent) = self.pings[usize::from(id)].take().filter(|_| received < 1e12) else {
            return;
        };
        let sample = Sample { round_trip: (now - sent - held).max(0.0), outward: received - sent };
        if (sample.offset() - self.offset).abs() > sample.round_trip / 2.0 + STALL_S {
            // No delay explains this, so one of the clocks has stood still.
            self.samples.clear();
        }
        self.samples.push_back(sample);
        self.samples.drain(..self.samples.len().saturating_sub(KEPT_SAMPLES));

        // The quickest trips have the least room to be lopsided.
        let mut quickest = Vec::from_iter(self.samples.iter().copied());
        quickest.sort_by(|a, b| a.round_trip.total_cmp(&b.round_trip));
        quickest.truncate(quickest.len().div_ceil(2));
        self.offset = quickest.iter().map(Sample::offset).sum::<f64>() / quickest.len() as f64;
        let recent = || self.samples.iter().rev().take(KEPT_SAMPLES / 2);
        self.round_trip = upper(recent().take(8).map(|sample| sample.round_trip), 0.4);
        self.wanted_uplink =
            upper(recent().map(|sample| sample.outward - self.offset), 0.0).clamp(0.0, 2.0);
    }

    pub(super) fn note_loss(&mut self, at: Seconds) {
        if at > self.connected_at {
            self.lossy_until = self.lossy_until.max(at + LOSS_MEMORY_S);
        }
    }

    pub(super) fn is_lossy(&self, now: Seconds) -> bool {
        now < self.lossy_until
    }

    /// Notes that a world arrived at `now`, when the newest was of `newest_tick`.
    pub(super) fn note_arrival(&mut self, now: Seconds, newest_tick: u64) {
        let server_now = self.server.elapsed(now);
        let Some(due) = self.timeline.time_of(newest_tick + 1).filter(|_| self.ready) else {
            return;
        };
        let speed = self.timeline.clock_at(server_now).speed;
        // What piled up while this program was frozen says nothing about the link.
        if speed > 0.0 && now - self.updated_at < STALL_S && now >= self.recovered_at {
            self.staleness.push_back(server_now - due + STEP_S / speed);
            self.staleness.drain(..self.staleness.len().saturating_sub(KEPT_ARRIVALS));
            let settling =
                if self.staleness.len() < KEPT_ARRIVALS / 8 { self.wanted_delay } else { 0.0 };
            self.wanted_delay = (upper(self.staleness.iter().copied(), 0.008) + SAFETY_S / 2.0)
                .clamp(0.0, 2.0)
                .max(settling);
        }
    }

    /// The difference between the clock and the best estimate, which is being slewed out.
    pub(super) fn error(&self) -> Seconds {
        self.updated_at + self.offset - self.server.elapsed(self.updated_at)
    }

    fn input_delay_s(&self, style: InputStyle) -> Seconds {
        let seconds = |ticks: u8| f64::from(ticks.min(limits::INPUT_DELAY_TICKS)) * STEP_S;
        let longest_s = match style.delay {
            InputDelay::Ticks(ticks) => return seconds(ticks),
            _ if !style.has_company || self.round_trip < QUICK_ROUND_TRIP_S => 0.0,
            InputDelay::AutoUpTo(ticks) => seconds(ticks),
            _ => seconds(LONGEST_AUTO_DELAY_TICKS),
        };
        // Another player's input takes about a round trip to get here.
        (self.round_trip + STEP_S).min(longest_s)
    }

    pub(super) fn update(&mut self, now: Seconds, style: InputStyle) {
        let passed = now - self.updated_at;
        self.frame_s += (passed.min(STALL_S) - self.frame_s) * FRAME_SMOOTHING;
        self.updated_at = now;
        if passed > STALL_S {
            self.recovered_at = now + self.round_trip + OUTAGE_S;
        }
        let resends =
            if self.is_lossy(now) && self.round_trip > STEP_S / 4.0 { RESENDS } else { 0.0 };
        let skipped_s =
            if style.is_for_every_tick { (self.frame_s - STEP_S).max(0.0) } else { 0.0 };
        let margin_s = SAFETY_S + resends * STEP_S + skipped_s;
        let wanted_lead = if style.is_controller { 0.0 } else { self.wanted_uplink + margin_s };
        let wanted_shown_lead = wanted_lead - self.input_delay_s(style);
        let error = self.error();
        self.server = match error {
            _ if !self.ready || error > STALL_S => Clock::reading(now + self.offset, now, 1.0, 1.0),
            _ if error < -STALL_S => self.server.with_speed(now, 0.5),
            _ => self.server.with_speed(now, 1.0 + error.clamp(-CLOCK_SLEW, CLOCK_SLEW)),
        };
        if !self.ready {
            self.ready = self.samples.len() >= FIRST_SAMPLES;
            if self.ready {
                self.wanted_delay += self.round_trip / 2.0;
            }
            self.lead = wanted_lead;
            self.shown_lead = wanted_shown_lead;
            self.delay = self.wanted_delay;
        }
        // Each may jump forward in time, but can only fall back by running slowly.
        let follow = |value: Seconds, wanted: Seconds| match wanted - value {
            gap if gap > STALL_S => wanted,
            gap if gap < -STALL_S => value + gap.max(-passed * 0.25),
            gap => value + gap.clamp(-passed * MARGIN_SLEW, passed * MARGIN_SLEW),
        };
        self.lead = follow(self.lead, wanted_lead);
        self.shown_lead = follow(self.shown_lead, wanted_shown_lead).min(self.lead);
        self.delay = -follow(-self.delay, -self.wanted_delay);
        if self.ready {
            let server_now = self.server.elapsed(now);
            let tick_at = |shift: Seconds| self.timeline.elapsed(server_now + shift).min(1e15);
            self.server_tick = tick_at(0.0).max(self.server_tick);
            self.drawing.predicted = tick_at(self.lead).max(self.drawing.predicted);
            self.drawing.shown = tick_at(self.shown_lead).max(self.drawing.shown);
            self.drawing.confirmed =
                tick_at(self.shown_lead.min(-self.delay)).max(self.drawing.confirmed);
        }
    }

    /// When the predicted time reaches its next tick, roughly, on our clock.
    pub(super) fn next_tick_at(&self) -> Option<Seconds> {
        let due = self.timeline.time_of(whole(self.drawing.predicted) + 1)?;
        Some(self.updated_at + due - self.lead - self.server.elapsed(self.updated_at))
    }
}
