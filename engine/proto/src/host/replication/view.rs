//! What replication may read of the room and the simulation.

use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, PlayerId, Room, Seconds, Tick};

use crate::host::simulation::ServerSimulation;

#[derive(Clone, Copy)]
pub(in crate::host) struct HostView<'a> {
    pub(in crate::host) now: Seconds,
    pub(in crate::host) room: &'a Room,
    pub(in crate::host) simulation: &'a ServerSimulation,
}

/// The world as one client may know it, in a game that has secrets.
pub(super) struct VisibleWorld {
    pub(super) players: Vec<PlayerId>,
    pub(super) world: World,
}

impl HostView<'_> {
    pub(super) fn tick(&self) -> Tick {
        self.simulation.world().tick
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.simulation.runner().level().rules.has_secrets
    }

    pub(super) fn players_of(&self, id: ClientId) -> Vec<PlayerId> {
        self.room.member(id).into_iter().flat_map(|it| &it.players).map(|it| it.id).collect()
    }

    /// Whether a client has a player, who may be waiting for the next round.
    pub(super) fn has_players(&self, id: ClientId) -> bool {
        self.room.member(id).is_some_and(|member| !member.players.is_empty())
    }

    /// Whether a client has a player in the game.
    pub(super) fn is_playing(&self, id: ClientId) -> bool {
        self.room.member(id).is_some_and(|it| it.players.iter().any(|it| it.slot.is_some()))
    }

    /// Whether a client may hear a signal that the rules have emitted.
    pub(super) fn may_hear(&self, id: ClientId, signal: &[u8]) -> bool {
        !self.has_secrets() || self.simulation.game().may_hear(signal, &self.players_of(id))
    }

    /// `None` if the game has no secrets, and every client sees the whole world.
    pub(super) fn visible_to(&self, id: ClientId) -> Option<VisibleWorld> {
        self.has_secrets().then(|| {
            let players = self.players_of(id);
            let world = self.simulation.world().known_to(self.simulation.game(), &players);
            VisibleWorld { world, players }
        })
    }
}
