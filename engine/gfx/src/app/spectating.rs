//! Whom the camera follows for someone who has no seat.

use ledgehop_core::{BodyId, PlayerId, Stage};

/// The player that a spectator follows, after pressing right `presses` more times than left.
pub(super) fn watched_by_spectator(stage: &Stage, presses: i32) -> Vec<PlayerId> {
    let player = |body: &ledgehop_core::Body| {
        if let BodyId::Player(player) = body.id { Some(player) } else { None }
    };
    let players = Vec::from_iter(stage.bodies().iter().filter_map(player));
    let at = presses.rem_euclid(players.len().max(1) as i32);
    Vec::from_iter(players.get(at as usize).copied())
}
