//! The levels that may be chosen, the one that is loading, and what waits for it.

use std::collections::VecDeque;

use ledgehop_sim::{ClientId, Content, Mode, Rules};

use super::bans::Authority;
use super::event::RoomEvent;
use super::output::{Output, Outputs};
use super::setup::{LevelJob, short_name};
use crate::wire::plain::{self, PlainRequest};
use crate::{Command, Refusal, RefusalCode};

/// Commands and plain requests that may wait for a level.
const MOST_WAITING: usize = 256;
const MOST_FROM_ONE_CLIENT: usize = 128;

/// Who gave a command, and so where its result goes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Asker {
    Operator {
        ticket: u64,
    },
    Native {
        client: ClientId,
        serial: u64,
    },
    Plain {
        client: ClientId,
        ticket: u64,
    },
    /// A vote, or the room as it goes back to its settings.
    Room,
}

impl Asker {
    pub(super) fn client(self) -> Option<ClientId> {
        match self {
            Self::Operator { .. } | Self::Room => None,
            Self::Native { client, .. } | Self::Plain { client, .. } => Some(client),
        }
    }

    pub(super) fn authority(self) -> Authority {
        match self {
            Self::Operator { .. } => Authority::Operator,
            _ => Authority::Players,
        }
    }

    fn plain_ticket(self, id: ClientId) -> Option<u64> {
        match self {
            Self::Plain { client, ticket } if client == id => Some(ticket),
            _ => None,
        }
    }
}

/// Why a level is being loaded.
pub(super) enum Loading {
    Chosen {
        /// Whoever chose it, while they can be answered.
        by: Option<Asker>,
        /// False if they chose only a mode.
        is_named: bool,
    },
    /// The file called this was saved.
    Saved(String),
    /// The room has emptied, and is going back to its settings.
    Home,
    /// The rules have asked for it.
    Onward,
}

/// Something that came while a level was loading, and must not overtake it.
pub(super) enum Waiting {
    Command(Asker, Command),
    Plain { client: ClientId, ticket: u64, request: PlainRequest },
    Save { source: String, read: Result<Content, String> },
}

impl Waiting {
    fn asker(&self) -> Option<Asker> {
        match *self {
            Self::Command(asker, _) => Some(asker),
            Self::Plain { client, ticket, .. } => Some(Asker::Plain { client, ticket }),
            Self::Save { .. } => None,
        }
    }

    fn client(&self) -> Option<ClientId> {
        self.asker()?.client()
    }

    fn plain_ticket(&self, id: ClientId) -> Option<u64> {
        self.asker()?.plain_ticket(id)
    }
}

pub(super) struct Levels {
    /// The level that the operator named, which stays on the list in every mode.
    chosen: Option<String>,
    /// Whether someone named the level that is being played, and so wants to stay on it.
    pub(super) is_named: bool,
    /// Loads the level that the rules have moved on from, where a reset starts.
    pub(super) departure: Option<LevelJob>,
    loading: Option<Loading>,
    waiting: VecDeque<Waiting>,
}

impl Levels {
    pub(super) fn new(chosen: Option<String>) -> Self {
        Self {
            is_named: chosen.is_some(),
            chosen,
            departure: None,
            loading: None,
            waiting: VecDeque::new(),
        }
    }

    fn sources(&self, mode: Mode) -> impl Iterator<Item = &str> {
        let chosen = self.chosen.as_deref().filter(|name| !mode.levels.contains(name));
        mode.levels.iter().copied().chain(chosen)
    }

    pub(super) fn names(&self, mode: Mode) -> Vec<String> {
        self.sources(mode).map(|source| short_name(source).into()).collect()
    }

    /// What the listed level called `name` is read by.
    pub(super) fn find(&self, mode: Mode, name: &str) -> Option<String> {
        self.sources(mode).find(|source| short_name(source) == name).map(String::from)
    }

    /// Puts a level on the list, if it is not there.
    pub(super) fn add(&mut self, mode: Mode, source: &str) {
        if !self.sources(mode).any(|listed| listed == source) {
            self.chosen = Some(source.into());
        }
    }

    /// Whether `source` is the operator's own level, which stays through a change of mode.
    pub(super) fn is_own(&self, rules: &Rules, source: &str) -> bool {
        let is_built_in = rules.modes().iter().any(|mode| mode.levels.contains(&source));
        self.chosen.as_deref() == Some(source) && !is_built_in
    }

    pub(super) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub(super) fn is_moving_on(&self) -> bool {
        matches!(self.loading, Some(Loading::Onward))
    }

    pub(super) fn begin(&mut self, loading: Loading) {
        self.loading = Some(loading);
    }

    pub(super) fn finish(&mut self) -> Option<Loading> {
        self.loading.take()
    }

    /// Whether a plain client is owed an answer that waits for the level.
    pub(super) fn holds_up(&self, id: ClientId) -> bool {
        match self.loading {
            None => false,
            Some(Loading::Chosen { by: Some(asker), .. }) if asker.plain_ticket(id).is_some() => {
                true
            }
            Some(_) => self.waiting.iter().any(|waiting| waiting.plain_ticket(id).is_some()),
        }
    }

    pub(super) fn read(&mut self, event: &RoomEvent, outputs: &mut Outputs) {
        let RoomEvent::Disconnected { member, reason } = event else { return };
        let tickets = self.withdraw_plain_requests(member.id);
        let Some(reason) = reason else { return };
        for ticket in tickets {
            outputs.push_back(Output::Reply {
                client: member.id,
                ticket,
                bytes: plain::error(reason),
            });
        }
    }

    /// Gives their tickets, which on the client's next port would stand for other requests.
    pub(super) fn withdraw_plain_requests(&mut self, id: ClientId) -> Vec<u64> {
        let mut tickets = Vec::new();
        if let Some(Loading::Chosen { by: chooser, .. }) = &mut self.loading
            && let Some(ticket) = chooser.and_then(|asker| asker.plain_ticket(id))
        {
            tickets.push(ticket);
            *chooser = None;
        }
        tickets.extend(self.waiting.iter().filter_map(|waiting| waiting.plain_ticket(id)));
        self.waiting.retain(|waiting| waiting.plain_ticket(id).is_none());
        tickets
    }

    /// Forgets the commands of a room's last visitors.
    pub(super) fn withdraw_players_commands(&mut self) {
        let is_players = |asker: Asker| asker.authority() == Authority::Players;
        self.waiting.retain(|waiting| !waiting.asker().is_some_and(is_players));
    }

    pub(super) fn hold(&mut self, waiting: Waiting) -> Result<(), Refusal> {
        let is_theirs =
            |other: &&Waiting| other.client().is_some_and(|id| waiting.client() == Some(id));
        let from_them = self.waiting.iter().filter(is_theirs);
        if self.waiting.len() >= MOST_WAITING || from_them.count() >= MOST_FROM_ONE_CLIENT {
            let message = "too many commands are waiting for a level to load";
            return Err(RefusalCode::RateLimited.because(message));
        }
        self.waiting.push_back(waiting);
        Ok(())
    }

    /// Holds a save, in place of any earlier one.
    pub(super) fn hold_save(&mut self, source: String, read: Result<Content, String>) {
        self.waiting.retain(|waiting| !matches!(waiting, Waiting::Save { .. }));
        self.waiting.push_back(Waiting::Save { source, read });
    }

    /// The next thing that need wait no longer.
    pub(super) fn release(&mut self) -> Option<Waiting> {
        if self.is_loading() { None } else { self.waiting.pop_front() }
    }
}
