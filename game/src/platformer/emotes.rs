//! Faces that players pull at each other.

use ledgehop_core::{Call, PlayerId, Request, Tick};
use serde::{Deserialize, Serialize};

use super::game_mode::TickContext;
use super::signal::Signal;
use super::state::Face;

/// The least time between two emotes of one player.
const GAP_TICKS: Tick = 30;

/// Asks the rules to show a face over one of the caller's players.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Emote {
    /// The player who shows it.
    pub player: PlayerId,
    /// The face to show.
    pub face: Face,
}

impl Call for Emote {
    const NAME: &'static str = "emote";
    type Reply = ();
}

pub(super) fn take(request: &Request, cx: &mut TickContext) {
    let Some(Emote { player, face }) = request.read() else { return };
    let is_theirs = cx.frame.client_of(player) == Some(request.from());
    let Some(player) = cx.state.players.iter_mut().find(|it| is_theirs && it.id == player) else {
        return;
    };
    if player.emote.is_none_or(|(_, at)| cx.tick.saturating_sub(at) >= GAP_TICKS) {
        player.emote = Some((face, cx.tick));
        cx.signals.cue(player.id, Signal::Emote);
    }
}
