//! How one computer player differs from the next, and from a perfect one.

use ledgehop_core::{Rng, Tick};

use super::aim::Aim;
use super::moves::Move;

pub(super) struct Temper {
    /// How long it takes to notice that another player has moved.
    pub(super) reaction_ticks: Tick,
    /// By how many ticks it may misjudge a move.
    pub(super) blur_ticks: i32,
    /// The chance of looking before a leap.
    hesitation: f64,
}

impl Temper {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self {
            reaction_ticks: rng.range(9..16) as Tick,
            blur_ticks: rng.range(2..9),
            hesitation: 0.25 + 0.5 * rng.fraction(),
        }
    }

    /// The pause, if any, that comes before `next`.
    pub(super) fn pause(&self, aim: Aim, next: Move, rng: &mut Rng) -> Option<Move> {
        let (chance, longest) = match aim {
            Aim::Catch { .. } => (self.hesitation / 5.0, 10),
            Aim::Flee { .. } => (self.hesitation, 22),
            _ => (self.hesitation, 30),
        };
        let chance = if next.jumps() { chance } else { chance / 16.0 };
        rng.chance(chance).then(|| Move::run(0, rng.range(8..longest) as u32))
    }
}
