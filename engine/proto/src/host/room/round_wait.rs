//! A round's wait for those who are still loading its level, or reading its briefing.

use ledgehop_sim::{Seconds, limits};

/// Most clients are ready within this time, and the round's countdown covers it.
const GRACE_S: Seconds = 1.0;

pub(super) struct RoundWait {
    stops_clock_at: Seconds,
    ends_at: Seconds,
}

impl RoundWait {
    pub(super) fn new(now: Seconds) -> Self {
        Self { stops_clock_at: now + GRACE_S, ends_at: now + limits::ROUND_WAIT_S }
    }

    /// Gives up the grace, since a client has said that it will take longer.
    pub(super) fn stop_clock(&mut self, now: Seconds) {
        self.stops_clock_at = now;
    }

    pub(super) fn is_over(&self, now: Seconds) -> bool {
        now >= self.ends_at
    }

    /// The whole seconds that are left, if the clock is to stand still.
    pub(super) fn seconds_left(&self, now: Seconds) -> Option<u8> {
        (now >= self.stops_clock_at).then(|| (self.ends_at - now).ceil() as u8)
    }
}
