//! What every part of a tick is given besides the state.

use ledgehop_core::{Frame, Signals, Tick};

use super::signal::Signal;

pub(super) struct TickContext<'a> {
    pub(super) frame: &'a Frame,
    pub(super) tick: Tick,
    /// Ticks since the stage began. Rhythms count from there, so that a reset repeats them.
    pub(super) stage_ticks: Tick,
    pub(super) signals: &'a mut Signals<Signal>,
}

impl TickContext<'_> {
    /// The tick that is so many from now.
    pub(super) fn after(&self, ticks: Tick) -> Tick {
        self.tick.saturating_add(ticks)
    }
}

/// The most enemies, bombs or pieces of loot in a cave, each.
pub(super) const MOST_THINGS: usize = 400;
