//! The levels that may be chosen, the one that is loading, and what waits for it.

use std::collections::VecDeque;

use ledgehop_sim::{ClientId, Content, Mode, Rules};

use super::setup::short_name;
use crate::wire::plain::PlainRequest;
use crate::{Command, Refusal, RefusalCode};

/// Commands and plain requests that may wait for a level.
const MOST_WAITING: usize = 256;

/// Who gave a command, and so where its result goes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Asker {
    Operator { ticket: u64 },
    Native { client: ClientId, serial: u64 },
    Plain { client: ClientId, ticket: u64 },
}

impl Asker {
    pub(super) fn client(self) -> Option<ClientId> {
        match self {
            Self::Operator { .. } => None,
            Self::Native { client, .. } | Self::Plain { client, .. } => Some(client),
        }
    }

    fn is_plain_client(self, id: ClientId) -> bool {
        matches!(self, Self::Plain { client, .. } if client == id)
    }
}

/// Why a level is being loaded.
pub(super) enum Loading {
    Chosen(Asker),
    /// The file called this was saved.
    Saved(String),
}

/// Something that came while a level was loading, and must not overtake it.
pub(super) enum Waiting {
    Command(Asker, Command),
    Plain { client: ClientId, ticket: u64, request: PlainRequest },
    Save { source: String, read: Result<Content, String> },
}

pub(super) struct Levels {
    /// The level that the operator named, which stays on the list in every mode.
    chosen: Option<String>,
    loading: Option<Loading>,
    waiting: VecDeque<Waiting>,
}

impl Levels {
    pub(super) fn new(chosen: Option<String>) -> Self {
        Self { chosen, loading: None, waiting: VecDeque::new() }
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

    pub(super) fn begin(&mut self, loading: Loading) {
        self.loading = Some(loading);
    }

    pub(super) fn finish(&mut self) -> Option<Loading> {
        self.loading.take()
    }

    /// Whether a plain client is owed an answer that waits for the level.
    pub(super) fn holds_up(&self, id: ClientId) -> bool {
        let is_theirs = |waiting: &Waiting| match waiting {
            Waiting::Command(asker, _) => asker.is_plain_client(id),
            Waiting::Plain { client, .. } => *client == id,
            Waiting::Save { .. } => false,
        };
        match self.loading {
            None => false,
            Some(Loading::Chosen(asker)) if asker.is_plain_client(id) => true,
            Some(_) => self.waiting.iter().any(is_theirs),
        }
    }

    pub(super) fn hold(&mut self, waiting: Waiting) -> Result<(), Refusal> {
        if self.waiting.len() >= MOST_WAITING {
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
