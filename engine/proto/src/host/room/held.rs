//! Who has asked for something, and the requests that wait while a level or a save loads.

use std::collections::VecDeque;

use ledgehop_sim::{ClientId, Content};

use super::bans::Authority;
use crate::wire::plain::PlainRequest;
use crate::{Command, Refusal, RefusalCode};

/// Commands and plain requests that may wait for a level or a save.
const MOST_HELD: usize = 256;
const MOST_FROM_ONE_CLIENT: usize = 128;

/// Who gave a command, and so where its result goes.
#[derive(Clone, Copy, Debug)]
pub(in crate::host) enum Asker {
    Operator { ticket: u64 },
    Native { client: ClientId, serial: u64 },
    Plain { client: ClientId, ticket: u64 },
    Vote,
}

impl Asker {
    pub(super) fn client(self) -> Option<ClientId> {
        match self {
            Self::Operator { .. } | Self::Vote => None,
            Self::Native { client, .. } | Self::Plain { client, .. } => Some(client),
        }
    }

    pub(super) fn authority(self) -> Authority {
        match self {
            Self::Operator { .. } => Authority::Operator,
            _ => Authority::Players,
        }
    }

    /// The request's ticket, if it is the plain client `id` that asks.
    pub(super) fn plain_ticket(self, id: ClientId) -> Option<u64> {
        match self {
            Self::Plain { client, ticket } if client == id => Some(ticket),
            _ => None,
        }
    }
}

/// Something that came while a level or a save was loading, and must not overtake it.
pub(in crate::host) enum Held {
    Command(Asker, Command),
    Plain { client: ClientId, ticket: u64, request: PlainRequest },
    Reload { source: String, read: Result<Content, String> },
}

impl Held {
    fn asker(&self) -> Option<Asker> {
        match *self {
            Self::Command(asker, _) => Some(asker),
            Self::Plain { client, ticket, .. } => Some(Asker::Plain { client, ticket }),
            Self::Reload { .. } => None,
        }
    }

    fn client(&self) -> Option<ClientId> {
        self.asker()?.client()
    }

    fn plain_ticket(&self, id: ClientId) -> Option<u64> {
        self.asker()?.plain_ticket(id)
    }
}

#[derive(Default)]
pub(super) struct HeldRequests(VecDeque<Held>);

impl HeldRequests {
    pub(super) fn push(&mut self, held: Held) -> Result<(), Refusal> {
        let is_theirs = |other: &&Held| other.client().is_some_and(|id| held.client() == Some(id));
        if self.0.len() >= MOST_HELD
            || self.0.iter().filter(is_theirs).count() >= MOST_FROM_ONE_CLIENT
        {
            let message = "too many commands are waiting for a level to load";
            return Err(RefusalCode::RateLimited.because(message));
        }
        self.0.push_back(held);
        Ok(())
    }

    /// Holds a new version of the level's file, in place of any earlier one.
    pub(super) fn push_reload(&mut self, source: String, read: Result<Content, String>) {
        self.0.retain(|held| !matches!(held, Held::Reload { .. }));
        self.0.push_back(Held::Reload { source, read });
    }

    pub(super) fn pop(&mut self) -> Option<Held> {
        self.0.pop_front()
    }

    pub(super) fn has_plain_request(&self, id: ClientId) -> bool {
        self.0.iter().any(|held| held.plain_ticket(id).is_some())
    }

    /// Forgets a plain client's requests, and gives their tickets.
    pub(super) fn withdraw_plain_requests(&mut self, id: ClientId) -> Vec<u64> {
        let tickets = self.0.iter().filter_map(|held| held.plain_ticket(id)).collect();
        self.0.retain(|held| held.plain_ticket(id).is_none());
        tickets
    }

    /// Forgets all but the operator's commands.
    pub(super) fn withdraw_players_commands(&mut self) {
        self.0.retain(|held| held.asker().is_none_or(|it| it.authority() == Authority::Operator));
    }
}
