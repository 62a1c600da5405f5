//! A player's cursor, for voting and building.

use ledgehop_core::Input;
use ledgehop_core::physics::Vec2;
use serde::{Deserialize, Serialize};

use super::buttons::{DASH, JUMP, pointing};
use super::pieces::Piece;

/// A held arrow starts to repeat after this long.
const REPEAT_AFTER_TICKS: u8 = 14;
const REPEAT_TICKS: u8 = 3;

/// A player's cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// The offer or the piece that it is on.
    pub choice: u8,
    /// What it has picked, and where that would go.
    pub piece: Option<Piece>,
    /// Whether it has voted, or placed its piece.
    pub is_done: bool,
    pub(super) arrows: Vec2,
    arrow_ticks: u8,
    /// A button counts once it has been seen up, so that one held from the last round does nothing.
    pub(super) can_confirm: bool,
    can_turn: bool,
}

/// What is asked of a cursor on one tick.
pub(super) struct Presses {
    pub(super) step: Vec2,
    pub(super) confirms: bool,
    pub(super) turns: bool,
}

impl Cursor {
    pub(super) fn on(choice: u8) -> Self {
        Self { choice, ..Self::default() }
    }

    pub(super) fn read(&mut self, input: Input) -> Presses {
        let arrows = pointing(input);
        let fresh = |now: i32, before: i32| if now == before { 0 } else { now };
        let mut step = Vec2::new(fresh(arrows.x, self.arrows.x), fresh(arrows.y, self.arrows.y));
        let is_holding = arrows == self.arrows && arrows != Vec2::ZERO;
        self.arrow_ticks = if is_holding { self.arrow_ticks.saturating_add(1) } else { 0 };
        if self.arrow_ticks >= REPEAT_AFTER_TICKS {
            self.arrow_ticks = REPEAT_AFTER_TICKS - REPEAT_TICKS;
            step = arrows;
        }
        let confirms = input.held(JUMP) && self.can_confirm;
        let turns = input.held(DASH) && self.can_turn;
        self.arrows = arrows;
        self.can_confirm = !input.held(JUMP);
        self.can_turn = !input.held(DASH);
        Presses { step, confirms, turns }
    }

    /// Moves along a row of `count`, round its ends, to the next that `is_there`.
    pub(super) fn browse(&mut self, step: i32, count: usize, is_there: impl Fn(usize) -> bool) {
        let count = count.min(u8::MAX.into()) as i32;
        let onward = if step == 0 { 1 } else { step };
        let mut places = (0..count)
            .map(|skips| (i32::from(self.choice) + step + skips * onward).rem_euclid(count));
        if let Some(place) = places.find(|&place| is_there(place as usize)) {
            self.choice = place as u8;
        }
    }
}
