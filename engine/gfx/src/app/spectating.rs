//! Whom the camera follows.

use ledgehop_core::{BodyId, ClientId, PlayerId, Room, Session, Stage};

use crate::world::ViewMode;

/// Whoever is looking at a room's screen.
#[derive(Clone, Copy)]
pub(super) struct Viewer {
    id: ClientId,
    is_controller: bool,
    /// How many more times a spectator has pressed right than left.
    presses: i32,
    is_autopilot: bool,
}

impl Viewer {
    pub(super) fn of(session: &Session, presses: i32, is_autopilot: bool) -> Self {
        Self {
            id: session.id().unwrap_or_default(),
            is_controller: session.is_controller(),
            presses,
            is_autopilot,
        }
    }

    /// The players at this machine and at its controllers, or else a spectator's choice, and why.
    pub(super) fn camera_targets(self, stage: &Stage, room: &Room) -> (Vec<PlayerId>, ViewMode) {
        if self.is_controller {
            return (stage.local_players().into(), ViewMode::Controller);
        }
        let on_phones =
            room.controllers_of(self.id).flat_map(|phone| &phone.players).map(|player| player.id);
        let here = stage.local_players().iter().copied().chain(on_phones);
        let seated = Vec::from_iter(here.filter(|&player| stage.body(player).is_some()));
        match seated[..] {
            [] => (watched_by_spectator(stage, self.presses), ViewMode::Watching),
            _ if self.is_autopilot => (seated, ViewMode::Watching),
            _ => (seated, ViewMode::Playing),
        }
    }
}

/// The player that a spectator follows, after pressing right `presses` more times than left.
pub(super) fn watched_by_spectator(stage: &Stage, presses: i32) -> Vec<PlayerId> {
    let player = |body: &ledgehop_core::Body| {
        if let BodyId::Player(player) = body.id { Some(player) } else { None }
    };
    let players = Vec::from_iter(stage.bodies().iter().filter_map(player));
    let at = presses.rem_euclid(players.len().max(1) as i32);
    Vec::from_iter(players.get(at as usize).copied())
}
