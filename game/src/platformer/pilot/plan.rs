//! The move being played, and whether the world still agrees with it.

use ledgehop_core::Tick;
use ledgehop_core::physics::{TILE, Vec2};

use super::choice::Choice;
use super::moves::Move;

/// How far from its plan a body may be before the plan is dropped.
const DRIFT: i32 = TILE / 16;

pub(super) struct MovePlan {
    pub(super) action: Move,
    /// When the move was `first_age` ticks old.
    started: Tick,
    first_age: u32,
    ticks: u32,
    /// Where the feet should be after each tick. Empty if it is to be played blind.
    path: Vec<Vec2>,
}

impl MovePlan {
    pub(super) fn new(choice: Choice, tick: Tick, most_ticks: u32) -> Self {
        let ticks = choice.trial.ticks().min(most_ticks);
        Self {
            action: choice.action,
            started: tick,
            first_age: choice.age,
            ticks,
            path: choice.trial.path,
        }
    }

    pub(super) fn blind(action: Move, tick: Tick, ticks: u32) -> Self {
        Self { action, started: tick, first_age: 0, ticks, path: Vec::new() }
    }

    /// The move's age at `tick`, unless it is over.
    pub(super) fn age(&self, tick: Tick) -> Option<u32> {
        let played = u32::try_from(tick.checked_sub(self.started)?).ok()?;
        (played < self.ticks.max(self.path.len() as u32)).then(|| self.first_age + played)
    }

    pub(super) fn holds(&self, tick: Tick, feet: Vec2) -> bool {
        let Some(played) = self.age(tick).map(|age| age - self.first_age) else { return false };
        let expected = played.checked_sub(1).and_then(|last| self.path.get(last as usize));
        played < self.ticks && expected.is_none_or(|&expected| (expected - feet).length() <= DRIFT)
    }
}
