//! Input that needs no knowledge of the game.

use crate::{Button, Input, Rng, Seconds};

/// Picks left or right every 300 to 500 ms, and jumps half of those times.
#[derive(Clone, Debug)]
pub struct RandomPlayer {
    rng: Rng,
    input: Input,
    release_at: Seconds,
    next_at: Seconds,
}

/// Jump is let go before the next pick, so that each jump is a new press.
const JUMP_S: Seconds = 0.2;

impl RandomPlayer {
    /// A player whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), input: Input::default(), release_at: 0.0, next_at: 0.0 }
    }

    /// What it holds at `now`.
    pub fn input(&mut self, now: Seconds) -> Input {
        if now >= self.next_at {
            let side = if self.rng.chance(0.5) { Button::LEFT } else { Button::RIGHT };
            self.input = Input::default().with(side, true);
            self.release_at = now + f64::from(self.rng.chance(0.5)) * JUMP_S;
            self.next_at = now + 0.3 + 0.2 * self.rng.fraction();
        }
        self.input.with(Button::UP, now < self.release_at)
    }
}
