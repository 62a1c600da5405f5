//! The move being played, and whether the world still agrees with it.

use ledgehop_sim::{Shared, Tick};
use serde::{Deserialize, Serialize};

use super::moves::Move;
use crate::{TILE, Vec2};

/// How far from its plan a body may be before the plan is dropped.
const DRIFT: i32 = TILE / 16;

/// A move that is being played, with the path that its [`Trial`](super::Trial) took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovePlan {
    action: Move,
    /// The tick on which the move was `first_age` ticks old.
    started: Tick,
    first_age: u32,
    /// For how long it is followed.
    ticks: u32,
    /// Where the feet should be after each tick. It is empty if the move is played unchecked.
    path: Shared<Vec<Vec2>>,
}

impl MovePlan {
    /// A plan to play `action`, which is `age` ticks old at `tick`, along `path`.
    pub fn new(action: Move, age: u32, path: Vec<Vec2>, tick: Tick) -> Self {
        let ticks = path.len() as u32;
        Self { action, started: tick, first_age: age, ticks, path: Shared::new(path) }
    }

    /// A plan to play `action` for so many `ticks`, wherever it leads.
    pub fn unchecked(action: Move, tick: Tick, ticks: u32) -> Self {
        Self { ticks, ..Self::new(action, 0, Vec::new(), tick) }
    }

    /// This plan, to be thought over again after `ticks` at most.
    #[must_use]
    pub fn for_at_most(self, ticks: u32) -> Self {
        Self { ticks: self.ticks.min(ticks), ..self }
    }

    /// The move.
    pub fn action(&self) -> Move {
        self.action
    }

    fn played(&self, tick: Tick) -> Option<u32> {
        let played = u32::try_from(tick.checked_sub(self.started)?).ok()?;
        (played < self.ticks.max(self.path.len() as u32)).then_some(played)
    }

    /// The move's age at `tick`, unless it is over.
    pub fn age(&self, tick: Tick) -> Option<u32> {
        self.first_age.checked_add(self.played(tick)?)
    }

    /// Whether the plan is still to be followed at `tick`, by someone whose feet are at `feet`.
    pub fn holds(&self, tick: Tick, feet: Vec2) -> bool {
        let Some(played) = self.played(tick) else { return false };
        let expected = played.checked_sub(1).and_then(|last| self.path.get(last as usize));
        played < self.ticks && expected.is_none_or(|&expected| (expected - feet).length() <= DRIFT)
    }
}
