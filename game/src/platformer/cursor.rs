//! A player's cursor, for voting and building.

use ledgehop_core::physics::Vec2;
use ledgehop_core::{Call, Event, Frame, PlayerId};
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

/// Works the cursor of one of the caller's players, as a tap or a click does.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CursorCall {
    /// Whose cursor it is.
    pub player: PlayerId,
    /// What it is to do.
    pub action: CursorAction,
}

/// What a tap or a click asks of a cursor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum CursorAction {
    /// Votes for the offer at this place, or takes the piece there.
    Choose(u8),
    /// Moves the piece's top left tile to this column and row.
    MoveTo([i16; 2]),
    /// Turns the piece.
    Turn,
    /// Puts the piece down.
    Place,
}

impl Call for CursorCall {
    const NAME: &'static str = "cursor";
    type Reply = ();
}

/// What `player`'s own client asks of their cursor in `frame`.
pub(super) fn actions(frame: &Frame, player: PlayerId) -> impl Iterator<Item = CursorAction> {
    frame.events.iter().filter_map(move |event| {
        let Event::Call(request) = event else { return None };
        let call: CursorCall = request.read()?;
        (call.player == player && frame.client_of(player) == Some(request.from()))
            .then_some(call.action)
    })
}

/// What is asked of a cursor on one tick.
pub(super) struct Presses {
    pub(super) step: Vec2,
    pub(super) confirms: bool,
    pub(super) turns: bool,
    /// The offer or the piece that has been tapped.
    pub(super) choice: Option<u8>,
    /// The place in the level that has been tapped.
    pub(super) cell: Option<[i16; 2]>,
}

impl Cursor {
    pub(super) fn on(choice: u8) -> Self {
        Self { choice, ..Self::default() }
    }

    pub(super) fn read(&mut self, frame: &Frame, player: PlayerId) -> Presses {
        let input = frame.input(player);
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
        let mut presses = Presses { step, confirms, turns, choice: None, cell: None };
        for action in actions(frame, player) {
            match action {
                CursorAction::Choose(choice) => presses.choice = Some(choice),
                CursorAction::MoveTo(cell) => presses.cell = Some(cell),
                CursorAction::Turn => presses.turns ^= true,
                CursorAction::Place => presses.confirms |= self.piece.is_some(),
            }
        }
        presses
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
