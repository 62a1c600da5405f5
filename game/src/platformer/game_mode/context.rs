//! What the rules work with during one tick.

use ledgehop_core::{Frame, Signals, Tick};

use super::rules::PlayRules;
use crate::platformer::{Course, Signal, State};

/// What the rules work with during one tick.
pub struct TickContext<'a> {
    /// The rules of the mode that is played.
    pub rules: &'a PlayRules,
    /// The level as the rules see it.
    pub course: &'a Course,
    /// The state that is being stepped.
    pub state: &'a mut State,
    /// The inputs and events of this tick.
    pub frame: &'a Frame,
    /// The frame's tick.
    pub tick: Tick,
    /// Where the rules report what happens.
    pub signals: &'a mut Signals<Signal>,
}
