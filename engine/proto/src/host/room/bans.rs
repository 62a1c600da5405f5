//! The addresses that one room keeps out.

use std::collections::VecDeque;

use ledgehop_sim::{ClientId, limits};

use crate::PeerName;

/// Who has made a ban, or is lifting some.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Authority {
    /// The leader, or a vote. Their bans end when the room has emptied.
    Players,
    Operator,
}

/// A client that has left. Leaving must not be a way to escape a ban that is on its way.
pub(super) struct Departed {
    pub(super) id: ClientId,
    pub(super) peer: PeerName,
    /// Clients with this id or a higher one came later, and may be the same person.
    pub(super) next_id: ClientId,
}

#[derive(Default)]
pub(super) struct Bans {
    banned: VecDeque<(PeerName, Authority)>,
    departed: VecDeque<Departed>,
}

impl Bans {
    pub(super) fn peers(&self) -> impl Iterator<Item = &PeerName> {
        self.banned.iter().map(|(peer, _)| peer)
    }

    pub(super) fn by_operator(&self) -> impl Iterator<Item = &PeerName> {
        self.banned.iter().filter(|(_, by)| *by == Authority::Operator).map(|(peer, _)| peer)
    }

    /// At the limit, players' bans go first, oldest first.
    pub(super) fn add(&mut self, peer: PeerName, by: Authority) {
        self.banned.push_back((peer, by));
        if self.banned.len() > limits::BANS {
            let oldest = self.banned.iter().position(|(_, by)| *by == Authority::Players);
            self.banned.remove(oldest.unwrap_or(0));
        }
    }

    pub(super) fn note_departure(&mut self, departed: Departed) {
        self.departed.push_front(departed);
        self.departed.truncate(limits::BANS);
    }

    pub(super) fn departed(&self, id: ClientId) -> Option<&Departed> {
        self.departed.iter().find(|departed| departed.id == id)
    }

    pub(super) fn forget_departed(&mut self) {
        self.departed.clear();
    }

    /// Players cannot lift the operator's.
    pub(super) fn lift(&mut self, by: Authority) {
        self.banned
            .retain(|(_, made_by)| by == Authority::Players && *made_by == Authority::Operator);
    }
}
