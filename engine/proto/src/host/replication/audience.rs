//! Who is sent the game, and how much of it.

use ledgehop_sim::rules::definition;
use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, PlayerId, Rules};

use super::client::Client;
use super::roster::Roster;
use super::ticker::Ticker;

#[derive(Clone, Copy)]
pub(super) struct Audience<'a> {
    roster: &'a Roster,
    has_secrets: bool,
}

/// The world as one client may know it.
pub(super) struct Outlook {
    pub(super) players: Vec<PlayerId>,
    pub(super) world: World,
}

impl<'a> Audience<'a> {
    pub(super) fn new(rules: &Rules, roster: &'a Roster) -> Self {
        Self { roster, has_secrets: definition(rules).has_secrets }
    }

    pub(super) fn is_playing(&self, id: ClientId) -> bool {
        self.roster.get(id).is_some_and(Client::is_playing)
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    pub(super) fn players_of(&self, id: ClientId) -> Vec<PlayerId> {
        self.roster.get(id).into_iter().flat_map(Client::players).collect()
    }

    /// `None` if the game has no secrets, and everyone gets the same.
    pub(super) fn outlook_of(&self, id: ClientId, ticker: &Ticker) -> Option<Outlook> {
        self.has_secrets.then(|| {
            let players = self.players_of(id);
            Outlook { world: ticker.world().known_to(&*ticker.setup().game, &players), players }
        })
    }
}
