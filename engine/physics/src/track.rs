//! Paths whose position is a function of the tick, so they cost no bytes and are never mispredicted.

use super::Vec2;
use super::geometry::MAX_COORDINATE;
use ledgehop_sim::Tick;

/// A path that is followed to its end and back, for ever.
#[derive(Clone, Debug)]
pub struct Track {
    start: Vec2,
    /// Each leg's end, and the ticks that it takes.
    legs: Vec<(Vec2, u64)>,
    rest_ticks: u64,
    period: u64,
}

impl Track {
    /// A path through `points` at `speed` units a tick. With `rest_ticks` it waits at each end,
    /// and eases in and out of every leg.
    pub fn new(points: &[Vec2], speed: i32, rest_ticks: u32) -> Self {
        let point = |at: usize| points.get(at).map_or(Vec2::ZERO, |at| at.clamped(MAX_COORDINATE));
        let leg = |at: usize| {
            let ticks = (point(at) - point(at - 1)).length() / speed.max(1);
            (point(at), ticks.max(1) as u64)
        };
        let legs = Vec::from_iter((1..points.len()).map(leg));
        let rest_ticks = u64::from(rest_ticks);
        let period = 2 * (legs.iter().map(|&(_, ticks)| ticks).sum::<u64>() + rest_ticks).max(1);
        Self { start: point(0), legs, rest_ticks, period }
    }

    /// Ticks in one trip there and back.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The position at `tick`.
    pub fn at(&self, tick: Tick) -> Vec2 {
        let outward = (tick % self.period).min(self.period - tick % self.period);
        let mut elapsed = outward.saturating_sub(self.rest_ticks / 2);
        let mut from = self.start;
        for &(to, ticks) in &self.legs {
            if elapsed < ticks {
                let done = i128::from(elapsed);
                let all = i128::from(ticks);
                let (share, whole) = if self.rest_ticks > 0 {
                    (done * done * (3 * all - 2 * done), all * all * all)
                } else {
                    (done, all)
                };
                let part = |length: i32| divide(i128::from(length) * share, whole) as i32;
                return from + Vec2::new(part(to.x - from.x), part(to.y - from.y));
            }
            from = to;
            elapsed -= ticks;
        }
        from
    }
}

/// The processor divides 64 bits itself, and all but the slowest tracks need no more.
fn divide(dividend: i128, divisor: i128) -> i128 {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(0), _) => 0,
        (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    }
}
