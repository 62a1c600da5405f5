//! Telling when the workers have no time for more rooms.

use ledgehop_core::Seconds;

/// The share of the cores that rooms may use. The rest is kept for the sockets,
/// for newcomers' handshakes, and for rooms whose matches get harder.
const MOST_BUSY_SHARE: f64 = 0.7;
/// The most that turns may start late on average. This catches a processor that other programs are using,
/// well before a room is slowed down at a quarter of a second.
const MOST_LATENESS_S: Seconds = 0.015;
/// A turn counts as no longer than this, so that a room that stalls does not keep others from being made.
const LONGEST_TURN_S: Seconds = 0.1;

/// What the workers have done since they were last judged.
pub(super) struct LoadMeter {
    cores: usize,
    running: usize,
    since: Seconds,
    /// Summed over the cores.
    busy_s: Seconds,
    late_s: Seconds,
    quick_turns: u32,
}

impl LoadMeter {
    pub(super) fn new(cores: usize, since: Seconds) -> Self {
        Self { cores, running: 0, since, busy_s: 0.0, late_s: 0.0, quick_turns: 0 }
    }

    /// A slow room has no `late_s`, since it is late by its own fault.
    pub(super) fn start_turn(&mut self, late_s: Option<Seconds>) {
        self.running += 1;
        self.late_s += late_s.unwrap_or(0.0);
        self.quick_turns = self.quick_turns.saturating_add(late_s.is_some().into());
    }

    /// The turn counts `growth` times over, to keep time for a room that is expected to cost more.
    pub(super) fn end_turn(&mut self, turn_s: Seconds, growth: f64) {
        // More turns than cores at once take longer only because they share them.
        let share = self.cores as f64 / self.running.max(self.cores) as f64;
        self.busy_s += share * growth * turn_s.min(LONGEST_TURN_S);
        self.running = self.running.saturating_sub(1);
    }

    /// Whether the workers have been at their limit since the last call.
    pub(super) fn take_is_at_limit(&mut self, now: Seconds) -> bool {
        let fresh = Self { running: self.running, ..Self::new(self.cores, now) };
        let Self { cores, since, busy_s, late_s, quick_turns, .. } = std::mem::replace(self, fresh);
        busy_s > MOST_BUSY_SHARE * (now - since) * cores as f64
            || late_s > MOST_LATENESS_S * f64::from(quick_turns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has `workers` each take a hundred turns in one second, at the same time.
    fn is_at_limit(cores: usize, workers: usize, turn_s: Seconds, late_s: Seconds) -> bool {
        let mut meter = LoadMeter::new(cores, 0.0);
        (0..workers).for_each(|_| meter.start_turn(Some(late_s)));
        for _ in 0..100 * workers {
            meter.end_turn(turn_s, 1.0);
            meter.start_turn(Some(late_s));
        }
        let verdict = meter.take_is_at_limit(1.0);
        assert!(!meter.take_is_at_limit(2.0), "turns that never end count for nothing");
        verdict
    }

    #[test]
    fn the_limit_comes_before_the_cores_are_full_or_when_turns_are_late() {
        assert!(is_at_limit(2, 2, 0.008, 0.0) && !is_at_limit(2, 2, 0.006, 0.0));
        assert!(!is_at_limit(2, 1, 0.009, 0.0));
        assert!(!is_at_limit(1, 4, 0.006, 0.0));
        assert!(is_at_limit(2, 1, 0.001, 0.02));
    }

    #[test]
    fn time_is_kept_for_rooms_that_are_expected_to_cost_more() {
        let is_at_limit = |growth| {
            let mut meter = LoadMeter::new(1, 0.0);
            for _ in 0..100 {
                meter.start_turn(Some(0.0));
                meter.end_turn(0.004, growth);
            }
            meter.take_is_at_limit(1.0)
        };
        assert_eq!([1.0, 2.0].map(is_at_limit), [false, true]);
    }
}
