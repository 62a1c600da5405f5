//! A token bucket.

use ledgehop_sim::Seconds;

/// Allows a steady rate of something, and a burst after a lull.
#[derive(Clone, Debug)]
pub struct TokenBucket {
    per_s: f64,
    burst: f64,
    left: f64,
    at: Seconds,
}

impl TokenBucket {
    /// A full bucket.
    pub fn new(per_s: f64, burst: f64) -> Self {
        Self { per_s, burst, left: burst, at: 0.0 }
    }

    /// How much may be spent at `now`.
    pub fn left(&mut self, now: Seconds) -> f64 {
        self.left = (self.left + (now - self.at).max(0.0) * self.per_s).min(self.burst);
        self.at = self.at.max(now);
        self.left
    }

    /// Spends one, if there is one.
    pub fn spend(&mut self, now: Seconds) -> bool {
        self.overdraw(now, 1.0)
    }

    /// Gives back one that was spent.
    pub(crate) fn refund(&mut self) {
        self.left = (self.left + 1.0).min(self.burst);
    }

    /// Spends `amount` if there is at least one left, going into debt if need be.
    pub fn overdraw(&mut self, now: Seconds, amount: f64) -> bool {
        let allowed = self.left(now) >= 1.0;
        if allowed {
            self.left -= amount;
        }
        allowed
    }
}
