//! The screens on which everyone chooses: a party's vote, and the box of pieces in traps.

mod building;
mod cursors;
mod vote;

use ledgehop_core::{Scene, Session};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{CursorCall, Stage};
use ledgehop_gfx::Canvas;

use self::cursors::own_cursor;
use self::vote::VoteScreen;
use super::sheets::Sheets;

#[derive(Default)]
pub(super) struct Choosing {
    vote: VoteScreen,
    /// What a tap or a click has asked for, until it is sent.
    call: Option<CursorCall>,
}

/// Whether a party's vote has the whole screen.
pub(super) fn is_voting(scene: &Scene<Platformer>) -> bool {
    scene.state().is_at(Stage::Voting) || scene.state().is_at(Stage::Leaving)
}

impl Choosing {
    /// `shows_level` is false on a controller.
    pub(super) fn draw(
        &mut self,
        scene: &Scene<Platformer>,
        shows_level: bool,
        sheets: &Sheets,
        canvas: &Canvas,
    ) {
        let state = scene.state();
        let action = match (&state.round, &state.party) {
            (Some(round), _) if round.stage == Stage::Building => {
                building::draw(scene, round, shows_level, sheets, canvas)
            }
            (Some(round), Some(party)) if is_voting(scene) => {
                self.vote.draw(scene, round, party, sheets, canvas)
            }
            _ => None,
        };
        if let Some((action, (player, _))) = action.zip(own_cursor(scene)) {
            self.call = Some(CursorCall { player: player.id, action });
        }
    }

    pub(super) fn send(&mut self, session: &mut Session) {
        if let Some(call) = self.call.take() {
            session.call(&call);
        }
    }
}
