//! Slowing a room's clock while its ticks cannot keep up, which is gentler than skipping them.

use ledgehop_sim::clock::{SPEEDS, STEP_S};
use ledgehop_sim::{Seconds, Tick};

/// Being behind for less than this is only a hiccup, which catching up makes good.
const PATIENCE_S: Seconds = 0.25;
/// What is left over pays off the ticks that are owed, and serves the clients.
const USED_SHARE: f64 = 0.8;
/// A pace is not changed for less than this.
const LEAST_CUT: f64 = 0.95;
const EASE_EVERY_S: Seconds = 1.0;
const EASING: f64 = 1.1;

pub(super) struct OverloadControl {
    /// The share of its speed that the room runs at.
    pace: f64,
    behind_since: Option<(Seconds, Tick)>,
    calm_since: Seconds,
}

impl Default for OverloadControl {
    fn default() -> Self {
        Self { pace: 1.0, behind_since: None, calm_since: 0.0 }
    }
}

impl OverloadControl {
    pub(super) fn is_slowed(&self) -> bool {
        self.pace < 1.0
    }

    /// The speed at which the clock of a room with this `speed` is to run.
    pub(super) fn applied_to(&self, speed: f64) -> f64 {
        if speed == 0.0 { 0.0 } else { (speed * self.pace).max(*SPEEDS.start()) }
    }

    /// Notes how far a room of this `speed` has got at `now`. True if the pace has changed.
    pub(super) fn note(&mut self, now: Seconds, tick: Tick, is_behind: bool, speed: f64) -> bool {
        if !is_behind {
            self.behind_since = None;
            return self.ease(now);
        }
        self.calm_since = now;
        let (since, first) = *self.behind_since.get_or_insert((now, tick));
        if now - since < PATIENCE_S {
            return false;
        }
        self.behind_since = Some((now, tick));
        let reached = (tick - first) as f64 * STEP_S / (now - since) / speed;
        let pace = (USED_SHARE * reached).max(SPEEDS.start() / speed);
        let is_cut = pace < LEAST_CUT * self.pace;
        if is_cut {
            self.pace = pace;
        }
        is_cut
    }

    fn ease(&mut self, now: Seconds) -> bool {
        let is_due = self.is_slowed() && now - self.calm_since >= EASE_EVERY_S;
        if is_due {
            self.calm_since = now;
            self.pace = (self.pace * EASING).min(1.0);
        }
        is_due
    }
}
