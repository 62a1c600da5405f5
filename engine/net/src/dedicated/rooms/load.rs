//! Telling when the workers have no time for more rooms.

use ledgehop_core::Seconds;

/// The rest is kept for the sockets, for newcomers' handshakes, and for rooms whose matches get harder.
const MOST_BUSY_SHARE: f64 = 0.7;
/// Turns start this late on average when other programs have the processor. Clients' margins still hide
/// that, and a room is not slowed until it is a quarter of a second behind.
const MOST_LATENESS_S: Seconds = 0.015;

/// What the workers have done since they were last judged.
pub(super) struct LoadMeter {
    cores: usize,
    running: usize,
    since: Seconds,
    counted_until: Seconds,
    /// Summed over the cores. More turns than cores at once count as no more, since they share them.
    busy_s: Seconds,
    late_s: Seconds,
    quick_turns: u32,
}

impl LoadMeter {
    pub(super) fn new(cores: usize, now: Seconds) -> Self {
        let (since, counted_until) = (now, now);
        Self { cores, running: 0, since, counted_until, busy_s: 0.0, late_s: 0.0, quick_turns: 0 }
    }

    fn count_until(&mut self, now: Seconds) {
        self.busy_s += (now - self.counted_until) * self.running.min(self.cores) as f64;
        self.counted_until = now;
    }

    /// A slow room has no `late_s`, since it is late by its own fault.
    pub(super) fn start_turn(&mut self, now: Seconds, late_s: Option<Seconds>) {
        self.count_until(now);
        self.running += 1;
        self.late_s += late_s.unwrap_or(0.0);
        self.quick_turns = self.quick_turns.saturating_add(late_s.is_some().into());
    }

    pub(super) fn end_turn(&mut self, now: Seconds) {
        self.count_until(now);
        self.running = self.running.saturating_sub(1);
    }

    /// Whether the workers have been at their limit since the last call.
    pub(super) fn take_is_at_limit(&mut self, now: Seconds) -> bool {
        self.count_until(now);
        let fresh = Self { running: self.running, ..Self::new(self.cores, now) };
        let Self { cores, since, busy_s, late_s, quick_turns, .. } = std::mem::replace(self, fresh);
        busy_s > MOST_BUSY_SHARE * (now - since) * cores as f64
            || late_s > MOST_LATENESS_S * f64::from(quick_turns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has `workers` each take a turn of `turn_s` at once, in one second.
    fn is_at_limit(cores: usize, workers: usize, turn_s: Seconds, late_s: Seconds) -> bool {
        let mut meter = LoadMeter::new(cores, 0.0);
        (0..workers).for_each(|_| meter.start_turn(0.0, Some(late_s)));
        (0..workers).for_each(|_| meter.end_turn(turn_s));
        let verdict = meter.take_is_at_limit(1.0);
        assert!(!meter.take_is_at_limit(2.0));
        verdict
    }

    #[test]
    fn the_limit_comes_before_the_cores_are_full_or_when_turns_are_late() {
        assert!(is_at_limit(2, 2, 0.8, 0.0) && !is_at_limit(2, 2, 0.6, 0.0));
        assert!(!is_at_limit(2, 1, 0.9, 0.0));
        assert!(!is_at_limit(1, 4, 0.6, 0.0));
        assert!(is_at_limit(2, 1, 0.1, 0.02));
    }
}
