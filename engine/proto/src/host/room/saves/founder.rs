//! On a server of many rooms, a room's save belongs to the first player to enter. Strangers who stay
//! on after that player has left must not change it.

use ledgehop_sim::ClientId;

use crate::saves::SaveIdentity;
use crate::wire::saves::FounderHandoff;

pub(super) struct Founder {
    identity: SaveIdentity,
    presence: FounderPresence,
}

#[derive(Clone, Copy, PartialEq)]
enum FounderPresence {
    Here(ClientId),
    /// The tick in which the rules hear of it has yet to run.
    Leaving,
    Absent,
}

impl Founder {
    pub(super) fn new(client: ClientId, identity: SaveIdentity) -> Self {
        Self { identity, presence: FounderPresence::Here(client) }
    }

    pub(super) fn inherit(handoff: FounderHandoff, is_here: impl Fn(ClientId) -> bool) -> Self {
        let client = handoff.client.filter(|&client| is_here(client));
        let presence = client.map_or(FounderPresence::Absent, FounderPresence::Here);
        Self { identity: handoff.identity, presence }
    }

    pub(super) fn hand_off(&self) -> FounderHandoff {
        let client = match self.presence {
            FounderPresence::Here(client) => Some(client),
            FounderPresence::Leaving | FounderPresence::Absent => None,
        };
        FounderHandoff { identity: self.identity, client }
    }

    pub(super) fn is_absent(&self) -> bool {
        self.presence == FounderPresence::Absent
    }

    pub(super) fn note_arrival(&mut self, client: ClientId, identity: Option<SaveIdentity>) {
        if identity == Some(self.identity) && !matches!(self.presence, FounderPresence::Here(_)) {
            self.presence = FounderPresence::Here(client);
        }
    }

    pub(super) fn note_departure(&mut self, client: ClientId) {
        if self.presence == FounderPresence::Here(client) {
            self.presence = FounderPresence::Leaving;
        }
    }

    /// Notes that a tick has run, and says whether the founder is absent from now on.
    pub(super) fn end_tick(&mut self) -> bool {
        let has_left = self.presence == FounderPresence::Leaving;
        if has_left {
            self.presence = FounderPresence::Absent;
        }
        has_left
    }
}
