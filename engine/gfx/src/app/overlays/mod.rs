//! What the engine draws over any game.

mod banners;
mod chat;
mod net_graph;
mod tables;

pub(super) use banners::{banners, hint, replay_frame};
pub(super) use chat::Chat;
use ledgehop_core::{BodyId, Phase, PlayerId, Session, Stage};
pub(super) use net_graph::NetGraph;
pub(super) use tables::{clicked_key, lobby, results, scoreboard};

/// The player that a spectator follows, after pressing right `presses` more times than left.
pub(super) fn watched_by_spectator(stage: &Stage, presses: i32) -> Vec<PlayerId> {
    let player = |body: &ledgehop_core::Body| {
        if let BodyId::Player(player) = body.id { Some(player) } else { None }
    };
    let players = Vec::from_iter(stage.bodies().iter().filter_map(player));
    players
        .get(presses.rem_euclid(players.len().max(1) as i32) as usize)
        .copied()
        .into_iter()
        .collect()
}

pub(super) fn can_ready(session: &Session) -> bool {
    !session.players().is_empty()
        && !matches!(session.room().status().phase, Phase::Free | Phase::Playing)
}

pub(super) fn is_ready(session: &Session) -> bool {
    session.id().and_then(|id| session.room().member(id)).is_some_and(|member| member.ready)
}

/// A mode's or level's name as a heading.
pub(super) fn titled(name: &str) -> String {
    let mut letters = if name == "coop" { "co-op" } else { name }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
