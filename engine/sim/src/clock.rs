//! The logical clock, which the server keeps and clients follow.

use serde::{Deserialize, Serialize};

use crate::{TICKS_PER_SECOND, Tick};

/// A reading of some monotonic clock.
pub type Seconds = f64;

/// The length of one tick at normal speed.
pub const STEP_S: Seconds = 1.0 / TICKS_PER_SECOND as f64;
/// The slowest and fastest that a game may run.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=4.0;

/// A line from some monotonic time to logical time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// When the line begins.
    pub start: Seconds,
    /// One less than its reading then.
    pub offset: f64,
    /// The time that one unit takes at normal speed.
    pub step_size: Seconds,
    /// Zero while paused.
    pub speed: f64,
}

impl Clock {
    /// A clock that reads `elapsed` at `start`.
    pub fn reading(elapsed: f64, start: Seconds, step_size: Seconds, speed: f64) -> Self {
        Self { start, offset: elapsed - 1.0, step_size, speed }
    }

    /// The one formula for logical time, on the server and on clients.
    pub fn elapsed(&self, current: Seconds) -> f64 {
        ((current - self.start) / self.step_size) * self.speed + self.offset + 1.0
    }

    /// The same clock at another speed from `current` on, without a jump.
    pub fn with_speed(&self, current: Seconds, speed: f64) -> Self {
        Self::reading(self.elapsed(current), current, self.step_size, speed)
    }

    /// When it reads `elapsed`; never, if it is paused.
    fn time_of(&self, elapsed: f64) -> Option<Seconds> {
        (self.speed > 0.0)
            .then(|| self.start + (elapsed - 1.0 - self.offset) / self.speed * self.step_size)
    }
}

/// The whole ticks in a reading, forgiving the rounding of floats.
pub fn whole(elapsed: f64) -> Tick {
    (elapsed + 1e-4) as Tick
}

/// The server's clock with its recent and scheduled changes of speed. Whoever reads it, ahead of
/// the server or behind, meets each change on the same tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// Counts changes, so that a client can say which it has.
    pub revision: u32,
    current: Clock,
    /// In order of start.
    later: Vec<Clock>,
}

/// A client draws this far behind the server at most, so older changes can be forgotten.
const MEMORY_S: Seconds = 2.0;
const MOST_CHANGES: usize = 16;

impl Timeline {
    /// A clock that reads `elapsed` at `now`.
    pub fn new(elapsed: f64, now: Seconds, speed: f64) -> Self {
        Self {
            revision: 1,
            current: Clock::reading(elapsed, now, STEP_S, speed),
            later: Vec::new(),
        }
    }

    /// The line that holds at `time`.
    pub fn clock_at(&self, time: Seconds) -> &Clock {
        self.later.iter().rfind(|clock| clock.start <= time).unwrap_or(&self.current)
    }

    /// The logical time at `time`, in ticks.
    pub fn elapsed(&self, time: Seconds) -> f64 {
        self.clock_at(time).elapsed(time)
    }

    /// When `tick` is due, unless a pause comes first.
    pub fn time_of(&self, tick: Tick) -> Option<Seconds> {
        let begun = |clock: &&Clock| whole(clock.offset + 1.0) < tick;
        self.later.iter().rfind(begun).unwrap_or(&self.current).time_of(tick as f64)
    }

    /// Changes speed on the first whole tick after `earliest`, and returns that tick. `None` if too
    /// many changes are waiting.
    pub fn schedule(&mut self, now: Seconds, earliest: Seconds, speed: f64) -> Option<Tick> {
        let old = self.later.iter().take_while(|clock| clock.start < now - MEMORY_S).count();
        if let Some(newest_old) = self.later.drain(..old).next_back() {
            self.current = newest_old;
        }
        if self.later.len() >= MOST_CHANGES {
            return None;
        }
        let last = *self.later.last().unwrap_or(&self.current);
        let earliest = earliest.max(last.start);
        let tick = whole(last.elapsed(earliest)) + Tick::from(last.speed > 0.0);
        let start = last.time_of(tick as f64).unwrap_or(earliest);
        self.later.push(Clock::reading(tick as f64, start, STEP_S, speed));
        self.revision = self.revision.wrapping_add(1);
        Some(tick)
    }

    /// Moves the clock on by one tick, if it has come to a pause.
    pub fn step(&mut self, now: Seconds) {
        let last = self.later.last_mut().unwrap_or(&mut self.current);
        if last.speed == 0.0 && last.start <= now {
            last.offset += 1.0;
            self.revision = self.revision.wrapping_add(1);
        }
    }

    /// Whether a timeline from the network can be followed.
    pub fn is_sane(&self) -> bool {
        let sane = |clock: &Clock| {
            let speed_ok = clock.speed == 0.0 || SPEEDS.contains(&clock.speed);
            speed_ok
                && clock.step_size == STEP_S
                && clock.start.abs() < 1e12
                && clock.offset.abs() < 1e15
        };
        self.later.len() <= MOST_CHANGES && self.later.iter().chain([&self.current]).all(sane)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_keeps_its_fraction() {
        let clock = Clock { start: 10.0, offset: 99.0, step_size: 0.25, speed: 2.0 };
        assert_eq!([10.0, 10.0625, 11.0].map(|now| clock.elapsed(now)), [100.0, 100.5, 108.0]);
        assert_eq!(clock.with_speed(11.0, 0.5).elapsed(12.0), 110.0);
    }

    #[test]
    fn pauses_and_speed_changes_fall_on_whole_ticks_and_never_go_backward() {
        let mut timeline = Timeline::new(1.0, 0.0, 1.0);
        assert_eq!(timeline.schedule(0.9, 1.005, 0.0), Some(62));
        assert_eq!(timeline.schedule(1.5, 2.0, 4.0), Some(62));
        assert_eq!(timeline.schedule(2.0, 3.001, 0.25), Some(303));
        let readings = Vec::from_iter((0..4000).map(|ms| timeline.elapsed(f64::from(ms) / 1000.0)));
        assert!(readings.windows(2).all(|pair| (0.0..0.25).contains(&(pair[1] - pair[0]))));
        assert_eq!([readings[1100], readings[2000]], [62.0, 62.0]);
        assert!((timeline.time_of(63).unwrap() - (2.0 + STEP_S / 4.0)).abs() < 1e-9);
        assert!((timeline.time_of(62).unwrap() - 61.0 * STEP_S).abs() < 1e-9);
    }
}
