//! The addresses that one room keeps out.

use std::collections::VecDeque;

use ledgehop_sim::limits;

use crate::PeerName;

/// Who has made a ban, or is lifting some.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Authority {
    /// The leader, or a vote. Their bans end when the room has emptied.
    Players,
    Operator,
}

#[derive(Default)]
pub(super) struct Bans(VecDeque<(PeerName, Authority)>);

impl Bans {
    pub(super) fn peers(&self) -> impl Iterator<Item = &PeerName> {
        self.0.iter().map(|(peer, _)| peer)
    }

    /// At the limit, players' bans go first, oldest first.
    pub(super) fn add(&mut self, peer: PeerName, by: Authority) {
        self.0.push_back((peer, by));
        if self.0.len() > limits::BANS {
            let oldest = self.0.iter().position(|(_, by)| *by == Authority::Players);
            self.0.remove(oldest.unwrap_or(0));
        }
    }

    /// Players cannot lift the operator's.
    pub(super) fn lift(&mut self, by: Authority) {
        self.0.retain(|(_, made_by)| by == Authority::Players && *made_by == Authority::Operator);
    }
}
