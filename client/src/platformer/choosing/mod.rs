//! The screens on which everyone chooses: a party's vote, and the box of pieces in traps.

mod building;
mod vote;

use ledgehop_core::{Scene, Session};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Cursor, CursorCall, Player, Stage};
use ledgehop_gfx::Canvas;
use vote::VoteScreen;

use super::sheets::Sheets;

/// More players than this on one card are not drawn.
const MOST_SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct Choosing {
    vote: VoteScreen,
    /// What a tap or a click has asked for, until it is sent.
    call: Option<CursorCall>,
}

fn cursors<'a>(
    scene: &Scene<'a, Platformer>,
) -> impl Iterator<Item = (&'a Player, Cursor)> + use<'a> {
    scene.state().players.iter().filter_map(|player| Some((player, player.cursor?)))
}

/// The cursor that taps and clicks work: the first of this client's own that has something left to do.
fn own_cursor<'a>(scene: &Scene<'a, Platformer>) -> Option<(&'a Player, Cursor)> {
    let own = cursors(scene).filter(|(player, _)| scene.local_players().contains(&player.id));
    own.min_by_key(|(_, cursor)| cursor.is_done)
}

/// How far from the middle the one at `place` among `count` goes.
fn spread(place: usize, count: usize, pitch: f32) -> f32 {
    (place as f32 - (count as f32 - 1.0) / 2.0) * pitch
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
